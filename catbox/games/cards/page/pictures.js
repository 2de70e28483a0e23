// The cards and the little pictures of deck.svg, and the words for them.

import { art, el, nameText, svg, symbolsOf } from "/static/dom.js";
import { _ } from "/static/language.js";

export const COLOUR_NAMES = {
  red: _("red"),
  yellow: _("yellow"),
  green: _("green"),
  blue: _("blue"),
  purple: _("purple"),
  white: _("white"),
};
export const COLOURS = Object.keys(COLOUR_NAMES);
export const SLOTS = [0, 1, 2, 3];
const POWERS = { peek: _("Peek"), swap: _("Swap"), draw2: _("Draw 2") };

const symbol = symbolsOf("/cards/deck.svg", "deck");

const picture = (id, viewBox, kind, ...more) =>
  svg(
    "svg",
    { class: `inked ${kind}`, viewBox, "aria-hidden": "true" },
    svg("use", { href: symbol(id) }),
    more,
  );

/** A long name is written smaller, to fit the card. A Chinese character is two letters wide. */
function caption(name) {
  const letters = name.replace(/\p{Script=Han}/gu, "xx").length;
  return svg("text", { x: 50, y: 130, "font-size": Math.min(20, 150 / letters) }, name);
}

/** A card; null is one that lies face down. */
export const face = (card) =>
  picture(`card-${card ?? "back"}`, "0 0 100 140", "face", card in POWERS && caption(POWERS[card]));
export const parade = () => Array.from({ length: 10 }, (_blank, number) => face(number));
export const icon = (name) => picture(name, "0 0 24 24", "art");

export function title(card) {
  if (card === null) return _("face down");
  return (
    POWERS[card] ??
    (card < 5 ? _("{number}, a cat", { number: card }) : _("{number}, a rat", { number: card }))
  );
}

export const yourCard = (slot) =>
  [_("Your first card"), _("Your second card"), _("Your third card"), _("Your fourth card")][slot];
export const cardOf = (name, slot) =>
  [
    _("{name}'s first card", { name }),
    _("{name}'s second card", { name }),
    _("{name}'s third card", { name }),
    _("{name}'s fourth card", { name }),
  ][slot];
export const labelled = (label, value) => _("{label}: {value}", { label, value });

/** A sentence whose {gaps} are filled with elements. */
export const woven = (sentence, nodes) =>
  sentence.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? nodes[part] : part));

/** A player's shape and name. */
export const nameTag = ({ id, name, seat }) =>
  el("span", { class: "who" }, art(id), nameText(name), seat.bot && icon("robot"));
