// Between games, on the phone: who is in each seat, and the game. Each choice is saved at once.

import { el, redraw, toast } from "/static/dom.js";
import { pickPerson } from "/static/family.js";
import { choice, LiveForm, numberField, tick } from "/static/forms.js";
import { face, SEATS, title, whose } from "./words.js";

const FORMATS = {
  match: ["Match", "Everyone has a turn as the Cat."],
  timed: ["Timed", "The top score wins when time is up."],
  classic: ["Classic", "The last one with points wins."],
};
const PACES = {
  brisk: ["Brisk", "The box keeps it short."],
  gentle: ["Gentle", "The box chants, and explains each throw."],
};
const CALLERS = {
  box: "The box",
  cat: ["The Cat, in secret", "On a phone or a button. The box says them."],
  voice: ["The Cat, out loud", "The box listens, if it has a microphone."],
};
const FIGURES = {
  start_points: ["Points to start with", { min: 1, max: 1e9 }],
  escape_points: ["Points for getting away", { max: 1000 }],
  capture_points: ["Cat's points for each mouse", { max: 1000 }],
  penalty_points: ["Points lost for a slip", { max: 1000 }],
  min_reaction_ms: ["Sooner than this is a guess (ms)", { max: 1000, whole: false }],
  window_ms: ["Cat's time to pounce (ms)", { min: 1, max: 60000, whole: false }],
};

/** Ask who is to have a seat. Resolves to a name, to "" for none, or to null if cancelled. */
export const whoSits = (box, seat, names) =>
  pickPerson(box, `Who is ${whose(seat)}?`, { seated: names, nobody: names[seat] && "No name" });

/** A seat, as a button that shows who has it. */
export const seatButton = (seat, name, onclick, ...more) =>
  el(
    "button",
    {
      type: "button",
      class: "seat",
      "data-seat": seat,
      "aria-label": `${title(seat)}: ${name || "choose a name"}`,
      onclick,
    },
    face(seat),
    name ? el("bdi", {}, name) : el("span", { class: "hint" }, "Who?"),
    more,
  );

export function showSeats(list, box) {
  const view = () => box.scene.public;
  async function fill(seat) {
    const name = await whoSits(box, seat, view().names);
    if (name !== null) box.command("kitty", { do: "sit", seat, name: name || null });
  }
  redraw(list, SEATS, () => SEATS.map(() => el("li")));
  SEATS.forEach((seat, place) => {
    const [item, bot] = [list.children[place], view().bots.includes(seat)];
    item.dataset.playing = seat === "cat" || view().sensors[seat].on;
    redraw(item, [view().names[seat], bot], ([name]) =>
      seatButton(seat, name, () => fill(seat), bot && el("span", { class: "badge" }, "bot")),
    );
  });
}

/** Show it the view's rules and its `pace`. */
export function gameForm(box) {
  const only = (format, field) => el("div", { "data-for": format }, field);
  async function save({ pace, ...rules }) {
    const saved = await box.command("kitty", { do: "choose", pace, rules });
    if (saved) toast("Saved for the next game.");
    return saved;
  }
  const fields = [
    choice("format", "Game", FORMATS),
    only("match", numberField("throws_each", "Throws for each Cat", { min: 1, max: 1000 })),
    only("timed", numberField("minutes", "Minutes", { min: 0.1, max: 600, whole: false })),
    choice("pace", "Pace", PACES),
    choice("caller", "Who picks the numbers?", CALLERS),
    el(
      "details",
      {},
      el("summary", {}, "House rules"),
      tick("freeze_credit", "Frozen mice count", "The Cat scores for a frozen mouse that moves."),
      Object.entries(FIGURES).map(([name, field]) => numberField(name, ...field)),
    ),
  ];
  return new LiveForm(fields, save, { instant: true });
}
