// Cards fly from where they were to where they are, so that a child can follow them.

import { el, stillness } from "/static/dom.js";
import { face } from "./pictures.js";

const FLIGHT_MS = 750;

/** Each is [from, to, card, delay]; a card that is left out shows what now lies where it lands. */
function flightsOf(event, hands) {
  const { what, player, slot, card, old, other, other_slot: theirs } = event;
  const place = player + slot;
  switch (what) {
    case "dealt":
      return hands.map((name, index) => ["pile", name, null, index * 30]);
    case "drew":
      return [["pile", "drawn"]];
    case "discarded":
      return [["drawn", "discards", card]];
    case "took":
      return [
        ["discards", place, card],
        [place, "discards", old],
      ];
    case "kept":
      return [
        ["drawn", place, null],
        [place, "discards", old],
      ];
    case "swapped":
      return [
        [place, other + theirs, null],
        [other + theirs, place, null],
      ];
    case "replaced":
      return [
        ["pile", place, card],
        [place, "discards", old],
      ];
    case "shuffled":
      return [0, 1, 2, 3].map((index) => ["discards", "pile", null, index * 90]);
    default:
      return [];
  }
}

function fly(from, to, picture, delay, meanwhile) {
  const [start, end] = [from, to].map((spot) => spot.getBoundingClientRect());
  const flier = document.body.appendChild(el("div", { class: "flier" }, picture));
  const at = ({ left, top, width }) => ({
    left: `${left + scrollX}px`,
    top: `${top + scrollY}px`,
    width: `${width}px`,
  });
  // Each bows to its own right, so two cards that change places never hide each other.
  const [across, down] = [end.left - start.left, end.top - start.top];
  const halfway = at({
    left: start.left + across / 2 - down / 5,
    top: start.top + down / 2 + across / 5,
    width: Math.max(start.width, end.width) * 1.15,
  });
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "backwards" };
  const waiting = { duration: FLIGHT_MS + delay };
  to.firstChild.animate({ opacity: [0, 0] }, waiting);
  if (meanwhile) to.append(meanwhile);
  flier.animate([at(start), { ...halfway, rotate: "8deg" }, at(end)], timing).onfinish = () => {
    flier.remove();
    meanwhile?.remove();
  };
}

/** With reduced motion nothing moves, and a ring alone marks the cards that changed. */
export function animate(events, spots, lastTop) {
  const hands = Object.keys(spots).filter((name) => /\d$/.test(name));
  for (const event of events) {
    const flights = flightsOf(event, hands);
    const peeked = event.what === "peeked" ? [event.player + event.slot] : [];
    const touched = event.what === "dealt" ? [] : [...peeked, ...flights.map(([, to]) => to)];
    if (flights.length || peeked.length || event.what === "revealed") {
      for (const name of hands) spots[name].classList.toggle("moved", touched.includes(name));
    }
    if (stillness.matches) continue;
    for (const [from, to, card, delay = 0] of flights) {
      const picture =
        card === undefined ? spots[to].querySelector(".face")?.cloneNode(true) : face(card);
      const stays = to === "pile" || (to === "discards" && event.what !== "took");
      const under = stays && el("span", { class: "lying" }, face(to === "pile" ? null : lastTop));
      fly(spots[from], spots[to], picture, delay, under || null);
    }
    for (const name of peeked) {
      spots[name].animate(
        {
          translate: ["0 0", "0 -25%", "0 -25%", "0 0"],
          rotate: ["0deg", "-9deg", "9deg", "0deg"],
        },
        1200,
      );
    }
    if (event.what === "revealed") {
      for (const name of hands) spots[name].animate({ scale: ["0 1", "1 1"] }, 450);
    }
    if (event.knocked) {
      spots[`${event.player}0`]
        .closest(".seat")
        .animate({ rotate: ["0deg", "-4deg", "0deg"] }, { duration: 220, iterations: 3 });
    }
  }
}
