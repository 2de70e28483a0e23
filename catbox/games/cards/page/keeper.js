// With real cards: tap in each hand as it is turned up, and tap any on the sheet to put it right.

import { art, el, redraw } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { face, nameTag, SLOTS, title, woven } from "./pictures.js";

const BLANK = [null, null, null, null];

/** Each round's hands, oldest first. The last may still have blanks. */
function handsOf({ sheet, phase, spread }) {
  const scored = sheet.map(({ hands }) => hands);
  return phase === "enter" ? [...scored, spread.hands] : scored;
}

export class Keeper {
  #pad;
  #sheet;
  #send;
  #changed;
  #view;
  #chosen = null; // the hand that was tapped on the sheet
  #hand = null; // the one on the keypad: {game, round, colour}
  #cards = BLANK;
  #heading = el("h2");
  #cancel = el("button", { onclick: () => this.#choose(null) }, _("Cancel"));
  #slots = SLOTS.map((slot) => el("button", { class: "key", onclick: () => this.#lift(slot) }));

  /** `changed` is called when the keypad has opened or closed by itself. */
  constructor(pad, sheet, send, changed) {
    [this.#pad, this.#sheet, this.#send, this.#changed] = [pad, sheet, send, changed];
    const key = (card) =>
      el(
        "button",
        {
          class: "key",
          "aria-label": title(card),
          onclick: () => this.#add(card),
        },
        face(card),
      );
    pad.append(
      this.#heading,
      el("div", { class: "working", role: "group", "aria-live": "polite" }, this.#slots),
      el("div", { class: "keys" }, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(key)),
      el(
        "div",
        { class: "row" },
        el(
          "p",
          { class: "hint" },
          _("Tap a wrong card to take it back. Change power cards first."),
        ),
        this.#cancel,
      ),
    );
  }

  get isOpen() {
    return Boolean(this.#hand);
  }

  show(view) {
    this.#view = view;
    const { game_id: game, round, phase, awaited, rules } = view;
    // While hands are being counted, the sheet would give a child the answers.
    const keeping = rules.real_cards && ["enter", "between", "over"].includes(phase);
    const rounds = keeping ? handsOf(view) : [];
    const cardsOf = (hand) => hand?.game === game && rounds[hand.round - 1]?.[hand.colour];
    if (!cardsOf(this.#chosen)) this.#chosen = null;
    const next = phase === "enter" && awaited.length ? { game, round, colour: awaited[0] } : null;
    const hand = this.#chosen ?? next;
    if (JSON.stringify(hand) !== JSON.stringify(this.#hand)) this.#cards = cardsOf(hand) || BLANK;
    this.#hand = hand;
    this.#pad.hidden = !hand;
    const begun = this.#cards.includes(null) && this.#cards.some((card) => card !== null);
    this.#pad.toggleAttribute("data-unsent", begun);
    this.#sheet.hidden = !keeping;
    if (hand) this.#drawPad(cardsOf(hand)[0] !== null);
    if (keeping) redraw(this.#sheet, [rounds, view.players, hand], () => this.#drawSheet(rounds));
  }

  #drawPad(mending) {
    const { round, colour } = this.#hand;
    const player = this.#view.players.find(({ id }) => id === colour);
    this.#heading.dataset.seat = colour;
    redraw(this.#heading, [player, mending && round], () => {
      const heading = mending ? _("Mend round {number} for {name}") : _("Tap the cards of {name}");
      return woven(heading, { number: String(round), name: nameTag(player) });
    });
    for (const [slot, card] of this.#cards.entries()) {
      const button = this.#slots[slot];
      button.ariaLabel =
        card === null
          ? _("Place {place}: no card yet", { place: slot + 1 })
          : _("Place {place}: take back the {card}", { place: slot + 1, card });
      button.ariaDisabled = card === null;
      redraw(button, card, () => face(card));
    }
    this.#cancel.hidden = !this.#chosen;
  }

  #drawSheet(rounds) {
    const { game_id: game, players, sheet } = this.#view;
    const cell = (round, { id: colour, name }) => {
      const cards = rounds[round - 1][colour];
      if (!cards) return el("td", {}, pgettext("beside a player", "out"));
      const blank = cards[0] === null;
      const hand = { name, number: round, cards: cards.join(" ") };
      const attributes = {
        "aria-label": blank
          ? _("Enter {name}'s hand of round {number}", hand)
          : _("Mend {name}'s hand of round {number}: {cards}", hand),
        "aria-pressed": String(this.#hand?.round === round && this.#hand.colour === colour),
        onclick: () => this.#choose({ game, round, colour }),
      };
      const open = blank ? "?" : el("small", {}, cards.join(" "));
      return el("td", {}, el("button", attributes, sheet[round - 1]?.totals[colour] ?? open));
    };
    const row = (heading, draw) =>
      el("tr", {}, el("th", { scope: "row" }, heading), players.map(draw));
    const column = ({ id, name }) =>
      el("th", { scope: "col", "data-seat": id }, art(id), el("bdi", {}, name));
    return el(
      "table",
      { "data-columns": players.length },
      el("caption", { class: "hint" }, _("Tap any hand to put it right.")),
      row(el("span", { class: "unseen" }, pgettext("of the card game", "Round")), column),
      row("=", ({ score }) => el("td", { class: "display" }, score)),
      rounds.map((_hands, index) => row(index + 1, (player) => cell(index + 1, player))).reverse(),
    );
  }

  #choose(hand) {
    this.#chosen = hand;
    this.#changed();
    if (hand) this.#pad.scrollIntoView({ block: "nearest" });
  }

  #put(slot, card) {
    this.#cards = this.#cards.map((old, at) => (at === slot ? card : old));
    this.show(this.#view);
  }

  #lift(slot) {
    this.#put(slot, null);
  }

  /** The hand goes with its round and its owner, so a late or repeated one can spoil no other. */
  async #add(card) {
    const [slot, hand] = [this.#cards.indexOf(null), this.#hand];
    if (slot < 0) return;
    this.#put(slot, card);
    const cards = this.#cards;
    if (cards.includes(null)) return;
    const sent = await this.#send({ do: "hand", round: hand.round, colour: hand.colour, cards });
    if (this.#cards !== cards) return;
    sent ? this.#choose(null) : this.#lift(slot);
  }
}
