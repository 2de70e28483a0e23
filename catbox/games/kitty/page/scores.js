// The scoreboard: each player with their score, and their last verdict with its reason.

import { art, el, redraw } from "/static/dom.js";
import { _, language, pgettext } from "/static/language.js";
import { face, inThrow, signed } from "./words.js";

const ANIMALS = {
  cat: _("the Cat"),
  red: _("red mouse"),
  yellow: _("yellow mouse"),
  green: _("green mouse"),
  blue: _("blue mouse"),
  purple: _("purple mouse"),
  white: _("white mouse"),
};
const TAGS = {
  you: pgettext("beside your own name", "you"),
  bot: _("bot"),
  out: pgettext("no longer in the game", "out"),
};

export const points = (won) =>
  el("span", { class: `points ${won > 0 ? "won" : won < 0 ? "lost" : ""}` }, signed(won));

/** The faults of the throw under way, or else the verdicts of the last one. */
export function verdictsOf(view, player) {
  const all = inThrow(view)
    ? view.faults
    : view.last && !view.last.undone
      ? view.last.verdicts
      : [];
  // Once the Cat has changed, "Missed." would stand beside a mouse.
  const own = ({ player_id: id, seat }) => id === player.id && seat === player.seat;
  return view.phase === "over" ? [] : all.filter(own);
}

/** Beneath a name, "Red got away." need only say "Got away." Other grammars may need the name. */
function reason({ sentence }, name) {
  const who = [name, "The Cat"].find((each) => sentence.startsWith(`${each} `));
  if (!who || language !== "en") return sentence;
  return sentence.slice(who.length + 1).replace(/^./, (first) => first.toUpperCase());
}

/** What evens the game: who waits for the bell, and a little one's bonus. */
const handicap = ({ little, waits, bonus, winner }) => [
  waits && !winner && [art("bell"), el("span", { class: "unseen" }, _("waits for the bell"))],
  (little || bonus > 0) &&
    el(
      "span",
      { class: "label little" },
      pgettext("a young child", "little"),
      bonus > 0 && ` +${bonus}`,
    ),
];

function row({ player, verdicts, you, frozen }) {
  const won = verdicts.reduce((sum, verdict) => sum + verdict.points, 0);
  const tags = [you && "you", player.bot && "bot", player.retired && "out"].filter(Boolean);
  const why =
    verdicts.map((verdict) => reason(verdict, player.name)).join(" ") ||
    (frozen && _("Stop still!"));
  return [
    face(player.seat),
    el(
      "p",
      { class: "name" },
      el("bdi", { class: "display" }, player.name),
      el("span", { class: "unseen" }, `, ${ANIMALS[player.seat]}`),
      tags.map((tag) => el("span", { class: `label ${tag}` }, TAGS[tag])),
      handicap(player),
      player.winner && [art("crown"), el("span", { class: "unseen" }, _("winner"))],
    ),
    why && el("p", { class: "why" }, why),
    verdicts.length > 0 && points(won),
    el("span", { class: "score display" }, String(player.score)),
  ];
}

/** Rows keep their places, so that each player knows where to look. */
export function showScores(list, view, you = null) {
  redraw(
    list,
    view.players.map((player) => player.id),
    (ids) => ids.map((id) => el("li", { "data-player": id })),
  );
  list.dataset.players = view.players.length;
  view.players.forEach((player, place) => {
    const frozen = view.phase === "call" && view.die === player.seat;
    const node = list.children[place];
    Object.assign(node.dataset, { seat: player.seat, frozen, out: player.retired });
    redraw(
      node,
      { player, frozen, you: player.id === you, verdicts: verdictsOf(view, player) },
      row,
    );
  });
}

function progress(view, waited) {
  if (view.practice) return pgettext("a game that does not count", "Practice");
  if (view.phase === "lobby") return _("Who's playing?");
  if (view.phase === "over") return _("Game over");
  if (view.seconds_left !== null) {
    const left = Math.ceil(Math.max(0, view.seconds_left - (view.clock_running ? waited : 0)));
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    return _("{time} left", { time });
  }
  if (!view.throw) return _("Get ready");
  const values = { number: view.throw, total: view.throws };
  return view.throws ? _("Throw {number} of {total}", values) : _("Throw {number}", values);
}

let ticking;

/** Which throw it is, or the time left, which counts down between scenes. */
export function showProgress(node, scene) {
  const waited = (scene.age_ms + performance.now() - scene.received) / 1000;
  redraw(node, progress(scene.public, waited), (text) => [art("clock"), el("span", {}, text)]);
  clearTimeout(ticking);
  if (scene.public.clock_running) ticking = setTimeout(() => showProgress(node, scene), 250);
}
