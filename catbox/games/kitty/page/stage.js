// The game as a picture, for the TV and the virtual mat alike.

import { $, art, classes, draw, el, unseen } from "/static/dom.js";
import { shrinkToFit } from "/static/fit.js";
import { _, listed, ngettext, pgettext } from "/static/language.js";
import { matPicture } from "./mat.js";
import { photoFinish, playFrames, REPLAY_MS } from "./photo.js";
import { showProgress, showScores } from "./scores.js";
import { COLOURS, caption, face, isSolo, SEAT_NAMES, shout, withNames } from "./words.js";

const RESULT_SHOWN_MS = 4500;

function mood(view) {
  if (isSolo(view)) return "cat-clockwork";
  if (view.phase === "call") return "cat-sly";
  const cats = view.last?.verdicts.find((verdict) => verdict.seat === "cat");
  if (view.phase !== "verdict" || !cats || view.last.undone) return "cat";
  return cats.verdict === "trapped" ? "cat-glad" : "cat-sad";
}

function die({ phase, die: colour }) {
  const rolling = phase === "roll";
  const name = rolling ? pgettext("the die", "Rolling") : colour && SEAT_NAMES[colour];
  const cube = { key: name, class: classes({ cube: true, rolling }), "data-seat": colour };
  return (
    name &&
    el(
      "div",
      { id: "die" },
      el("span", cube, art(rolling ? "paw" : colour)),
      el("span", { class: "display" }, unseen(_("Die:"), " "), name),
    )
  );
}

function caller(view, call) {
  const number = call && shout(call);
  const choosing = view.picking && _("The Cat is choosing a number…");
  const words = el(
    "p",
    { id: "prompt", class: "display" },
    number || choosing || caption(view) || "…",
  );
  return [
    el("div", { class: "cat" }, art(mood(view))),
    el("div", { class: classes({ bubble: true, shout: number }) }, words),
    die(view),
    el("p", { class: "unseen", "aria-live": "assertive" }, number),
    el("p", { class: "unseen", "aria-live": "polite" }, choosing || view.prompt),
  ];
}

function confetti(_item, index) {
  const style = {
    "--across": ((index * 0.7549) % 1) * 0.95,
    "--down": (index * index * 0.618) % 1,
  };
  return el("span", { style }, art(COLOURS[index % 6], COLOURS[index % 6]));
}

function whoWon(winners, you) {
  const names = winners.map(({ name }) => name);
  if (winners.length > 1) return _("{names} win!", { names: listed(names) });
  return winners[0].id === you ? _("You win!") : _("{name} wins!", { name: names[0] });
}

function podium(view, you) {
  const [{ players, feats }, solo] = [view, isSolo(view)];
  // Whether or not they beat the clockwork Cat, the best of the mice are cheered.
  const mice = players.filter(({ seat }) => seat !== "cat");
  const best = Math.max(...mice.map(({ score }) => score));
  const winners = solo
    ? mice.filter(({ score }) => score === best)
    : players.filter(({ winner }) => winner);
  if (!winners.length || (solo && view.phase !== "over")) return null;
  const { score } = winners[0];
  const crowned = (player) => el("div", {}, player.winner && art("crown"), face(player.seat));
  return el(
    "div",
    { class: "card podium", style: { "--winners": winners.length } },
    el("div", { class: "confetti" }, Array.from({ length: 30 }, confetti)),
    el("div", { class: "winners" }, winners.map(crowned)),
    el(
      "h2",
      {},
      solo
        ? _("Well done, {names}!", { names: listed(winners.map(({ name }) => name)) })
        : whoWon(winners, you),
    ),
    el(
      "p",
      { class: "display" },
      solo ? _("Level {level}", { level: score }) : ngettext("{n} point", "{n} points", score),
    ),
    feats.map(({ text }) => el("p", { class: "feat display" }, text)),
  );
}

let replay = { key: null, stop() {} };

/** A close throw fills the mat's place. If play goes on first, its result stays up in a strip. */
function showReplay({ phase, last, players, game_id: game }) {
  const key =
    last?.photo_finish && !last.undone && phase !== "lobby" ? `${game}/${last.number}` : null;
  $("#arena").classList.toggle("moved-on", ["roll", "call", "ask", "over"].includes(phase));
  if (key === replay.key) return;
  replay.stop();
  if (phase !== "verdict" || !key) return;
  const thrown = withNames(last, players);
  const stopFrames = playFrames((played) =>
    draw($("#replay"), el("div", { class: "card" }, photoFinish(thrown, played))),
  );
  function stop() {
    stopFrames();
    clearTimeout(ending);
    draw($("#replay"));
  }
  const ending = setTimeout(stop, REPLAY_MS + RESULT_SHOWN_MS);
  replay = { key, stop };
}

/** A mat knows its own `levels`, `call` and `bell` before the box does. `you` is a lone player. */
export function showStage(scene, { levels = {}, call = null, bell = false, you = null } = {}) {
  const view = scene.public;
  call ??= view.call;
  // The clockwork Cat's bowl lands where the bell would ring.
  const rung = bell && call !== null;
  const pounced = view.pounced || (rung && isSolo(view));
  const sensed = Object.entries(view.sensors).map(([name, { on }]) => [name, on]);
  levels = { ...Object.fromEntries(sensed), ...levels, ...(pounced && { bowl: true }) };
  document.body.dataset.phase = view.phase;
  $("#arena").classList.toggle("pounced", pounced);
  draw($("#mat"), matPicture({ levels, states: view.slots, call, bell: rung && !pounced }));
  draw($("#caller"), caller(view, call));
  draw($("#podium"), podium(view, you));
  showScores($("#scores"), view, you);
  showProgress($("#progress"), scene);
  showReplay(view);
  for (const node of document.querySelectorAll("#prompt, #scores, .podium")) shrinkToFit(node);
}
