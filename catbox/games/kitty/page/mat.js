// The picture of the mat: a clock face, six mice and the bowl.

import { svg, symbol, write } from "/static/dom.js";
import { _ } from "/static/language.js";
import { COLOURS, SEAT_NAMES, series } from "./words.js";

const RIM = 312;
const TWIST = 15; // degrees, so that tails lie between the hours

const at = (degrees, radius) => {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((length) => length.toFixed(1));
};
const use = (name, x, y, width, height, more) =>
  svg("use", { href: symbol(name), x, y, width, height, ...more });

function wedge(colour, place) {
  const [from, to] = [-30, 30].map((edge) => at(60 * place + TWIST + edge, RIM));
  return svg("path", {
    class: "wedge",
    "data-seat": colour,
    d: `M0 0L${from}A${RIM} ${RIM} 0 0 1 ${to}z`,
  });
}

function hour(number) {
  const [x, y] = at(30 * number, 368);
  return svg(
    "g",
    { class: "hour", transform: `translate(${x} ${y})` },
    svg("circle", { r: 46 }),
    svg("text", { y: 22 }, number),
  );
}

function slot(colour, place) {
  const turn = 60 * place + TWIST;
  const upright = (radius) => `translate(0 ${radius}) rotate(${-turn})`;
  return svg(
    "g",
    { class: "slot", "data-seat": colour, transform: `rotate(${turn + 180})` },
    svg(
      "g",
      { transform: `${upright(222)} rotate(180)` },
      use(colour, -36, -36, 72, 72, { class: "place" }),
    ),
    svg(
      "g",
      { class: "mouse" },
      use("mouse-top", -80, 88, 160, 400),
      svg(
        "g",
        { transform: `${upright(248)} rotate(180)` },
        use(colour, -29, -29, 58, 58, { class: "mark" }),
      ),
    ),
    svg(
      "g",
      { class: "ice" },
      svg("rect", { x: -84, y: 104, width: 168, height: 200, rx: 34 }),
      use("snow", 22, 246, 84, 84),
    ),
  );
}

function described(levels) {
  const mice = COLOURS.filter((colour) => levels[colour]).map((colour) => SEAT_NAMES[colour]);
  return [
    mice.length ? _("On the mat: {mice}.", { mice: series(mice) }) : _("On the mat: nobody."),
    levels.bowl ? _("The bowl is down.") : _("The bowl is up."),
  ].join(" ");
}

export class MatPicture {
  #wedges = COLOURS.map(wedge);
  #slots = COLOURS.map(slot);
  #hours = Array.from({ length: 12 }, (_item, index) => hour(index + 1));
  #number = svg("text", { class: "number", y: 40 });

  node = svg(
    "svg",
    { class: "mat", viewBox: "-500 -500 1000 1000", role: "img" },
    svg("circle", { class: "shadow", cy: 14, r: 456 }),
    svg("circle", { class: "case", r: 452 }),
    svg("circle", { class: "face", r: 424 }),
    this.#wedges,
    this.#hours,
    this.#slots,
    svg(
      "g",
      { class: "hub", "data-seat": "cat" },
      svg("circle", { r: 84 }),
      svg("path", { class: "hands", d: "M0 -56V0L38 20" }),
      this.#number,
    ),
    use("bell", -150, -160, 300, 300, { class: "bell" }),
    use("bowl-top", -330, -330, 660, 660, { class: "bowl" }),
  );

  /** `levels` says which sensors are on, and `states` has the colours in play. */
  show({ levels, states, call = null, bell = false }) {
    COLOURS.forEach((colour, place) => {
      const state = states[colour] ?? (levels[colour] ? "ready" : "unused");
      // A mouse that was too late is off its sensor, but still under the bowl.
      const on = Boolean(levels[colour] || (state === "caught" && levels.bowl));
      Object.assign(this.#slots[place].dataset, { state, on });
      this.#wedges[place].dataset.state = state;
    });
    for (const [index, node] of this.#hours.entries()) {
      node.classList.toggle("struck", index + 1 === call);
    }
    Object.assign(this.node.dataset, { call: call ?? "", bell, down: Boolean(levels.bowl) });
    write(this.#number, call ?? "");
    this.node.setAttribute("aria-label", described(levels));
  }
}
