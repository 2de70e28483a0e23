// Before a match: tap the names of those who play, add bots, and choose the rules.

import { art, el, redraw, toast } from "/static/dom.js";
import { pickPerson } from "/static/family.js";
import { choice, formDialog, numberField, tick } from "/static/forms.js";
import { busy } from "/static/taps.js";
import { COLOURS, icon, nameOf, nameTag } from "./pictures.js";

const LEVELS = { forgetful: "Forgetful", sound: "Sound", strong: "Strong" };
const LOOKS = {
  once: "Once, at the start",
  any_time: "At any time",
  face_up: "Always: they stay face up",
};
const MATCHES = { rounds: "A number of rounds", timed: "A set time", hundred: "Out at 100" };

function summary(rules) {
  const length = {
    rounds: `${rules.rounds} round${rules.rounds === 1 ? "" : "s"}`,
    timed: `${rules.minutes} minute${rules.minutes === 1 ? "" : "s"}`,
  };
  return [
    length[rules.match] ?? MATCHES.hundred,
    rules.pile_only && "pile only",
    rules.two_by_two && "two by two",
    rules.real_cards && "real cards",
  ]
    .filter(Boolean)
    .join(", ");
}

export class Lobby {
  #node;
  #box;
  #seating;
  #view;
  #tiles = Object.fromEntries(
    COLOURS.map((id) => [id, el("li", { class: "card", "data-seat": id })]),
  );
  #names = el("div", { class: "names" });
  #rules = el("div", { class: "row rules" });

  constructor(node, box, seating) {
    [this.#node, this.#box, this.#seating] = [node, box, seating];
    const chairs = el("ul", { class: "chairs" }, Object.values(this.#tiles));
    node.append(this.#rules, this.#names, chairs);
  }

  show(view) {
    const { phase, players, rules } = view;
    this.#view = view;
    this.#node.hidden = phase !== "lobby";
    if (this.#node.hidden) return;
    for (const id of COLOURS) {
      const player = this.#at(id);
      const state = rules.real_cards ? "here" : this.#seating.stateOf(id);
      this.#tiles[id].classList.toggle("taken", Boolean(player));
      redraw(this.#tiles[id], [player, state, rules.real_cards], () =>
        player ? this.#taken(player, state) : this.#empty(id, rules.real_cards),
      );
    }
    const waiting = (this.#box.family?.people ?? [])
      .map(({ name }) => name)
      .filter((name) => players.length < COLOURS.length && !this.#seatOf(name));
    redraw(this.#names, waiting, () => [
      waiting.length > 0 && el("p", { class: "display" }, "Tap a name to play"),
      ...waiting.map((name) =>
        el("button", { onclick: () => this.#sit({ name }) }, el("bdi", {}, name)),
      ),
    ]);
    redraw(this.#rules, rules, () => [
      el("p", {}, summary(rules)),
      el("button", { onclick: () => this.#editRules() }, "Rules"),
    ]);
  }

  #send = (command) => this.#box.command("cards", command);
  #at = (colour) => this.#view.players.find(({ id }) => id === colour);
  #seatOf = (name) =>
    this.#view.players.find((player) => nameOf(player)?.toLowerCase() === name.toLowerCase())?.id;

  /** Whoever is seated from this screen plays on it. With a name alone the box finds the colour. */
  async #sit({ name, colour }) {
    if (!(await this.#send({ do: "sit", name, colour })) || this.#view.rules.real_cards) return;
    const seat = () => colour ?? this.#seatOf(name);
    if (await busy(this.#box.soon("scene", seat))) await this.#seating.claim(seat());
  }

  #empty(colour, real) {
    const addBot = () => this.#send({ do: "sit", colour, seat: { bot: "forgetful" } });
    return [
      el(
        "button",
        {
          class: "chair",
          "aria-label": `Sit at ${colour}`,
          onclick: () => this.#sit({ colour, name: "" }),
        },
        art("mouse", colour),
        el("span", { class: "who" }, art(colour), "Sit"),
      ),
      !real &&
        el(
          "button",
          { "aria-label": `Add a bot at ${colour}`, onclick: addBot },
          icon("robot"),
          "Bot",
        ),
    ];
  }

  #taken(player, state) {
    const { id, name, seat } = player;
    const button = (label, onclick, words, kind) =>
      el("button", { class: kind, "aria-label": label, onclick }, words);
    const where = state === "mine" ? "On this screen" : "At the table";
    return [
      seat.bot
        ? el("p", { class: "display" }, nameTag(player))
        : button(`${name}: choose who sits here`, () => this.#choose(id), nameTag(player), "name"),
      !seat.bot && (state === "free" || state === "away")
        ? button(`That's me, ${name}`, () => this.#seating.claim(id), "That's me", "go")
        : el("p", {}, seat.bot ? `${LEVELS[seat.bot]} bot` : where),
      button(`Change ${name}`, () => this.#editSeat(player), "Change"),
    ];
  }

  async #choose(colour) {
    const seated = Object.fromEntries(this.#view.players.map((each) => [each.id, nameOf(each)]));
    const title = `Who sits at ${colour}?`;
    const name = await pickPerson(this.#box, title, { seated, nobody: "No name" });
    if (name !== null) await this.#send({ do: "sit", colour, name });
  }

  #editSeat({ id: colour, name, seat }) {
    const fields = seat.bot
      ? choice("bot", "How well it plays", LEVELS)
      : [
          choice("outer", "May see the outer cards", LOOKS),
          tick("hints", "Gets hints"),
          tick("adds_up", "Adds up the hands"),
        ];
    const sitter = () => {
      const now = this.#at(colour);
      return now?.name === name && !now.seat.bot === !seat.bot ? now : null;
    };
    /** Another screen may have given the seat to someone else while the form was open. */
    const ifStillThere = (act) => {
      if (sitter()) return act(sitter());
      toast(`${name} has left that seat, so nothing was changed.`);
      return true;
    };
    const save = (changes) =>
      ifStillThere((now) => this.#send({ do: "sit", colour, seat: { ...now.seat, ...changes } }));
    const rise = async (close) => {
      if (await ifStillThere(() => this.#send({ do: "rise", colour }))) close();
    };
    formDialog(name, fields, {
      follow: (show) => this.#box.on("scene", () => show(sitter()?.seat)),
      save,
      extra: (close) => el("button", { type: "button", onclick: () => rise(close) }, "Not playing"),
    });
  }

  #editRules() {
    const fields = [
      choice("match", "A match lasts", MATCHES),
      numberField("rounds", "Rounds", { min: 1, max: 100 }),
      numberField("minutes", "Minutes", { min: 1, max: 600, whole: false }),
      tick("pile_only", "Draw from the pile only"),
      tick("two_by_two", "Cards lie two by two"),
      tick("real_cards", "We have real cards: just keep the score"),
    ];
    formDialog("Rules", fields, {
      follow: (show) => this.#box.on("scene", () => show(this.#view.rules)),
      save: (changes) => this.#send({ do: "setup", rules: { ...this.#view.rules, ...changes } }),
    });
  }
}
