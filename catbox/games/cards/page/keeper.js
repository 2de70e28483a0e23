// With real cards: tap in each hand as it is turned up, and tap any on the sheet to put it right.

import { $, art, button, el, hint, memory, nameText, section, unseen } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { face, nameTag, title, woven } from "./pictures.js";

const BLANK = [null, null, null, null];

/** Each round's hands, oldest first. The last may still have blanks. */
function roundsOf({ sheet, phase, spread }) {
  const scored = sheet.map(({ hands }) => hands);
  return phase === "enter" ? [...scored, spread.hands] : scored;
}

const same = (one, other) => ["game", "round", "colour"].every((key) => one?.[key] === other[key]);

/** A hand is {game, round, colour}. It is sent with all three, so a late one spoils no other. */
export class Keeper {
  #box;
  #changed;
  #draft = memory.get("hand"); // the hand that is being typed or mended here, with its `cards`
  #sending = new Set(); // hands on their way to the box; the keypad has moved on to the next

  constructor(box, changed) {
    [this.#box, this.#changed] = [box, changed];
  }

  /** Returns whether the keypad is open. */
  show() {
    const view = this.#box.scene.public;
    // While hands are being counted, the sheet would give a child the answers.
    const keeping = view.rules.real_cards && ["enter", "between", "over"].includes(view.phase);
    const hand = keeping && this.#hand;
    section($("#keeper"), hand && this.#keypad(hand));
    section($("#sheet"), keeping && this.#sheet(hand));
    return Boolean(hand);
  }

  #held({ game, round, colour }) {
    const view = this.#box.scene.public;
    return game === view.game_id && roundsOf(view)[round - 1]?.[colour];
  }

  /** The draft, unless another screen has entered that hand, or else the next that is due. */
  get #hand() {
    const { game_id: game, round, phase, awaited } = this.#box.scene.public;
    const due = (phase === "enter" ? awaited : [])
      .map((colour) => ({ game, round, colour, cards: BLANK }))
      .filter((hand) => ![...this.#sending].some((sent) => same(sent, hand)));
    const draft = this.#draft;
    const stands = draft?.chosen ? this.#held(draft) : due.some((hand) => same(draft, hand));
    return stands ? draft : due[0];
  }

  /** Every tap on a key counts, since a hand may well have two nines in a row. */
  #keypad(hand) {
    const player = this.#box.scene.public.players.find(({ id }) => id === hand.colour);
    const heading =
      this.#held(hand)[0] === null
        ? _("Tap the cards of {name}")
        : _("Mend round {number} for {name}");
    const place = (card, slot) => {
      const values = { place: slot + 1, card };
      const label =
        card === null
          ? _("Place {place}: no card yet", values)
          : _("Place {place}: take back the {card}", values);
      const attributes = {
        class: "key",
        "aria-label": label,
        "aria-disabled": String(card === null),
      };
      return button(face(card), () => this.#put(this.#hand, slot, null), attributes);
    };
    const key = (_item, card) =>
      button(face(card), () => this.#add(card), { class: "key", "aria-label": title(card) });
    return [
      el(
        "h2",
        { "data-seat": hand.colour },
        woven(heading, { number: hand.round, name: nameTag(player) }),
      ),
      el("div", { class: "working", role: "group", "aria-live": "polite" }, hand.cards.map(place)),
      el("div", { class: "keys", "data-unguarded": true }, Array.from({ length: 10 }, key)),
      el(
        "div",
        { class: "row" },
        hint(_("Tap a wrong card to take it back. Change power cards first.")),
        hand.chosen && button(_("Cancel"), () => this.#keep(null)),
      ),
    ];
  }

  #sheet(open) {
    const view = this.#box.scene.public;
    const { game_id: game, players, sheet } = view;
    const cell = (round, { id: colour, name }) => {
      const cards = this.#held({ game, round, colour });
      if (!cards) return el("td", {}, pgettext("beside a player", "out"));
      const [hand, blank] = [{ game, round, colour, cards, chosen: true }, cards[0] === null];
      const values = { name, number: round, cards: cards.join(" ") };
      const label = blank
        ? _("Enter {name}'s hand of round {number}", values)
        : _("Mend {name}'s hand of round {number}: {cards}", values);
      const shown =
        sheet[round - 1]?.totals[colour] ?? (blank ? "?" : el("small", {}, values.cards));
      const choose = () => {
        this.#keep(hand);
        $("#keeper").scrollIntoView({ block: "nearest" });
      };
      return el(
        "td",
        {},
        button(shown, choose, { "aria-label": label, "aria-pressed": String(same(open, hand)) }),
      );
    };
    const row = (key, heading, build) =>
      el("tr", { key }, el("th", { scope: "row" }, heading), players.map(build));
    const column = ({ id, name }) =>
      el("th", { scope: "col", "data-seat": id }, art(id), nameText(name));
    const rounds = roundsOf(view).map((_hands, index) => index + 1);
    return el(
      "table",
      { "data-columns": players.length },
      el("caption", { class: "hint" }, _("Tap any hand to put it right.")),
      row("who", unseen(pgettext("of the card game", "Round")), column),
      row("sum", "=", ({ score }) => el("td", { class: "display" }, score)),
      rounds.reverse().map((round) => row(round, round, (player) => cell(round, player))),
    );
  }

  #keep(draft) {
    this.#draft = draft;
    memory.set("hand", draft);
    this.#changed();
  }

  #put(hand, slot, card) {
    this.#keep({ ...hand, cards: hand.cards.map((old, at) => (at === slot ? card : old)) });
  }

  async #add(card) {
    const hand = this.#hand;
    const slot = hand?.cards.indexOf(null) ?? -1;
    if (slot < 0) return;
    const cards = hand.cards.map((old, at) => (at === slot ? card : old));
    if (cards.includes(null)) return this.#put(hand, slot, card);
    this.#sending.add(hand);
    this.#keep(null);
    const { round, colour } = hand;
    if (await this.#box.command("cards", { do: "hand", round, colour, cards }))
      await this.#box.soon("scene", () => this.#held(hand)?.[0] !== null);
    else this.#draft ??= hand;
    this.#sending.delete(hand);
    this.#keep(this.#draft);
  }
}
