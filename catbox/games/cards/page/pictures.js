// The cards and the little pictures of deck.svg, and the words for them.

import { art, el, svg } from "/static/dom.js";

export const COLOURS = ["red", "yellow", "green", "blue", "purple", "white"];
export const PLACES = ["first", "second", "third", "fourth"];
const POWERS = { peek: "Peek", swap: "Swap", draw2: "Draw 2" };

const picture = (id, viewBox, kind) =>
  svg(
    "svg",
    { class: `inked ${kind}`, viewBox, "aria-hidden": "true" },
    svg("use", { href: `/cards/deck.svg#${id}` }),
  );

/** A card; null is one that lies face down. */
export const face = (card) => picture(`card-${card ?? "back"}`, "0 0 100 140", "face");
export const parade = () => Array.from({ length: 10 }, (_, number) => face(number));
export const icon = (name) => picture(name, "0 0 24 24", "art");

export const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const title = (card) =>
  card === null ? "face down" : (POWERS[card] ?? `${card}, a ${card < 5 ? "cat" : "rat"}`);

/** A player's shape and name. */
export const nameTag = ({ id, name, seat }) =>
  el("span", { class: "who" }, art(id), el("bdi", {}, name), seat.bot && icon("robot"));

/** Null for a bot, or for someone who goes by their colour. */
export const nameOf = ({ id, name }) => (name === capital(id) ? null : name);
