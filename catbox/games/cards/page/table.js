// The hands, the pile and the discards. It draws what it is given and knows no rule.

import { $, art, classes, draw, el, unseen } from "/static/dom.js";
import { _, listed, ngettext, pgettext } from "/static/language.js";
import { animate, lastMoved } from "./flights.js";
import { cardOf, face, icon, labelled, nameTag, SLOTS, title } from "./pictures.js";

export const NO_SECRETS = { lifted: {}, drawn: null, moves: [] };

/** Spots are named "pile", "drawn", "discards", or by player and slot, such as "red0".

`card` is undefined for an empty spot. Without `taps` the cards are only pictures. */
function spot(name, card, label, taps, { moved = false, seat = null } = {}) {
  const open = taps?.open.includes(name);
  const [chosen, hinted] = [name === taps?.chosen, taps?.hinted.includes(name)];
  const tappable = {
    onclick: () => taps.tap(name),
    "aria-disabled": String(!open),
    tabindex: open ? 0 : -1,
  };
  return el(
    taps ? "button" : "div",
    {
      class: classes({ spot, chosen, hinted, moved }),
      "data-spot": name,
      "data-card": card === undefined ? "none" : (card ?? "back"),
      "data-seat": seat,
      "aria-label": labelled(label, card === undefined ? pgettext("no card", "none") : title(card)),
      ...(taps ? tappable : { role: "img" }),
    },
    el("span", { class: "lying" }, card !== undefined && face(card)),
    hinted && icon("bulb"),
  );
}

function seat({ spread, phase, awaited, sum, news }, player, mine, taps) {
  const { id, name, out, winner, total } = player;
  const busy = sum
    ? sum.owner === id
    : phase === "play"
      ? spread.turn === id
      : awaited.includes(id);
  const badge = winner
    ? [art("crown"), unseen(pgettext("beside a player", "wins"))]
    : spread?.knocker === id && [icon("knock"), unseen(_("knocked"))];
  const card = (slot) =>
    spot(id + slot, mine.lifted[slot] ?? spread?.hands[id]?.[slot], cardOf(name, slot), taps, {
      moved: lastMoved(news).includes(id + slot),
    });
  const score = el("span", { class: "score" }, player.score);
  return el(
    "div",
    {
      key: id,
      class: classes({ seat, busy, out, winner }),
      "data-seat": id,
      role: "group",
      "aria-label": name,
    },
    el("div", { class: "tag display" }, nameTag(player), badge, unseen(_("Score")), score),
    el("div", { class: "hand" }, SLOTS.map(card)),
    total !== null && el("b", { class: "total display" }, `= ${total}`),
  );
}

function middle({ spread }, mine, taps) {
  const pile = ngettext("The pile of {n} card", "The pile of {n} cards", spread?.pile ?? 54);
  return el(
    "div",
    { class: "middle" },
    spot("pile", null, pile, taps),
    spot("drawn", spread?.holding ? mine.drawn : undefined, _("The drawn card"), taps, {
      seat: spread?.turn,
    }),
    spot("discards", spread?.top ?? undefined, _("The discards"), taps),
  );
}

function cheer({ players }) {
  const names = players.filter(({ winner }) => winner).map(({ name }) => name);
  const words =
    names.length > 2 ? _("A shared win!") : _("Well done, {names}!", { names: listed(names) });
  return el("p", { class: "party display" }, art("cat-glad"), el("bdi", {}, words));
}

let seen = null; // how much of which deal has been animated

function tellNews({ game_id: game, deal, told, news, spread }) {
  const since = seen?.game === game && seen.deal === deal ? seen.told : 0;
  if (seen && told > since) animate(news.slice(since - told), seen.top);
  seen = { game, deal, told, top: spread?.top };
}

/** `me` sits nearest, and `mine` is what they alone may see. `taps` has the spots that are `open`,
`chosen` and `hinted`, and the function to `tap` one. */
export function showTable(view, me = null, mine = NO_SECRETS, taps = null) {
  const [root, { players, rules, phase }] = [$("#table"), view];
  root.hidden = phase === "lobby";
  if (root.hidden) return;
  const [at, half] = [players.findIndex(({ id }) => id === me), Math.ceil(players.length / 2)];
  const far = at < 0 ? players.slice(0, half) : [...players.slice(at + 1), ...players.slice(0, at)];
  const near = at < 0 ? players.slice(half).reverse() : [players[at]];
  const side = (where, sitters) =>
    el(
      "div",
      { class: `side ${where}` },
      sitters.map((each) => seat(view, each, each.id === me ? mine : NO_SECRETS, taps)),
    );
  root.dataset.players = players.length;
  root.classList.toggle("square", rules.two_by_two);
  draw(
    root,
    side("far", far),
    phase === "over" ? cheer(view) : !rules.real_cards && middle(view, mine, taps),
    side(at < 0 ? "far" : "near", near),
  );
  tellNews(view);
}
