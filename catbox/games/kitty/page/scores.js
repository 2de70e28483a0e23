// The scoreboard: each player with their score, and their last verdict with its reason.

import { art, classes, draw, el, nameText, unseen } from "/static/dom.js";
import { _, language, ngettext, pgettext } from "/static/language.js";
import { face, inThrow, isSolo, signed } from "./words.js";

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
  el("span", { class: classes({ points, won: won > 0, lost: won < 0 }) }, signed(won));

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
  waits && !winner && [art("bell"), unseen(_("waits for the bell"))],
  (little || bonus > 0) &&
    el(
      "span",
      { class: "label little" },
      pgettext("a young child", "little"),
      bonus > 0 && ` +${bonus}`,
    ),
];

function lives({ lives: left, seat }) {
  const label = {
    class: "lives",
    role: "img",
    "aria-label": ngettext("{n} life", "{n} lives", left),
  };
  return el(
    "span",
    label,
    [1, 2, 3].map((life) => art("mouse", life <= left && seat)),
  );
}

function row(view, player, you) {
  const { id, seat, name, bot, retired } = player;
  const [frozen, verdicts] = [view.phase === "call" && view.die === seat, verdictsOf(view, player)];
  const asked = view.asking?.about !== "solo" && view.asking?.player === id;
  const tags = [you && "you", bot && !isSolo(view) && "bot", retired && "out"].filter(Boolean);
  const why =
    verdicts.map((verdict) => reason(verdict, name)).join(" ") || (frozen && _("Stop still!"));
  return el(
    "li",
    {
      key: id,
      class: classes({ you, frozen, asked, out: retired, told: why }),
      "data-player": id,
      "data-seat": seat,
    },
    face(seat, isSolo(view)),
    el(
      "p",
      { class: "name display" },
      nameText(name),
      unseen(`, ${ANIMALS[seat]}`),
      tags.map((tag) => el("span", { class: `label tag-${tag}` }, TAGS[tag])),
      handicap(player),
      Number.isInteger(player.lives) && lives(player),
      player.winner && [art("crown"), unseen(_("winner"))],
    ),
    why && el("p", { class: "why" }, why),
    verdicts.length > 0 &&
      !isSolo(view) &&
      !asked &&
      points(verdicts.reduce((sum, each) => sum + each.points, 0)),
    el("span", { class: "score display" }, player.score),
  );
}

/** Rows keep their places, so that each player knows where to look. */
export function showScores(list, view, you = null) {
  const { players } = view;
  list.dataset.players = players.length;
  list.classList.toggle("crowded", players.length > 4);
  draw(
    list,
    players.map((player) => row(view, player, player.id === you)),
  );
}

function progress(view, waited) {
  if (view.practice) return pgettext("a game that does not count", "Practice");
  if (view.phase === "lobby") return _("Who's playing?");
  if (view.phase === "over") return _("Game over");
  if (view.level) return _("Level {level}", view);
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
  draw(node, art("clock"), el("span", {}, progress(scene.public, waited)));
  clearTimeout(ticking);
  if (scene.public.clock_running) ticking = setTimeout(() => showProgress(node, scene), 250);
}
