// With real cards: tap in each hand as it is turned up.

import { art, el, redraw } from "/static/dom.js";
import { face, nameTag, title } from "./pictures.js";

export class Keeper {
  #node;
  #send;
  #view;
  #cards = [];
  #whose = null;
  #heading = el("h2");
  #row = el("div", { class: "working", role: "status" });

  constructor(node, send) {
    this.#node = node;
    this.#send = send;
    const keys = Array.from({ length: 10 }, (_, card) =>
      el(
        "button",
        { class: "key", "aria-label": title(card), onclick: () => this.#add(card) },
        face(card),
      ),
    );
    node.append(
      this.#heading,
      this.#row,
      el("div", { class: "keys" }, keys),
      el(
        "div",
        { class: "row" },
        el("button", { onclick: () => this.#takeBack() }, art("undo"), "Undo"),
        el("p", { class: "hint" }, "Change any power card first."),
      ),
    );
  }

  show(view) {
    this.#view = view;
    const whose = view.phase === "enter" ? (view.awaited[0] ?? null) : null;
    if (whose !== this.#whose) this.#cards = [];
    this.#whose = whose;
    this.#node.hidden = !whose;
    if (whose) this.#draw();
  }

  #draw() {
    const player = this.#view.players.find(({ id }) => id === this.#whose);
    this.#heading.dataset.seat = player.id;
    redraw(this.#heading, player, () => ["Tap the cards of ", nameTag(player)]);
    redraw(this.#row, this.#cards, (cards) =>
      [0, 1, 2, 3].map((slot) =>
        el("span", { role: "img", "aria-label": title(cards[slot] ?? null) }, face(cards[slot])),
      ),
    );
  }

  async #add(card) {
    if (this.#cards.length === 4) return;
    this.#cards = [...this.#cards, card];
    this.#draw();
    if (this.#cards.length < 4) return;
    const sent = await this.#send({ do: "hand", colour: this.#whose, cards: this.#cards });
    if (!sent && this.#cards.length) this.#takeBack();
  }

  #takeBack() {
    if (!this.#cards.length) return this.#send({ do: "undo" });
    this.#cards = this.#cards.slice(0, -1);
    this.#draw();
  }
}
