// The game as a picture, for the TV and the virtual mat alike.

import { stayAwake } from "/static/awake.js";
import { $, art, el, redraw, shrinkToFit, write } from "/static/dom.js";
import { _, listed, ngettext, pgettext } from "/static/language.js";
import { MatPicture } from "./mat.js";
import { photoFinish, REPLAY_MS } from "./photo.js";
import { showProgress, showScores } from "./scores.js";
import { COLOURS, caption, face, SEAT_NAMES, shout, withNames } from "./words.js";

const REPLAY_SHOWN_MS = REPLAY_MS + 4500;

function mood(view) {
  if (view.phase === "call") return "cat-sly";
  const cats = view.last?.verdicts.find((verdict) => verdict.seat === "cat");
  if (view.phase !== "verdict" || !cats || view.last.undone) return "cat";
  return cats.points > 0 ? "cat-glad" : "cat-sad";
}

function die({ rolling, colour }) {
  const name = rolling ? pgettext("the die", "Rolling") : colour && SEAT_NAMES[colour];
  return (
    name && [
      el(
        "span",
        { class: `cube ${rolling ? "rolling" : ""}`, "data-seat": colour },
        art(rolling ? "paw" : colour),
      ),
      el("span", { class: "display" }, el("span", { class: "unseen" }, _("Die:"), " "), name),
    ]
  );
}

function confetti(_item, index) {
  const piece = art(COLOURS[index % 6], COLOURS[index % 6]);
  piece.style.setProperty("--across", ((index * 0.7549) % 1) * 0.95);
  piece.style.setProperty("--down", (index * index * 0.618) % 1);
  return piece;
}

function whoWon(winners, you) {
  const names = winners.map(({ name }) => name);
  if (winners.length > 1) return _("{names} win!", { names: listed(names) });
  return winners[0].id === you ? _("You win!") : _("{name} wins!", { name: names[0] });
}

export function podium({ winners, you }) {
  if (!winners.length) return null;
  const words = whoWon(winners, you);
  const node = el(
    "div",
    { class: "card podium" },
    el("div", { class: "confetti" }, Array.from({ length: 30 }, confetti)),
    el(
      "div",
      { class: "winners" },
      winners.map((player) => el("div", {}, art("crown"), face(player.seat))),
    ),
    el("h2", {}, words),
    el("p", { class: "display" }, ngettext("{n} point", "{n} points", winners[0].score)),
  );
  node.style.setProperty("--winners", winners.length);
  node.style.setProperty("--lines", Math.sqrt(words.length).toFixed(1));
  return node;
}

export class Stage {
  picture = new MatPicture();
  #cat = el("div", { class: "cat" });
  #words = el("p", { id: "prompt", class: "display" });
  #called = el("p", { class: "unseen", "aria-live": "assertive" });
  #told = el("p", { class: "unseen", "aria-live": "polite" });
  #die = el("div", { id: "die" });
  #replay = el("div", { id: "replay", class: "cover" });
  #podium = el("div", { id: "podium", class: "cover" });
  #replayed;
  #replayEnds;

  constructor() {
    stayAwake();
    $("#arena").prepend(this.picture.node, this.#replay, this.#podium);
    $("#caller").append(
      this.#cat,
      el("div", { class: "bubble" }, this.#words),
      this.#die,
      this.#called,
      this.#told,
    );
  }

  /** A mat knows its own `levels`, `call` and `bell` before the box does.

  `you` is a lone player's id. */
  show(scene, { levels = {}, call = null, bell = false, you = null } = {}) {
    const view = scene.public;
    const sensed = Object.entries(view.sensors).map(([name, { on }]) => [name, on]);
    call ??= view.call;
    document.body.dataset.phase = view.phase;
    this.picture.show({
      levels: { ...Object.fromEntries(sensed), ...levels },
      states: view.slots,
      call,
      bell: bell && call !== null,
    });
    this.#speak(view, call);
    redraw(this.#cat, mood(view), art);
    redraw(this.#die, { rolling: view.phase === "roll", colour: view.die }, die);
    redraw(this.#podium, { winners: view.players.filter((player) => player.winner), you }, podium);
    showScores($("#scores"), view, you);
    shrinkToFit($("#scores"));
    showProgress($("#progress"), scene);
    this.#offerReplay(view);
  }

  #speak(view, call) {
    const number = call ? shout(call) : "";
    const choosing = view.picking && _("The Cat is choosing a number…");
    write(this.#words, number || choosing || caption(view) || "…");
    this.#words.dataset.size = number ? "shout" : "";
    shrinkToFit(this.#words);
    write(this.#called, number);
    write(this.#told, choosing || view.prompt);
  }

  #offerReplay({ phase, last, players, game_id: game }) {
    if (["roll", "call", "over", "lobby"].includes(phase)) this.#replay.replaceChildren();
    if (phase !== "verdict" || !last?.photo_finish || last.undone) return;
    if (this.#replayed === `${game}/${last.number}`) return;
    this.#replayed = `${game}/${last.number}`;
    this.#replay.replaceChildren(
      el("div", { class: "card" }, photoFinish(withNames(last, players))),
    );
    clearTimeout(this.#replayEnds);
    this.#replayEnds = setTimeout(() => this.#replay.replaceChildren(), REPLAY_SHOWN_MS);
  }
}
