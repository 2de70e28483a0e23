// One pad and one key for each person. They stay with the person when the seats change.

import { art, button, classes, el, memory, nameText, unseen } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { peopleOf } from "./hands.js";
import { verdictsOf } from "./scores.js";
import { face } from "./words.js";

// Spread across the keyboard, left to right, for two to seven hands.
const KEYS = ["", "", "AL", "ABL", "QCMP", "QXGMP", "QZVUMP", "QZRVUMP"];
const ROTATING = ["classic", "timed"]; // the formats after which everybody moves one seat round

const ROLES = {
  cat: _("You are the Cat"),
  red: _("You are the red mouse"),
  yellow: _("You are the yellow mouse"),
  green: _("You are the green mouse"),
  blue: _("You are the blue mouse"),
  purple: _("You are the purple mouse"),
  white: _("You are the white mouse"),
};

/** Each person's key, by their id: a letter, or the space bar for someone on their own. */
export function keysFor(ids) {
  return Object.fromEntries(ids.map((id, place) => [id, KEYS[ids.length][place] ?? "Space"]));
}

/** The letter on the key, or, where that is not a Latin one, the letter that QWERTY has there. */
export function keyOf({ key, code }) {
  if (code === "Space") return code;
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : code?.replace("Key", "");
}

/** The keys of the game in view. A player's id is the seat that they began it in, so the browser
remembers who had which key in the game before. */
export function keysOf(view) {
  const people = peopleOf(view).map(({ id }) => id);
  let { game, order, next, over } = memory.get("keys") ?? {};
  if (game !== view.game_id) [order, over] = [over && next, false];
  if (String([...(order || [])].sort()) !== String([...people].sort())) order = people;
  over ||= view.phase === "over";
  if (!over || !next) {
    const ids = view.players.map(({ id }) => id);
    const step = ROTATING.includes(view.rules.format) ? 1 : 0;
    next = order.map((id) => ids.at(ids.indexOf(id) - step));
  }
  if (view.game_id) memory.set("keys", { game: view.game_id, order, next, over });
  return keysFor(order);
}

/** For a new table, whose keys are the ones that its seats showed. */
export const forgetKeys = () => memory.set("keys", {});

/** It stands through the chant, so a bare "Run!" would lure a new player into a false start. */
function job(view, player, alone) {
  if (player.retired) return pgettext("no longer in the game", "Out");
  if (view.phase !== "call") return _("Wait…");
  if (view.die === player.seat) return _("Freeze!");
  if (player.waits) return [`${_("One")} +`, art("bell"), unseen(_("bell"))];
  if (!alone) return _("On One!");
  return player.seat === "cat" ? _("Slam on One!") : _("Run on One!");
}

/** `press` is given a player's id and the time stamp of the touch. */
export function pads(view, keys, press) {
  const alone = Object.keys(keys).length === 1;
  return Object.entries(keys).map(([id, key]) => {
    const player = view.players.find((each) => each.id === id);
    const { seat } = player;
    const told = view.phase === "verdict" && verdictsOf(view, player).at(-1)?.sentence;
    const who = el("span", { class: "who" }, alone ? told || ROLES[seat] : nameText(player.name));
    const label = [
      seat === "cat" ? art("bowl") : face(seat),
      el("span", { class: "job" }, who, el("span", { class: "display" }, job(view, player, alone))),
      el("kbd", {}, key === "Space" ? pgettext("the space bar", "Space") : key),
    ];
    // A screen reader or a switch clicks with no pointer.
    return button(label, (event) => event.detail === 0 && press(id, event.timeStamp), {
      class: classes({ frozen: view.phase === "call" && view.die === seat }),
      "data-player": id,
      "data-seat": seat,
      "data-unguarded": true,
      onpointerdown: (event) => press(id, event.timeStamp),
    });
  });
}
