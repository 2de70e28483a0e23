// What the party's pages share: following the party, and drawing heats, standings and the podium.

import { art, el, hint, nameText, sleep, unseen } from "/static/dom.js";
import { _, number, pgettext } from "/static/language.js";

const PATIENCE_MS = 15000; // the box answers within 10 s, even if nothing has changed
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

/** Call `show` with the box's answer, now and at every change. It needs no stream, as a guest has none. */
export async function followParty(show) {
  let seen = {};
  for (;;) {
    const timer = new AbortController();
    setTimeout(() => timer.abort(), PATIENCE_MS);
    const query = "version" in seen ? `?after=${seen.version}` : "";
    const response = await fetch(`/api/v1/party${query}`, { signal: timer.signal }).catch(
      () => null,
    );
    if (response?.status === 401) return location.reload(); // which takes the names away
    const answer = response?.ok && (await response.json().catch(() => null));
    if (!answer) await sleep(500);
    else if (answer.version !== seen.version || answer.language !== seen.language) {
      seen = answer;
      show(answer);
    }
  }
}

export function progress(party) {
  if (party.phase === "gathering") return _("The party is about to begin");
  if (party.phase === "over") return _("Well played, everyone!");
  return party.round ? _("Round {round} of {rounds}", party) : _("The final");
}

export const tableTitle = (phase) => (phase === "over" ? _("After the heats") : _("Standings"));

export const littleBadge = () => el("span", { class: "badge" }, _("little"));

export const seats = (heat) =>
  el(
    "ul",
    { class: "seats" },
    heat.seats.map(({ seat, name, score, little }) =>
      el(
        "li",
        { key: seat, "data-seat": seat },
        art(seat === "cat" ? "paw" : seat),
        el("bdi", {}, name),
        unseen(`, ${SEAT_NAMES[seat]}`),
        little && littleBadge(),
        score !== null && el("b", {}, number(score)),
      ),
    ),
  );

export const whoPlaysTheFinal = (party) =>
  _("The best {count} in the standings play it.", { count: number(party.final_next) });

/** `extra(row)` makes whatever ends each line. */
export const standings = (rows, extra = (_row) => null) => [
  el(
    "ol",
    { class: "standings" },
    rows.map((row) =>
      el(
        "li",
        { key: row.id, class: !row.here && "gone" },
        el("span", { class: "place" }, row.place ?? "–"),
        el(
          "span",
          { class: "who" },
          nameText(row.name),
          !row.here && el("small", {}, _("Gone home")),
        ),
        row.place && el("b", {}, number(row.points), row.missed > 0 && "*"),
        extra(row),
      ),
    ),
  ),
  rows.some((row) => row.missed) &&
    hint("* ", _("With 50 points, the middle score, for each heat that they have not played.")),
];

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
          el("p", { class: "display" }, names.map(nameText)),
          el("p", { class: "step display" }, STEPS[place - 1]),
        )
      );
    }),
  );

export const guestsCode = (link) =>
  el("img", {
    key: link,
    class: "qr",
    src: `/api/v1/party/invitation.svg?${link.slice(-4)}`,
    alt: _("QR code by which guests can watch this party"),
  });
