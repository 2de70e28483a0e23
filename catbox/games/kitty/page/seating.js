// Before a game on the virtual mat: how to play, and who is playing.

import { art, el, redraw } from "/static/dom.js";
import { peopleOf } from "./hands.js";
import { keysFor } from "./pads.js";
import { seatButton, whoSits } from "./setup.js";
import { face, SEATS } from "./words.js";

const ALONE = ["cat", "red", "green", "purple"];
const SPREAD = ["cat", "red", "blue", "green", "purple", "yellow", "white"]; // far apart first
const SPEEDS = { four: "Age 4", seven: "Age 7", adult: "Grown-up" };
export const WAYS = { mouse: "Be a mouse", cat: "Be the Cat", together: "All together" };

/** The way in which the game in view is being played; null if bots alone play it. */
export function wayOf(view) {
  const [first, second] = peopleOf(view);
  return second ? "together" : first ? (first.id === "cat" ? "cat" : "mouse") : null;
}

/** Seats that have a name are filled first, so nobody who was put on the list is left out. */
function tableFor(way, heads, names) {
  if (way === "together") {
    const wanted = [...new Set(["cat", ...SPREAD.filter((seat) => names[seat]), ...SPREAD])];
    return { people: SEATS.filter((seat) => wanted.indexOf(seat) < heads), bots: [] };
  }
  const own = way === "cat" ? "cat" : "red";
  return { people: [own], bots: ALONE.filter((seat) => seat !== own) };
}

const step = (picture, ...words) => el("li", {}, picture, el("p", {}, words));
const strong = (words) => el("strong", {}, words);

function lesson(way) {
  const press = way === "together" ? "Press your key or pad" : "Press Space or tap";
  const deeds = { mouse: "to run!", cat: "to drop the bowl!", together: "to run or to pounce!" };
  return el(
    "ol",
    { class: "lesson" },
    step(art("clock"), "Listen to the clock. Move only on ", strong("“One!”")),
    step(way === "cat" ? art("bowl") : face("red"), strong(press), ` ${deeds[way]}`),
    step(
      el("span", { class: "cube" }, art("snow")),
      "If the die shows your mouse, ",
      strong("stop still."),
    ),
  );
}

/** A row of buttons, of which one is down. `options` maps each value to its words and its label. */
function switches(legend, options, onpick) {
  const buttons = options.map(([value, words, label]) =>
    el("button", { type: "button", "aria-label": label, onclick: () => onpick(value) }, words),
  );
  const row = el("div", { class: "counts" }, buttons);
  const show = (now) => {
    for (const [place, [value]] of options.entries()) buttons[place].ariaPressed = value === now;
  };
  return { node: el("fieldset", {}, el("legend", {}, legend), row), show };
}

/** It shows the box's own seats, under whatever has been changed here. Only Play sends that. */
export class Seating {
  #box;
  #way;
  #preview;
  #moves = []; // [seat, name], in the order that they were chosen
  #heads = null;
  #speed = null;
  #list = el("ul", { class: "people" });
  #switches;
  #back;

  /** `preview` is told the seats in play, `begin` the table, and `carryOn` nothing. */
  constructor(box, way, { preview, begin, carryOn }) {
    [this.#box, this.#way, this.#preview] = [box, way, preview];
    const counts = [2, 3, 4, 5, 6, 7].map((heads) => [heads, heads, `${heads} players`]);
    this.#switches =
      way === "together"
        ? switches("How many of you?", counts, (heads) => this.#choose(heads, null))
        : switches("How quick are the bots?", Object.entries(SPEEDS), (speed) =>
            this.#choose(null, speed),
          );
    this.#back = el("button", { onclick: carryOn }, "Back to the last game");
    const go = (command) => () => begin(this.#table(), command);
    this.node = el(
      "div",
      { class: "card stack seating" },
      el("h2", {}, art(way === "cat" ? "cat-sly" : "cat"), WAYS[way]),
      lesson(way),
      this.#switches.node,
      this.#list,
      el(
        "div",
        { class: "start" },
        el("button", { class: "go big", onclick: go("start") }, art("play"), "Play"),
        el("button", { onclick: go("lesson") }, "Teach me"),
      ),
      this.#back,
      el("p", { class: "hint" }, "Sound on! You take turns to be the Cat."),
    );
  }

  show() {
    const view = this.#box.scene.public;
    const { people, bots, speed } = this.#table();
    const [names, keys] = [this.#names(), keysFor(people)];
    this.#switches.show(bots.length ? speed : people.length);
    this.#back.hidden = ["lobby", "over"].includes(view.phase) || !wayOf(view);
    this.#preview([...people, ...bots]);
    const seat = (id) => {
      const key = people.length > 1 && el("kbd", {}, keys[id]);
      return seatButton(id, names[id], () => this.#fill(id), key);
    };
    redraw(this.#list, [people, names], () => people.map((id) => el("li", {}, seat(id))));
  }

  /** Once the box has taken the table, its seats are the ones to show. */
  forget() {
    this.#moves = [];
  }

  #choose(heads, speed) {
    [this.#heads, this.#speed] = [heads, speed];
    this.show();
  }

  async #fill(seat) {
    const name = await whoSits(this.#box, seat, this.#names());
    if (name === null) return;
    this.#heads = this.#table().people.length;
    this.#moves.push([seat, name]);
    this.show();
  }

  #names() {
    const moved = (names, [seat, name]) => [
      ...names.filter((other) => other[0] !== seat && other[1] !== name),
      [seat, name],
    ];
    const seated = this.#moves.reduce(moved, Object.entries(this.#box.scene.public.names));
    return Object.fromEntries(seated.filter(([, name]) => name));
  }

  #table() {
    const view = this.#box.scene.public;
    const names = this.#names();
    // A seat that was filled here stays, even if its name has since moved on.
    const wanted = { ...view.names, ...Object.fromEntries(this.#moves.map(([id]) => [id, true])) };
    const mice = SEATS.filter((seat) => seat !== "cat" && wanted[seat]).length;
    return {
      ...tableFor(this.#way, this.#heads ?? Math.max(2, mice + 1), wanted),
      speed: this.#speed ?? Object.values(view.speeds)[0] ?? "adult",
      names: this.#moves.length ? names : undefined,
    };
  }
}
