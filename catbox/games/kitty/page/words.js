// The names that the Kitty Cat pages share.

import { art, el } from "/static/dom.js";

export const COLOURS = ["red", "yellow", "green", "blue", "purple", "white"];
export const SEATS = ["cat", ...COLOURS];
export const NUMBERS = [
  null,
  "One",
  "Two",
  "Three",
  "Four",
  "Five",
  "Six",
  "Seven",
  "Eight",
  "Nine",
  "Ten",
  "Eleven",
  "Twelve",
];

export const title = (word) => word[0].toUpperCase() + word.slice(1);
/** A player with no name goes by their seat. */
export const named = (name, seat = name) => (SEATS.includes(name) ? title(seat) : name);
export const whose = (seat) => (seat === "cat" ? "the Cat" : `the ${seat} mouse`);
export const signed = (points) => (points > 0 ? `+${points}` : `${points}`.replace("-", "−"));
export const milliseconds = (ms) => (ms === null ? "–" : `${Math.round(ms)} ms`);
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const inThrow = (view) => ["roll", "call"].includes(view.phase);
export const inGame = (view) => !["lobby", "offer", "over"].includes(view.phase);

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
export const face = (seat) =>
  el(
    "span",
    { class: "face", "data-seat": seat },
    seat === "cat" ? art("cat") : [art("mouse", seat), el("span", { class: "tag" }, art(seat))],
  );
