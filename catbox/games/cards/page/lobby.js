// Before a match: take a seat, add bots, and choose the rules.

import { art, el, popUp, redraw } from "/static/dom.js";
import { COLOURS, capital, icon, nameTag } from "./pictures.js";

const LEVELS = { forgetful: "Forgetful", sound: "Sound", strong: "Strong" };
const LOOKS = {
  once: "Once, at the start",
  any_time: "At any time",
  face_up: "Always: they stay face up",
};
const MATCHES = { rounds: "A number of rounds", timed: "A set time", hundred: "Out at 100" };

const select = (label, name, options, value) =>
  el(
    "label",
    {},
    label,
    el(
      "select",
      { name },
      Object.entries(options).map(([key, text]) =>
        el("option", { value: key, selected: key === value }, text),
      ),
    ),
  );
const tick = (label, name, checked) =>
  el("label", { class: "tick" }, el("input", { type: "checkbox", name, checked }), label);
const number = (label, name, value, limits) =>
  el("label", {}, label, el("input", { type: "number", name, value, required: true, ...limits }));

/** A dialog that stays open until `save` has been accepted. */
const ask = (heading, fields, save, extra) =>
  popUp(heading, (close) =>
    el(
      "form",
      {
        class: "stack",
        async onsubmit(event) {
          event.preventDefault();
          if (await save(Object.fromEntries(new FormData(event.target)))) close();
        },
      },
      fields,
      el(
        "div",
        { class: "row" },
        el("button", { class: "go" }, "Save"),
        el("button", { type: "button", onclick: () => close() }, "Cancel"),
        extra &&
          el(
            "button",
            {
              type: "button",
              onclick: () => {
                extra.act();
                close();
              },
            },
            extra.label,
          ),
      ),
    ),
  );

function summary(rules) {
  const length = {
    rounds: `${rules.rounds} round${rules.rounds === 1 ? "" : "s"}`,
    timed: `${rules.minutes} minutes`,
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
  #send;
  #claim;
  #tiles = Object.fromEntries(
    COLOURS.map((id) => [id, el("li", { class: "card", "data-seat": id })]),
  );
  #rules = el("div", { class: "row rules" });

  constructor(node, send, claim) {
    this.#node = node;
    this.#send = send;
    this.#claim = claim;
    node.append(this.#rules, el("ul", { class: "chairs" }, Object.values(this.#tiles)));
  }

  show({ phase, players, rules }, held, seats) {
    this.#node.hidden = phase !== "lobby";
    if (this.#node.hidden) return;
    for (const id of COLOURS) {
      const player = players.find((each) => each.id === id);
      const state = held.includes(id) ? "mine" : rules.real_cards ? "here" : seats[id];
      this.#tiles[id].classList.toggle("taken", Boolean(player));
      redraw(this.#tiles[id], [player, state, rules.real_cards], () =>
        player ? this.#taken(player, state) : this.#empty(id, rules.real_cards),
      );
    }
    redraw(this.#rules, rules, () => [
      el("p", {}, summary(rules)),
      el("button", { onclick: () => this.#editRules(rules) }, "Rules"),
    ]);
  }

  #empty(colour, real) {
    const sit = async () =>
      (await this.#send({ do: "sit", colour })) && !real && this.#claim(colour);
    const addBot = () => this.#send({ do: "sit", colour, seat: { bot: "forgetful" } });
    return [
      el(
        "button",
        { class: "chair", "aria-label": `Sit at ${colour}`, onclick: sit },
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
    const unheld = !seat.bot && (state === "free" || state === "away");
    return [
      el("p", { class: "display" }, nameTag(player)),
      unheld
        ? el(
            "button",
            { class: "go", "aria-label": `That's me, ${name}`, onclick: () => this.#claim(id) },
            "That's me",
          )
        : el(
            "p",
            {},
            seat.bot
              ? `${LEVELS[seat.bot]} bot`
              : state === "mine"
                ? "On this screen"
                : "At the table",
          ),
      el(
        "button",
        { "aria-label": `Change ${name}`, onclick: () => this.#editSeat(player) },
        "Change",
      ),
    ];
  }

  #editSeat({ id: colour, name, seat }) {
    const fields = seat.bot
      ? select("How well it plays", "bot", LEVELS, seat.bot)
      : [
          el(
            "label",
            {},
            "Name",
            el("input", {
              name: "name",
              maxlength: 24,
              autocomplete: "off",
              value: name === capital(colour) ? "" : name,
            }),
          ),
          select("May see the outer cards", "outer", LOOKS, seat.outer),
          tick("Gets hints", "hints", seat.hints),
          tick("Adds up the hands", "adds_up", seat.adds_up),
        ];
    const save = ({ name: given, bot, outer, hints, adds_up: adds }) =>
      this.#send({
        do: "sit",
        colour,
        name: given,
        seat: { bot, outer, hints: Boolean(hints), adds_up: Boolean(adds) },
      });
    ask(name, fields, save, { label: "Remove", act: () => this.#send({ do: "rise", colour }) });
  }

  #editRules(rules) {
    const switches = {
      pile_only: "Draw from the pile only",
      two_by_two: "Cards lie two by two",
      real_cards: "We have real cards: just keep the score",
    };
    ask(
      "Rules",
      [
        select("A match lasts", "match", MATCHES, rules.match),
        number("Rounds", "rounds", rules.rounds, { min: 1, max: 100 }),
        number("Minutes", "minutes", rules.minutes, { min: 0, max: 600, step: "any" }),
        Object.entries(switches).map(([name, label]) => tick(label, name, rules[name])),
      ],
      (form) =>
        this.#send({
          do: "setup",
          rules: {
            match: form.match,
            rounds: Number(form.rounds),
            minutes: Number(form.minutes),
            ...Object.fromEntries(Object.keys(switches).map((name) => [name, name in form])),
          },
        }),
    );
  }
}
