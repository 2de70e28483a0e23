// Before a game on the virtual mat: how to play, and who is playing.

import { art, button, el, hint, memory, styled } from "/static/dom.js";
import { personWith } from "/static/family.js";
import { _, listed, ngettext } from "/static/language.js";
import { peopleOf } from "./hands.js";
import { keysFor } from "./pads.js";
import { seatButton, whoSits } from "./setup.js";
import { face, isSolo, SEATS } from "./words.js";

const ALONE = ["cat", "red", "green", "purple"];
const SPREAD = ["cat", "red", "blue", "green", "purple", "yellow", "white"]; // far apart first
const SPEEDS = { four: _("Age 4"), seven: _("Age 7"), adult: _("Grown-up") };
const PRESS = {
  mouse: _("*Press Space or tap* to run!"),
  cat: _("*Press Space or tap* to drop the bowl!"),
  together: _("*Press your key or pad* to run or to pounce!"),
  solo: _("*Press your key or pad* to run before the bowl comes!"),
};
export const WAYS = {
  mouse: _("Be a mouse"),
  cat: _("Be the Cat"),
  together: _("All together"),
  solo: _("Clockwork Cat"),
};

/** The way in which the game in view is being played; null if bots alone play it. */
export function wayOf(view) {
  if (isSolo(view)) return "solo";
  const [first, second] = peopleOf(view);
  return second ? "together" : first ? (first.id === "cat" ? "cat" : "mouse") : null;
}

const step = (picture, words) => el("li", {}, picture, el("p", {}, words));

/** `players` are the people at the table, with null for those who have no name. */
function lesson(way, players) {
  const little = players.filter((person) => person?.little).map(({ name }) => name);
  const bell = way !== "solo" && little.length > 0 && little.length < players.length;
  const values = { names: listed(little) };
  return el(
    "ol",
    { class: "lesson" },
    bell
      ? step(
          art("bell"),
          _("On “One!”, only {names} may move. Everyone else waits for the bell.", values),
        )
      : step(art("clock"), styled(_("Listen to the clock. Move only on *“One!”*"))),
    step(way === "cat" ? art("bowl") : face("red"), styled(PRESS[way])),
    step(
      el("span", { class: "cube" }, art("snow")),
      styled(_("If the die shows your mouse, *stop still.*")),
    ),
  );
}

/** A row of buttons, of which one is down. Each option is its value, its words and its label. */
function switches(legend, options, now, pick) {
  const one = ([value, words, label]) =>
    button(words, () => pick(value), {
      "aria-label": label,
      "aria-pressed": String(value === now),
    });
  return el(
    "fieldset",
    {},
    el("legend", {}, legend),
    el("div", { class: "counts" }, options.map(one)),
  );
}

/** It shows the box's own seats, under whatever has been changed here. Only Play sends that. */
export class Seating {
  #box;
  #way;
  #changed;
  #moves = []; // [seat, a person's id], in the order that they were chosen
  #heads = null;
  #speed = null;

  constructor(box, way, changed) {
    [this.#box, this.#way, this.#changed] = [box, way, changed];
  }

  /** The seats of the people and of the bots. Seats that have a name are filled first. */
  get table() {
    const view = this.#box.scene.public;
    const speed = this.#speed ?? Object.values(view.speeds)[0] ?? "adult";
    if (["mouse", "cat"].includes(this.#way)) {
      const own = this.#way === "cat" ? "cat" : "red";
      return { people: [own], bots: ALONE.filter((seat) => seat !== own), speed };
    }
    // A seat that was filled here stays, even if its name has since moved on.
    const isNamed = (seat) => view.people[seat] || this.#moves.some(([moved]) => moved === seat);
    const seats = this.#way === "solo" ? SPREAD.slice(1) : SPREAD;
    const named = seats.filter((seat) => seat === "cat" || isNamed(seat));
    const heads = this.#heads ?? (this.#way === "solo" ? 1 : Math.max(2, named.length));
    const wanted = [...new Set([...named, ...seats])].slice(0, heads);
    return { people: SEATS.filter((seat) => wanted.includes(seat)), bots: [], speed };
  }

  /** The command that starts a game, or the lesson, at this table. */
  command(lesson) {
    const { people, bots, speed } = this.table;
    // The box keeps one format, which solo takes the place of. This puts the family's own back.
    const { format } = this.#box.scene.public.rules;
    if (format !== "solo") memory.set("format", format);
    return {
      do: "play",
      mice: people.filter((seat) => seat !== "cat"),
      bots: Object.fromEntries(bots.map((seat) => [seat, speed])),
      names: this.#moves.length ? this.#seated : undefined,
      rules: { format: this.#way === "solo" ? "solo" : (memory.get("format") ?? "match") },
      replace: true,
      lesson,
    };
  }

  /** Once the box has taken the table, its seats are the ones to show. */
  forget() {
    this.#moves = [];
  }

  /** `begin` is told whether it is for the lesson. */
  card(begin, carryOn) {
    const [view, way, { people, bots, speed }] = [this.#box.scene.public, this.#way, this.table];
    const [keys, players] = [
      keysFor(people),
      people.map((seat) => personWith(this.#box, this.#seated[seat])),
    ];
    const counts = (way === "solo" ? [1, 2, 3, 4, 5, 6] : [2, 3, 4, 5, 6, 7]).map((n) => [
      n,
      n,
      ngettext("{n} player", "{n} players", n),
    ]);
    const chair = (seat, place) => {
      const key = people.length > 1 && el("kbd", {}, keys[seat]);
      return el(
        "li",
        { key: seat },
        seatButton(seat, players[place], () => this.#fill(seat), key),
      );
    };
    return el(
      "div",
      { class: "card stack seating", "data-unsent": this.#moves.length > 0 },
      el("h2", {}, art({ cat: "cat-sly", solo: "cat-clockwork" }[way] ?? "cat"), WAYS[way]),
      lesson(way, players),
      bots.length
        ? switches(_("How quick are the bots?"), Object.entries(SPEEDS), speed, (age) =>
            this.#choose(null, age),
          )
        : switches(_("How many of you?"), counts, people.length, (heads) =>
            this.#choose(heads, null),
          ),
      el("ul", { class: people.length > 1 ? "people keyed" : "people" }, people.map(chair)),
      el(
        "div",
        { class: "start" },
        button([art("play"), _("Play")], () => begin(false), { class: "go big" }),
        way !== "solo" && button(_("Teach me"), () => begin(true)),
      ),
      !["lobby", "over"].includes(view.phase) &&
        wayOf(view) &&
        button(_("Back to the last game"), carryOn),
      hint(
        way === "solo"
          ? _("Sound on! You have three lives.")
          : _("Sound on! You take turns to be the Cat."),
      ),
    );
  }

  #choose(heads, speed) {
    [this.#heads, this.#speed] = [heads, speed];
    this.#changed();
  }

  async #fill(seat) {
    const id = await whoSits(this.#box, seat, this.#seated);
    if (id === null) return;
    this.#heads = this.table.people.length;
    this.#moves.push([seat, id]);
    this.#changed();
  }

  get #seated() {
    const moved = (seats, [seat, id]) => [
      ...seats.filter((was) => was[0] !== seat && was[1] !== id),
      [seat, id],
    ];
    const seats = this.#moves.reduce(moved, Object.entries(this.#box.scene.public.people));
    return Object.fromEntries(seats.filter(([, id]) => id));
  }
}
