// What the host's page and the TV share: following the party, and drawing heats and the podium.

import { art, el, sleep } from "/static/dom.js";
import { _, number, pgettext } from "/static/language.js";

const SEAT_NAMES = {
  cat: _("Cat"),
  red: _("Red"),
  yellow: _("Yellow"),
  green: _("Green"),
  blue: _("Blue"),
  purple: _("Purple"),
  white: _("White"),
};
const STEPS = [pgettext("podium", "1st"), pgettext("podium", "2nd"), pgettext("podium", "3rd")];

export const series = (items) => items.join(pgettext("between the items of a list", ", "));
export const inState = (party, ...states) => party.heats.filter((h) => states.includes(h.state));

/** Call `show` with the party, or null, now and at every change. The box holds each request. */
export async function followParty(box, show) {
  let seen;
  for (;;) {
    const answer = await box
      .fetch(seen === undefined ? "party" : `party?after=${seen}`)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!answer) await sleep(500);
    else if (answer.version !== seen) {
      seen = answer.version;
      show(answer.party);
    }
  }
}

export function progress(party) {
  if (party.phase === "gathering") return _("The party is about to begin");
  if (party.phase === "over") return _("Well played, everyone!");
  return party.round ? _("Round {round} of {rounds}", party) : _("The final");
}

export const tableTitle = (phase) => (phase === "over" ? _("After the heats") : _("Standings"));

/** A name is isolated, so that one in Arabic or Hebrew cannot reorder what is round it. */
export const named = (name) => el("bdi", {}, name);

export const seats = (heat) =>
  el(
    "ul",
    { class: "seats" },
    heat.seats.map(({ seat, name, score }) =>
      el(
        "li",
        { "data-seat": seat },
        art(seat === "cat" ? "paw" : seat),
        named(name),
        el("span", { class: "unseen" }, `, ${SEAT_NAMES[seat]}`),
        score !== null && el("b", {}, number(score)),
      ),
    ),
  );

export const podium = (party) =>
  el(
    "ol",
    { class: "podium", "aria-label": _("The podium") },
    [1, 2, 3].map((place) => {
      const names = party.podium.filter((each) => each.place === place).map((each) => each.name);
      return (
        names.length > 0 &&
        el(
          "li",
          { "data-place": place },
          place === 1 ? art("crown") : art("mouse", place === 2 ? "blue" : "green"),
          el("p", { class: "display" }, names.map(named)),
          el("p", { class: "step display" }, STEPS[place - 1]),
        )
      );
    }),
  );
