// One pad and one key for each person. They stay with the person when the seats change.

import { art, el, redraw } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { peopleOf } from "./hands.js";
import { verdictsOf } from "./scores.js";
import { face } from "./words.js";

// Spread across the keyboard, left to right, for two to seven hands.
const KEYS = ["", "", "AL", "ABL", "QCMP", "QXGMP", "QZVUMP", "QZRVUMP"];

const ROLES = {
  cat: _("You are the Cat"),
  red: _("You are the red mouse"),
  yellow: _("You are the yellow mouse"),
  green: _("You are the green mouse"),
  blue: _("You are the blue mouse"),
  purple: _("You are the purple mouse"),
  white: _("You are the white mouse"),
};

/** Each person's key, by their id: a letter, or the space bar for someone on their own. */
export function keysFor(ids) {
  return Object.fromEntries(ids.map((id, place) => [id, KEYS[ids.length][place] ?? "Space"]));
}

/** The letter on the key, or, where that is not a Latin one, the letter that QWERTY has there. */
function keyOf({ key, code }) {
  if (code === "Space") return code;
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code?.replace("Key", "");
}

/** It stands through the chant, so a bare "Run!" would lure a new player into a false start. */
function job(view, player, roomy) {
  if (player.retired) return "out";
  if (view.phase !== "call") return "wait";
  if (view.die === player.seat) return "freeze";
  if (player.waits) return "bell";
  if (!roomy) return "go";
  return player.seat === "cat" ? "slam" : "run";
}

const JOBS = {
  out: () => pgettext("no longer in the game", "Out"),
  wait: () => _("Wait…"),
  freeze: () => _("Freeze!"),
  bell: () => [`${_("One")} +`, art("bell"), el("span", { class: "unseen" }, _("bell"))],
  go: () => _("On One!"),
  slam: () => _("Slam on One!"),
  run: () => _("Run on One!"),
};

const label = ({ seat, name, task, key, why }) => [
  seat === "cat" ? art("bowl") : face(seat),
  el(
    "span",
    { class: "job" },
    el("bdi", {}, why ?? name),
    el("span", { class: "display" }, JOBS[task]()),
  ),
  el("kbd", {}, key === "Space" ? pgettext("the space bar", "Space") : key),
];

export class Pads {
  #node;
  #press;
  #keys = {};
  #seats = {};
  #order = []; // the people's ids, from left to right
  #ended = null; // the last game to be seen over

  /** `press` is given a player's id and the time stamp of the touch or the key. */
  constructor(node, mat, press) {
    [this.#node, this.#press] = [node, press];
    document.addEventListener("keydown", (event) => this.#key(event));
    document.addEventListener("keyup", (event) => this.#isStray(event) && event.preventDefault());
    mat.addEventListener("pointerdown", (event) => {
      const [first, ...others] = Object.keys(this.#keys);
      const seat = event.target.closest("[data-seat]")?.dataset.seat;
      press(others.length ? this.#seats[seat] : first, event.timeStamp);
    });
  }

  show(view) {
    const people = this.#inOrder(view);
    this.#keys = keysFor(this.#order);
    this.#seats = Object.fromEntries(people.map((player) => [player.seat, player.id]));
    this.#node.dataset.people = people.length;
    redraw(this.#node, this.#keys, (keys) => Object.keys(keys).map((id) => this.#pad(id)));
    people.forEach((player, place) => {
      const [pad, task] = [this.#node.children[place], job(view, player, people.length === 1)];
      const told =
        people.length === 1 && view.phase === "verdict" && verdictsOf(view, player).at(-1);
      Object.assign(pad.dataset, { seat: player.seat, frozen: task === "freeze" });
      redraw(
        pad,
        {
          seat: player.seat,
          task,
          key: this.#keys[player.id],
          why: told?.sentence,
          name: people.length === 1 ? ROLES[player.seat] : player.name,
        },
        label,
      );
    });
  }

  /** Play again moves everybody one seat round, unless they all had a turn as the Cat. */
  #inOrder(view) {
    const [people, ended] = [peopleOf(view), this.#ended];
    if (view.phase === "over") this.#ended = view;
    else if (ended && view.game_id !== ended.game_id) {
      const ids = ended.players.map(({ id }) => id);
      if (ended.rules.format !== "match") {
        this.#order = this.#order.map((id) => ids.at(ids.indexOf(id) - 1));
      }
      this.#ended = null;
    }
    const same = String([...this.#order].sort()) === String(people.map(({ id }) => id).sort());
    if (!same) this.#order = people.map(({ id }) => id);
    return this.#order.map((id) => people.find((player) => player.id === id));
  }

  /** For a new table, whose keys are the ones that its seats showed. */
  reset() {
    [this.#order, this.#ended] = [[], null];
  }

  #pad(id) {
    return el("button", {
      "data-player": id,
      "data-unguarded": true,
      onpointerdown: (event) => this.#press(id, event.timeStamp),
      // A screen reader or a switch clicks with no pointer.
      onclick: (event) => event.detail === 0 && this.#press(id, event.timeStamp),
    });
  }

  /** Among several people, Space and Enter are nobody's, and must not press what has the focus. */
  #isStray({ key, target }) {
    if (this.#order.length < 2) return false;
    return (
      (key === " " && target.closest(".keypad")) ||
      (/^( |Enter)$/.test(key) && target.closest("#pads"))
    );
  }

  #key(event) {
    if (this.#isStray(event)) return event.preventDefault();
    const key = keyOf(event);
    const id = Object.keys(this.#keys).find((each) => this.#keys[each] === key);
    if (!id || event.ctrlKey || event.metaKey || event.altKey || this.#node.inert) return;
    if (key === "Space" && event.target.closest("header button, .keypad")) return;
    event.preventDefault();
    if (!event.repeat) this.#press(id, event.timeStamp);
  }
}
