// One throw in full: each verdict with its evidence, its photo finish, and a way to overrule it.

import { el, popUp } from "/static/dom.js";
import { photoFinish } from "./photo.js";
import { points } from "./scores.js";
import { face, milliseconds, named, title } from "./words.js";

const MOUSE = {
  escaped: "Got away",
  captured: "Was caught",
  stayed: "Stayed at home",
  false_start: "Moved too soon",
  broke_freeze: "Moved while frozen",
  excused: "Let them off",
};
const CAT = {
  trapped: "Caught a mouse",
  missed: "Missed",
  early_bowl: "Too soon",
  excused: "Let them off",
};

async function dispute(verdict, overrule) {
  const rulings = Object.entries(verdict.seat === "cat" ? CAT : MOUSE);
  const ruling = await popUp("What really happened?", (close) => [
    el("p", {}, `The box said: ${verdict.sentence}`),
    rulings
      .filter(([key]) => key !== verdict.verdict)
      .map(([key, words]) => el("button", { onclick: () => close(key) }, words)),
    el("button", { class: "go", onclick: () => close() }, "The box was right"),
  ]);
  if (ruling) overrule(verdict, ruling);
}

const replay = (thrown) =>
  popUp(`Throw ${thrown.number}`, (close) => [
    photoFinish(thrown),
    el("button", { class: "go", onclick: () => close() }, "Done"),
  ]);

/** A mouse's head start is its own less the Cat's. */
function timing({ reaction_ms: reaction, head_start_ms: start }) {
  const who = start > 0 ? "with" : "but the Cat had";
  const allowed = start ? `, ${who} a head start of ${milliseconds(Math.abs(start))}` : "";
  return ` Moved at ${milliseconds(reaction)}${allowed}.`;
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
      verdict.reaction_ms !== null && el("span", { class: "hint" }, timing(verdict)),
    ),
    points(verdict.points),
    overrule &&
      el(
        "button",
        {
          "aria-label": `Overrule ${named(verdict.player, verdict.seat)}`,
          onclick: () => dispute(verdict, overrule),
        },
        "No!",
      ),
  );

/** Without `overrule`, the verdicts are only shown. */
export const throwCard = (thrown, overrule = null) => [
  el(
    "div",
    { class: "row spread" },
    el("h2", {}, `Throw ${thrown.number}`),
    el("p", { class: "hint" }, thrown.undone ? "Undone" : `Die: ${title(thrown.die)}`),
  ),
  thrown.bell_ms &&
    el(
      "p",
      { class: "hint" },
      `The bell rang at ${milliseconds(thrown.bell_ms - thrown.zero_ms)}. Big players are timed from it.`,
    ),
  el(
    "ul",
    { class: `verdicts ${thrown.undone ? "undone" : ""}` },
    thrown.verdicts.map((verdict) => line(verdict, !thrown.undone && overrule)),
  ),
  thrown.photo_finish && el("button", { onclick: () => replay(thrown) }, "Watch the photo finish"),
];
