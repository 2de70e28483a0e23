// Cards fly from where they were to where they are, so that a child can follow them.

import { $, el, stillness } from "/static/dom.js";
import { face } from "./pictures.js";

const FLIGHT_MS = 750;

/** Each is [from, to, card, delay]; a card that is left out shows what now lies where it lands. */
function flightsOf(event, hands = []) {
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
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "backwards" };
  const waiting = { duration: FLIGHT_MS + delay };
  to.firstChild.animate({ opacity: [0, 0] }, waiting);
  if (meanwhile) to.append(meanwhile);
  flier.animate([at(start), { ...halfway, transform: "rotate(8deg)" }, at(end)], timing).onfinish =
    () => {
      flier.remove();
      meanwhile?.remove();
    };
}

/** The spots that the latest move touched, which a ring marks even with reduced motion. */
export function lastMoved(news) {
  const moves = news.filter(
    (event) => ["peeked", "revealed"].includes(event.what) || flightsOf(event).length,
  );
  const last = moves.at(-1) ?? {};
  return last.what === "peeked" ? [last.player + last.slot] : flightsOf(last).map(([, to]) => to);
}

/** Call it once the table has been drawn as it lies after these events. */
export function animate(events, lastTop) {
  if (stillness.matches) return;
  const spot = (name) => $(`[data-spot="${name}"]`);
  const hands = [...document.querySelectorAll(".hand .spot")];
  for (const event of events) {
    const flights = flightsOf(
      event,
      hands.map((node) => node.getAttribute("data-spot")),
    );
    for (const [from, to, card, delay = 0] of flights) {
      if (!spot(from) || !spot(to)) continue;
      const picture =
        card === undefined ? spot(to).querySelector(".face")?.cloneNode(true) : face(card);
      const stays = to === "pile" || (to === "discards" && event.what !== "took");
      const under = stays && el("span", { class: "lying" }, face(to === "pile" ? null : lastTop));
      fly(spot(from), spot(to), picture, delay, under || null);
    }
    if (event.what === "peeked") {
      const tilted = (degrees) => `translateY(-25%) rotate(${degrees}deg)`;
      spot(event.player + event.slot)?.animate(
        { transform: ["none", tilted(-9), tilted(9), "none"] },
        1200,
      );
    }
    if (event.what === "revealed") {
      for (const node of hands) node.animate({ transform: ["scaleX(0)", "none"] }, 450);
    }
    if (event.knocked) {
      const shake = { transform: ["none", "rotate(-4deg)", "none"] };
      $(`.seat[data-seat=${event.player}]`)?.animate(shake, { duration: 220, iterations: 3 });
    }
  }
}
