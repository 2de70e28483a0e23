// The photo finish: a close throw again in slow motion, on a time line about the bowl's landing.

import { art, classes, el, hint, nameText, stillness } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { matPicture } from "./mat.js";
import { byTheLook, face, milliseconds } from "./words.js";

export const REPLAY_MS = 2000;
const MOST_LANES = 3; // for mice: those nearest to the bowl

/** When each mouse moved, in ms after "One". A stored game may have given it a head start. */
const racers = (thrown) =>
  thrown.verdicts
    .filter(({ verdict, overruled }) => ["escaped", "captured"].includes(overruled ?? verdict))
    .filter((each) => !byTheLook(each))
    .map((each) => ({
      ...each,
      at: each.reaction_ms === null ? Infinity : each.time_ms - thrown.zero_ms - each.head_start_ms,
    }));

function lane({ seat, player, at }, place, passed) {
  const time = at === Infinity ? pgettext("did not move", "still") : milliseconds(at, 1);
  const label = el("p", { class: "label" }, nameText(player), el("span", {}, time));
  const style = { "--at": Math.min(1, Math.max(0, place)) };
  return el(
    "div",
    { class: classes({ lane, passed }), "data-seat": seat, style },
    seat === "bowl" ? art("bowl") : face(seat),
    el("div", { class: "track" }, el("div", { class: "wait" }), label),
  );
}

/** One frame, `played` of the way from 0 to 1. */
export function photoFinish(thrown, played) {
  const landing = thrown.landing_ms - thrown.zero_ms;
  const gap = (mouse) => Math.min(Math.abs(landing - mouse.at), Number.MAX_VALUE);
  const mice = racers(thrown).sort((one, other) => gap(one) - gap(other));
  const close = mice.filter((mouse) => mouse.photo_finish);
  const reach = 20 * Math.ceil((1.2 * Math.max(1, ...close.map(gap))) / 20);
  const [now, finished] = [landing - reach + 2 * reach * played, played === 1];

  const bySeat = (value) => Object.fromEntries(mice.map((mouse) => [mouse.seat, value(mouse)]));
  const levels = { ...bySeat(({ at }) => at > Math.min(now, landing)), bowl: now >= landing };
  const lanes = [
    ...mice.slice(0, MOST_LANES),
    { seat: "bowl", player: _("Bowl"), at: landing },
  ].map((each) =>
    lane(each, (each.at - landing + reach) / (2 * reach), finished || now >= each.at),
  );
  const tick = (step) => el("span", {}, Math.round(landing + step * reach));
  const ruler = el(
    "div",
    { class: "ruler", "aria-hidden": "true" },
    [-1, -0.5, 0, 0.5, 1].map(tick),
  );
  const timer = { class: "display timer", "aria-hidden": "true" };
  return el(
    "div",
    { class: classes({ photo: true, finished }), style: { "--played": played } },
    el(
      "header",
      {},
      el("h2", {}, _("Photo finish!")),
      !finished && el("p", timer, milliseconds(now)),
    ),
    el("div", { class: "film" }, matPicture({ levels, states: bySeat(() => "ready") })),
    el("div", { class: "lanes" }, lanes, ruler),
    hint(_("Milliseconds after “One!”")),
    el("p", { class: "result" }, mice[0]?.sentence),
  );
}

/** Call `show` for each frame, or with reduced motion for the last alone. Returns how to stop. */
export function playFrames(show) {
  const began = performance.now();
  let next;
  (function frame() {
    const played = stillness.matches ? 1 : Math.min(1, (performance.now() - began) / REPLAY_MS);
    show(played);
    if (played < 1) next = requestAnimationFrame(frame);
  })();
  return () => cancelAnimationFrame(next);
}
