// Before a match: tap the names of those who play, add bots, and choose the rules.

import { art, el, redraw, toast } from "/static/dom.js";
import { pickPerson } from "/static/family.js";
import { choice, formDialog, numberField, tick } from "/static/forms.js";
import { _, ngettext, pgettext } from "/static/language.js";
import { busy } from "/static/taps.js";
import { COLOUR_NAMES, COLOURS, icon, nameOf, nameTag } from "./pictures.js";

const LEVELS = { forgetful: _("Forgetful bot"), sound: _("Sound bot"), strong: _("Strong bot") };
const LOOKS = {
  once: _("Once, at the start"),
  any_time: _("At any time"),
  face_up: _("Always: they stay face up"),
};
const MATCHES = {
  rounds: _("A number of rounds"),
  timed: _("A set time"),
  hundred: _("Out at 100"),
};

function summary(rules) {
  const length = {
    rounds: ngettext("{n} round", "{n} rounds", rules.rounds),
    timed: ngettext("{n} minute", "{n} minutes", rules.minutes),
  };
  return [
    length[rules.match] ?? MATCHES.hundred,
    rules.pile_only && _("pile only"),
    rules.two_by_two && _("two by two"),
    rules.real_cards && _("real cards"),
  ]
    .filter(Boolean)
    .join(pgettext("between the items of a list", ", "));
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
      waiting.length > 0 && el("p", { class: "display" }, _("Tap a name to play")),
      ...waiting.map((name) =>
        el("button", { onclick: () => this.#sit({ name }) }, el("bdi", {}, name)),
      ),
    ]);
    redraw(this.#rules, rules, () => [
      el("p", {}, summary(rules)),
      el("button", { onclick: () => this.#editRules() }, _("Rules")),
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
          "aria-label": _("Sit at {colour}", { colour: COLOUR_NAMES[colour] }),
          onclick: () => this.#sit({ colour, name: "" }),
        },
        art("mouse", colour),
        el("span", { class: "who" }, art(colour), pgettext("button: take this seat", "Sit")),
      ),
      !real &&
        el(
          "button",
          {
            "aria-label": _("Add a bot at {colour}", { colour: COLOUR_NAMES[colour] }),
            onclick: addBot,
          },
          icon("robot"),
          _("Bot"),
        ),
    ];
  }

  #taken(player, state) {
    const { id, name, seat } = player;
    const button = (label, onclick, words, kind) =>
      el("button", { class: kind, "aria-label": label, onclick }, words);
    const where = state === "mine" ? _("On this screen") : _("At the table");
    return [
      seat.bot
        ? el("p", { class: "display" }, nameTag(player))
        : button(
            _("{name}: choose who sits here", { name }),
            () => this.#choose(id),
            nameTag(player),
            "name",
          ),
      !seat.bot && (state === "free" || state === "away")
        ? button(
            _("That's me, {name}", { name }),
            () => this.#seating.claim(id),
            _("That's me"),
            "go",
          )
        : el("p", {}, seat.bot ? LEVELS[seat.bot] : where),
      button(_("Change {name}", { name }), () => this.#editSeat(player), _("Change")),
    ];
  }

  async #choose(colour) {
    const seated = Object.fromEntries(this.#view.players.map((each) => [each.id, nameOf(each)]));
    const title = _("Who sits at {colour}?", { colour: COLOUR_NAMES[colour] });
    const name = await pickPerson(this.#box, title, { seated, nobody: _("No name") });
    if (name !== null) await this.#send({ do: "sit", colour, name });
  }

  #editSeat({ id: colour, name, seat }) {
    const fields = seat.bot
      ? choice("bot", _("How well it plays"), LEVELS)
      : [
          choice("outer", _("May see the outer cards"), LOOKS),
          tick("hints", _("Gets hints")),
          tick("adds_up", _("Adds up the hands")),
        ];
    const sitter = () => {
      const now = this.#at(colour);
      return now?.name === name && !now.seat.bot === !seat.bot ? now : null;
    };
    /** Another screen may have given the seat to someone else while the form was open. */
    const ifStillThere = (act) => {
      if (sitter()) return act(sitter());
      toast(_("{name} has left that seat, so nothing was changed.", { name }));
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
      extra: (close) =>
        el("button", { type: "button", onclick: () => rise(close) }, _("Not playing")),
    });
  }

  #editRules() {
    const fields = [
      choice("match", _("A match lasts"), MATCHES),
      numberField("rounds", _("Rounds"), { min: 1, max: 100 }),
      numberField("minutes", _("Minutes"), { min: 1, max: 600, whole: false }),
      tick("pile_only", _("Draw from the pile only")),
      tick("two_by_two", _("Cards lie two by two")),
      tick("real_cards", _("We have real cards: just keep the score")),
    ];
    formDialog(_("Rules"), fields, {
      follow: (show) => this.#box.on("scene", () => show(this.#view.rules)),
      save: (changes) => this.#send({ do: "setup", rules: { ...this.#view.rules, ...changes } }),
    });
  }
}
