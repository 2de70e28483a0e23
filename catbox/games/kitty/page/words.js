// The names that the Kitty Cat pages share.

import { art, el } from "/static/dom.js";
import { _, number, pgettext } from "/static/language.js";

export const COLOURS = ["red", "yellow", "green", "blue", "purple", "white"];
export const SEATS = ["cat", ...COLOURS];
export const SEAT_NAMES = {
  cat: _("Cat"),
  red: _("Red"),
  yellow: _("Yellow"),
  green: _("Green"),
  blue: _("Blue"),
  purple: _("Purple"),
  white: _("White"),
};
const NUMBERS = [
  _("One"),
  _("Two"),
  _("Three"),
  _("Four"),
  _("Five"),
  _("Six"),
  _("Seven"),
  _("Eight"),
  _("Nine"),
  _("Ten"),
  _("Eleven"),
  _("Twelve"),
];

export const shout = (call) => _("{number}!", { number: NUMBERS[call - 1] });
export const series = (items) => items.join(pgettext("between the items of a list", ", "));
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));

export function milliseconds(ms, places = 0) {
  if (ms === null) return "–";
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return _("{ms} ms", { ms: number(ms, { ...digits, useGrouping: false }) });
}

export const inThrow = (view) => ["roll", "call"].includes(view.phase);
export const isSolo = (view) => view.rules.format === "solo";
export const inGame = (view) => !["lobby", "offer", "over"].includes(view.phase);

/** The look under the bowl gave this verdict, so the times of the race would contradict it. */
export const byTheLook = (verdict) => verdict.by_look || verdict.unsure;

/** The prompt, less the mice's verdicts if they are too many to read: each row shows its own. */
export function caption({ prompt, last }) {
  const told = (last?.verdicts ?? []).filter(
    ({ seat, sentence }) => seat !== "cat" && prompt.includes(sentence),
  );
  if (told.length < 3) return prompt;
  return told.reduce((rest, { sentence }) => rest.replace(sentence, ""), prompt).trim();
}

/** A throw knows a nameless player by their id. This gives each the name that `players` shows. */
export function withNames(thrown, players) {
  const nameOf = (verdict) => players.find(({ id }) => id === verdict.player_id)?.name;
  const verdicts = thrown.verdicts.map((each) => ({
    ...each,
    player: nameOf(each) ?? each.player,
  }));
  return { ...thrown, verdicts };
}

/** A seat's animal, with the shape that stands for its colour. */
export const face = (seat, clockwork = false) =>
  el(
    "span",
    { class: "face", "data-seat": seat },
    seat === "cat"
      ? art(clockwork ? "cat-clockwork" : "cat")
      : [art("mouse", seat), el("span", { class: "tag" }, art(seat))],
  );
