// The hands, the pile and the discards. It draws what it is given and knows no rule.

import { art, el, redraw, write } from "/static/dom.js";
import { _, listed, ngettext, pgettext } from "/static/language.js";
import { animate } from "./flights.js";
import { cardOf, face, icon, labelled, nameTag, SLOTS, title } from "./pictures.js";

const NOTHING = { lifted: {}, drawn: null };

/** Spots are named "pile", "drawn", "discards", or by player and slot, such as "red0". */
export class Table {
  #root;
  #onTap;
  #spots = {};
  #seats = {};
  #seen = null;
  #party = el("p", { class: "party display" });

  /** Without `onTap` the cards are only pictures. */
  constructor(root, onTap) {
    this.#root = root;
    this.#onTap = onTap;
  }

  /** `me` sits nearest, and `mine` is what they alone may see. */
  show(view, me = null, mine = NOTHING) {
    const { spread, rules } = view;
    this.#root.hidden = view.phase === "lobby";
    if (this.#root.hidden) return;
    const ids = view.players.map(({ id }) => id);
    redraw(this.#root, [ids, me, rules.real_cards], () => this.#build(ids, me, rules.real_cards));
    this.#root.dataset.players = ids.length;
    this.#root.classList.toggle("square", rules.two_by_two);
    for (const player of view.players)
      this.#showSeat(player, view, player.id === me ? mine : NOTHING);
    if (!rules.real_cards) this.#showMiddle(spread, mine);
    redraw(
      this.#party,
      view.players.filter(({ winner }) => winner).map(({ name }) => name),
      (names) => [
        art("cat-glad"),
        el(
          "bdi",
          {},
          names.length > 2
            ? _("A shared win!")
            : _("Well done, {names}!", { names: listed(names) }),
        ),
      ],
    );
    this.#tellNews(view);
  }

  /** Mark the spots that can be tapped, the one that was, and those that a hint points to. */
  offer(open, chosen, hinted) {
    for (const [name, spot] of Object.entries(this.#spots)) {
      spot.setAttribute("aria-disabled", !open.includes(name));
      spot.tabIndex = open.includes(name) ? 0 : -1;
      spot.classList.toggle("chosen", name === chosen);
      spot.classList.toggle("hinted", hinted.includes(name));
    }
  }

  #build(ids, me, real) {
    this.#spots = {};
    const at = ids.indexOf(me);
    const half = Math.ceil(ids.length / 2);
    const far = at < 0 ? ids.slice(0, half) : [...ids.slice(at + 1), ...ids.slice(0, at)];
    const near = at < 0 ? ids.slice(half).reverse() : [me];
    return [
      el(
        "div",
        { class: "side far" },
        far.map((id) => this.#seat(id)),
      ),
      !real &&
        el(
          "div",
          { class: "middle" },
          ["pile", "drawn", "discards"].map((name) => this.#spot(name)),
        ),
      this.#party,
      el(
        "div",
        { class: `side ${at < 0 ? "far" : "near"}` },
        near.map((id) => this.#seat(id)),
      ),
    ];
  }

  #seat(id) {
    this.#seats[id] = el(
      "div",
      { class: "seat", "data-seat": id, role: "group" },
      el("div", { class: "tag display" }),
      el(
        "div",
        { class: "hand" },
        SLOTS.map((slot) => this.#spot(id + slot)),
      ),
      el("b", { class: "total display" }),
    );
    return this.#seats[id];
  }

  #spot(name) {
    const tappable = this.#onTap && { onclick: () => this.#onTap(name) };
    this.#spots[name] = el(
      tappable ? "button" : "div",
      { class: "spot", "data-spot": name, ...(tappable || { role: "img" }) },
      el("span", { class: "lying" }),
      tappable && icon("bulb"),
    );
    return this.#spots[name];
  }

  /** `card` is undefined for an empty spot. */
  #lay(name, card, label) {
    const spot = this.#spots[name];
    spot.dataset.card = card === undefined ? "none" : (card ?? "back");
    spot.setAttribute(
      "aria-label",
      labelled(label, card === undefined ? pgettext("no card", "none") : title(card)),
    );
    redraw(spot.firstChild, spot.dataset.card, () => card !== undefined && face(card));
  }

  #showSeat(player, { spread, phase, awaited, sum }, mine) {
    const seat = this.#seats[player.id];
    const knocked = spread?.knocker === player.id;
    const busy = sum
      ? sum.owner === player.id
      : phase === "play"
        ? spread.turn === player.id
        : awaited.includes(player.id);
    seat.setAttribute("aria-label", player.name);
    seat.classList.toggle("busy", busy);
    seat.classList.toggle("out", player.out);
    seat.classList.toggle("winner", player.winner);
    redraw(seat.firstChild, [player, knocked], () => [
      nameTag(player),
      player.winner ? art("crown") : knocked && icon("knock"),
      el(
        "span",
        { class: "unseen" },
        player.winner ? pgettext("beside a player", "wins") : knocked && _("knocked"),
      ),
      el("span", { class: "unseen" }, _("Score")),
      el("span", { class: "score" }, player.score),
    ]);
    write(seat.lastChild, player.total === null ? "" : `= ${player.total}`);
    for (const slot of SLOTS) {
      this.#lay(
        player.id + slot,
        mine.lifted[slot] ?? spread?.hands[player.id]?.[slot],
        cardOf(player.name, slot),
      );
    }
  }

  #showMiddle(spread, mine) {
    this.#lay(
      "pile",
      null,
      ngettext("The pile of {n} card", "The pile of {n} cards", spread?.pile ?? 54),
    );
    this.#lay("drawn", spread?.holding ? mine.drawn : undefined, _("The drawn card"));
    this.#lay("discards", spread?.top ?? undefined, _("The discards"));
    this.#spots.drawn.dataset.seat = spread?.turn ?? "";
  }

  #tellNews({ game_id: game, deal, told, news, spread }) {
    const seen = this.#seen;
    const since = seen?.game === game && seen.deal === deal ? seen.told : 0;
    this.#seen = { game, deal, told, top: spread?.top };
    if (seen && told > since) animate(news.slice(since - told), this.#spots, seen.top);
  }
}
