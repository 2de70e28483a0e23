// One throw in full: each verdict with its evidence, its photo finish, and a way to overrule it.

import { button, classes, el, hint, popUp } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { busy } from "/static/taps.js";
import { photoFinish, playFrames } from "./photo.js";
import { points } from "./scores.js";
import { byTheLook, face, milliseconds, SEAT_NAMES } from "./words.js";

export const MOUSE = {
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

/** It stays open until the page behind it shows the change, so nothing moves once it has gone. */
const dispute = (verdict, overrule) =>
  popUp(_("What really happened?"), (close) => [
    el("p", {}, _("The box said: {verdict}", { verdict: verdict.sentence })),
    Object.entries(verdict.seat === "cat" ? CAT : MOUSE)
      .filter(([ruling]) => ruling !== verdict.verdict || verdict.unsure)
      .map(([ruling, words]) =>
        button(words, () => busy(overrule(verdict, ruling)).then(() => close())),
      ),
    button(verdict.unsure ? _("Cancel") : _("The box was right"), () => close(), { class: "go" }),
  ]);

const replay = (thrown) =>
  popUp(
    _("Throw {number}", thrown),
    (close, played = 0) => [
      photoFinish(thrown, played),
      button(_("Done"), () => close(), { class: "go" }),
    ],
    playFrames,
  );

/** A stored game may have given a head start: the mouse's own, less the Cat's. */
function timing({ reaction_ms: reaction, head_start_ms: start }) {
  const values = { time: milliseconds(reaction), start: milliseconds(Math.abs(start)) };
  if (start > 0) return _("Moved at {time}, with a head start of {start}.", values);
  if (start < 0) return _("Moved at {time}, but the Cat had a head start of {start}.", values);
  return _("Moved at {time}.", values);
}

function line(verdict, overrule, disabled) {
  const timed = verdict.reaction_ms !== null && !byTheLook(verdict);
  const label = { "aria-label": _("Overrule {name}", { name: verdict.player }), disabled };
  return el(
    "li",
    {},
    face(verdict.seat),
    el("p", {}, verdict.sentence, timed && el("span", { class: "hint" }, " ", timing(verdict))),
    points(verdict.points),
    overrule && button(_("No!"), () => dispute(verdict, overrule), label),
  );
}

/** Without `overrule`, the verdicts are only shown. */
export function throwCard(thrown, overrule = null) {
  const { undone, verdicts } = thrown;
  const die = _("Die: {colour}", { colour: SEAT_NAMES[thrown.die] });
  const time = milliseconds(thrown.bell_ms - thrown.zero_ms);
  return [
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, _("Throw {number}", thrown)),
      hint(undone ? pgettext("a throw", "Undone") : die),
    ),
    thrown.level
      ? hint(_("Level {level}", thrown))
      : thrown.bell_ms &&
        hint(_("The bell rang at {time}. Big players are timed from it.", { time })),
    el(
      "ul",
      { class: classes({ verdicts, undone }) },
      verdicts.map((each) => line(each, overrule, undone)),
    ),
    thrown.photo_finish && button(_("Watch the photo finish"), () => replay(thrown)),
  ];
}
