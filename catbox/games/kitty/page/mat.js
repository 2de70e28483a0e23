// The picture of the mat: a clock face, six mice and the bowl.

import { classes, svg, symbol } from "/static/dom.js";
import { _ } from "/static/language.js";
import { COLOURS, SEAT_NAMES, series } from "./words.js";

const RIM = 312;
const TWIST = 15; // degrees, so that tails lie between the hours

const at = (degrees, radius) => {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((length) => length.toFixed(1));
};
const use = (name, x, y, width, height, kind = null) =>
  svg("use", { href: symbol(name), x, y, width, height, class: kind });

function wedge({ colour, state, turn }) {
  const d = `M0 0L${at(turn - 30, RIM)}A${RIM} ${RIM} 0 0 1 ${at(turn + 30, RIM)}z`;
  return svg("path", { class: "wedge", "data-seat": colour, "data-state": state, d });
}

function hour(number, struck) {
  const place = {
    class: classes({ hour, struck }),
    transform: `translate(${at(30 * number, 368)})`,
  };
  return svg("g", place, svg("circle", { r: 46 }), svg("text", { y: 22 }, number));
}

function slot({ colour, state, turn, on }) {
  const upright = (radius, picture) =>
    svg("g", { transform: `translate(0 ${radius}) rotate(${180 - turn})` }, picture);
  const mark = upright(248, use(colour, -29, -29, 58, 58, "mark"));
  const block = svg("rect", { x: -84, y: 104, width: 168, height: 200, rx: 34 });
  const data = { "data-seat": colour, "data-state": state, "data-on": String(on) };
  return svg(
    "g",
    { class: "slot", ...data, transform: `rotate(${turn + 180})` },
    upright(222, use(colour, -36, -36, 72, 72, "place")),
    svg("g", { class: "mouse" }, use("mouse-top", -80, 88, 160, 400), mark),
    svg("g", { class: "ice" }, block, use("snow", 22, 246, 84, 84)),
  );
}

function described(levels) {
  const mice = COLOURS.filter((colour) => levels[colour]).map((colour) => SEAT_NAMES[colour]);
  return [
    mice.length ? _("On the mat: {mice}.", { mice: series(mice) }) : _("On the mat: nobody."),
    levels.bowl ? _("The bowl is down.") : _("The bowl is up."),
  ].join(" ");
}

/** `levels` says which sensors are on, and `states` has the colours in play. */
export function matPicture({ levels, states, call = null, bell = false }) {
  const places = COLOURS.map((colour, place) => {
    const state = states[colour] ?? (levels[colour] ? "ready" : "unused");
    // A mouse that was too late is off its sensor, but still under the bowl.
    const on = Boolean(levels[colour] || (state === "caught" && levels.bowl));
    return { colour, state, on, turn: 60 * place + TWIST };
  });
  const data = { "data-call": call ?? "", "data-down": String(Boolean(levels.bowl)) };
  const middle = call
    ? svg("text", { class: "number", y: 40 }, call)
    : svg("path", { class: "hands", d: "M0 -56V0L38 20" });
  return svg(
    "svg",
    {
      class: "mat",
      viewBox: "-500 -500 1000 1000",
      role: "img",
      "aria-label": described(levels),
      ...data,
    },
    svg("circle", { class: "shadow", cy: 14, r: 456 }),
    svg("circle", { class: "case", r: 452 }),
    svg("circle", { class: "face", r: 424 }),
    places.map(wedge),
    Array.from({ length: 12 }, (_item, index) => hour(index + 1, index + 1 === call)),
    places.map(slot),
    svg("g", { class: "hub", "data-seat": "cat" }, svg("circle", { r: 84 }), middle),
    bell && use("bell", -150, -160, 300, 300, "bell"),
    use("bowl-top", -330, -330, 660, 660, "bowl"),
  );
}

/** The mat before a game, with a mouse in each of these seats. */
export const laidMat = (seats) =>
  matPicture({ levels: Object.fromEntries(seats.map((seat) => [seat, true])), states: {} });
