// Before a game on the virtual mat: how to play, and who is playing.

import { art, el, redraw, styled } from "/static/dom.js";
import { _, ngettext } from "/static/language.js";
import { peopleOf } from "./hands.js";
import { keysFor } from "./pads.js";
import { seatButton, whoSits } from "./setup.js";
import { face, SEATS } from "./words.js";

const ALONE = ["cat", "red", "green", "purple"];
const SPREAD = ["cat", "red", "blue", "green", "purple", "yellow", "white"]; // far apart first
const SPEEDS = { four: _("Age 4"), seven: _("Age 7"), adult: _("Grown-up") };
const PRESS = {
  mouse: _("*Press Space or tap* to run!"),
  cat: _("*Press Space or tap* to drop the bowl!"),
  together: _("*Press your key or pad* to run or to pounce!"),
};
export const WAYS = { mouse: _("Be a mouse"), cat: _("Be the Cat"), together: _("All together") };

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

const step = (picture, words) => el("li", {}, picture, el("p", {}, styled(words)));

const lesson = (way) =>
  el(
    "ol",
    { class: "lesson" },
    step(art("clock"), _("Listen to the clock. Move only on *“One!”*")),
    step(way === "cat" ? art("bowl") : face("red"), PRESS[way]),
    step(
      el("span", { class: "cube" }, art("snow")),
      _("If the die shows your mouse, *stop still.*"),
    ),
  );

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
    const counts = [2, 3, 4, 5, 6, 7].map((heads) => [
      heads,
      heads,
      ngettext("{n} player", "{n} players", heads),
    ]);
    this.#switches =
      way === "together"
        ? switches(_("How many of you?"), counts, (heads) => this.#choose(heads, null))
        : switches(_("How quick are the bots?"), Object.entries(SPEEDS), (speed) =>
            this.#choose(null, speed),
          );
    this.#back = el("button", { onclick: carryOn }, _("Back to the last game"));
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
        el("button", { class: "go big", onclick: go("start") }, art("play"), _("Play")),
        el("button", { onclick: go("lesson") }, _("Teach me")),
      ),
      this.#back,
      el("p", { class: "hint" }, _("Sound on! You take turns to be the Cat.")),
    );
  }

  show() {
    const view = this.#box.scene.public;
    const { people, bots, speed } = this.#table();
    const [names, keys] = [this.#names(), keysFor(people)];
    this.#switches.show(bots.length ? speed : people.length);
    this.node.toggleAttribute("data-unsent", this.#moves.length > 0);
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
