// The photo finish: a close throw again in slow motion, on a time line about the bowl's landing.

import { art, el, stillness, write } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { MatPicture } from "./mat.js";
import { face, milliseconds, named } from "./words.js";

export const REPLAY_MS = 3200;
const MOST_LANES = 3; // for mice: those nearest to the bowl

/** When each mouse moved, in ms after "One", with its head start allowed for. */
const racers = (thrown) =>
  thrown.verdicts
    .filter(({ verdict, overruled }) => ["escaped", "captured"].includes(overruled ?? verdict))
    .map((each) => ({
      ...each,
      at: each.reaction_ms === null ? Infinity : each.time_ms - thrown.zero_ms - each.head_start_ms,
    }));

function lane({ seat, player, at, head_start_ms: headStart }, place) {
  const time =
    at === Infinity
      ? pgettext("did not move", "still")
      : milliseconds(at, 1) + (headStart ? "*" : "");
  const node = el(
    "div",
    { class: "lane", "data-seat": seat },
    seat === "bowl" ? art("bowl") : face(seat),
    el(
      "div",
      { class: "track" },
      el("div", { class: "wait" }),
      el("p", { class: "label" }, el("bdi", {}, named(player, seat)), el("span", {}, time)),
    ),
  );
  node.style.setProperty("--at", Math.min(1, Math.max(0, place(at))));
  return node;
}

/** A card that starts playing at once. With reduced motion it shows the last frame. */
export function photoFinish(thrown) {
  const landing = thrown.landing_ms - thrown.zero_ms;
  const mice = racers(thrown);
  const close = mice.filter((mouse) => mouse.photo_finish);
  const gap = (mouse) => Math.min(Math.abs(landing - mouse.at), Number.MAX_VALUE);
  const reach = 20 * Math.ceil((1.2 * Math.max(1, ...close.map(gap))) / 20);
  const place = (at) => (at - landing + reach) / (2 * reach);

  const nearest = [...mice].sort((one, other) => gap(one) - gap(other)).slice(0, MOST_LANES);
  const runners = [...nearest, { seat: "bowl", player: _("Bowl"), at: landing }];
  const lanes = runners.map((runner) => lane(runner, place));
  const ticks = [-1, -0.5, 0, 0.5, 1].map((step) =>
    el("span", {}, Math.round(landing + step * reach)),
  );
  const notes = [
    _("Milliseconds after “One!”"),
    nearest.some((mouse) => mouse.head_start_ms > 0) && `*${_("Less the head start.")}`,
    nearest.some((mouse) => mouse.head_start_ms < 0) && `*${_("Plus the Cat's head start.")}`,
  ];
  const picture = new MatPicture();
  const timer = el("p", { class: "display timer", "aria-hidden": "true" });
  const node = el(
    "div",
    { class: "photo" },
    el("header", {}, el("h2", {}, _("Photo finish!")), timer),
    el("div", { class: "film" }, picture.node),
    el(
      "div",
      { class: "lanes" },
      lanes,
      el("div", { class: "ruler", "aria-hidden": "true" }, ticks),
    ),
    el("p", { class: "hint" }, notes.filter(Boolean).join(" ")),
    el("p", { class: "result" }, nearest[0].sentence),
  );

  const states = Object.fromEntries(mice.map((mouse) => [mouse.seat, "ready"]));
  const began = performance.now();
  (function frame() {
    const played = stillness.matches ? 1 : Math.min(1, (performance.now() - began) / REPLAY_MS);
    const now = landing - reach + 2 * reach * played;
    const trapped = (mouse) => mouse.at > Math.min(now, landing);
    const levels = Object.fromEntries(mice.map((mouse) => [mouse.seat, trapped(mouse)]));
    picture.show({ states, levels: { ...levels, bowl: now >= landing } });
    for (const [index, each] of lanes.entries()) {
      each.classList.toggle("passed", played === 1 || now >= runners[index].at);
    }
    node.style.setProperty("--played", played);
    node.classList.toggle("finished", played === 1);
    write(timer, played < 1 ? milliseconds(now) : "");
    if (played < 1) requestAnimationFrame(frame);
  })();
  return node;
}
