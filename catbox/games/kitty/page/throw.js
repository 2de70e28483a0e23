// One throw in full: each verdict with its evidence, its photo finish, and a way to overrule it.

import { el, popUp } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { photoFinish } from "./photo.js";
import { points } from "./scores.js";
import { face, milliseconds, named, SEAT_NAMES } from "./words.js";

const MOUSE = {
  escaped: pgettext("what really happened", "Got away"),
  captured: pgettext("what really happened", "Was caught"),
  stayed: pgettext("what really happened", "Stayed at home"),
  false_start: pgettext("what really happened", "Moved too soon"),
  broke_freeze: pgettext("what really happened", "Moved while frozen"),
  excused: _("Let them off"),
};
const CAT = {
  trapped: pgettext("what really happened", "Caught a mouse"),
  missed: pgettext("what really happened", "Missed"),
  early_bowl: pgettext("what really happened", "Too soon"),
  excused: _("Let them off"),
};

async function dispute(verdict, overrule) {
  const rulings = Object.entries(verdict.seat === "cat" ? CAT : MOUSE);
  const ruling = await popUp(_("What really happened?"), (close) => [
    el("p", {}, _("The box said: {verdict}", { verdict: verdict.sentence })),
    rulings
      .filter(([key]) => key !== verdict.verdict)
      .map(([key, words]) => el("button", { onclick: () => close(key) }, words)),
    el("button", { class: "go", onclick: () => close() }, _("The box was right")),
  ]);
  if (ruling) overrule(verdict, ruling);
}

const replay = (thrown) =>
  popUp(_("Throw {number}", { number: thrown.number }), (close) => [
    photoFinish(thrown),
    el("button", { class: "go", onclick: () => close() }, _("Done")),
  ]);

/** A mouse's head start is its own less the Cat's. */
function timing({ reaction_ms: reaction, head_start_ms: start }) {
  const values = { time: milliseconds(reaction), start: milliseconds(Math.abs(start)) };
  if (start > 0) return _("Moved at {time}, with a head start of {start}.", values);
  if (start < 0) return _("Moved at {time}, but the Cat had a head start of {start}.", values);
  return _("Moved at {time}.", values);
}

const line = (verdict, overrule) =>
  el(
    "li",
    {},
    face(verdict.seat),
    el(
      "p",
      {},
      verdict.sentence,
      verdict.reaction_ms !== null && el("span", { class: "hint" }, " ", timing(verdict)),
    ),
    points(verdict.points),
    overrule &&
      el(
        "button",
        {
          "aria-label": _("Overrule {name}", { name: named(verdict.player, verdict.seat) }),
          onclick: () => dispute(verdict, overrule),
        },
        _("No!"),
      ),
  );

/** Without `overrule`, the verdicts are only shown. */
export const throwCard = (thrown, overrule = null) => [
  el(
    "div",
    { class: "row spread" },
    el("h2", {}, _("Throw {number}", { number: thrown.number })),
    el(
      "p",
      { class: "hint" },
      thrown.undone
        ? pgettext("a throw", "Undone")
        : _("Die: {colour}", { colour: SEAT_NAMES[thrown.die] }),
    ),
  ),
  thrown.bell_ms &&
    el(
      "p",
      { class: "hint" },
      _("The bell rang at {time}. Big players are timed from it.", {
        time: milliseconds(thrown.bell_ms - thrown.zero_ms),
      }),
    ),
  el(
    "ul",
    { class: `verdicts ${thrown.undone ? "undone" : ""}` },
    thrown.verdicts.map((verdict) => line(verdict, !thrown.undone && overrule)),
  ),
  thrown.photo_finish &&
    el("button", { onclick: () => replay(thrown) }, _("Watch the photo finish")),
];
