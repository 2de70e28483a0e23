// The form for names, the format and the house rules. The box checks what it is sent.

import { el, toast } from "/static/dom.js";
import { face, SEATS, title } from "./words.js";

const FORMATS = {
  match: ["Match", "Everyone has a turn as the Cat."],
  timed: ["Timed", "The top score wins when time is up."],
  classic: ["Classic", "The last one with points wins."],
};
const FIGURES = {
  start_points: "Points to start with",
  escape_points: "Points for getting away",
  capture_points: "Cat's points for each mouse",
  penalty_points: "Points lost for a slip",
  min_reaction_ms: "Sooner than this is a guess (ms)",
  window_ms: "Cat's time to pounce (ms)",
};

const number = (name, value, more) =>
  el("input", { name, value, type: "number", min: 0, step: "any", inputmode: "decimal", ...more });
const figure = (words, input, more) => el("label", { class: "figure", ...more }, words, input);
const option = (attributes, words, hint) =>
  el(
    "label",
    { class: "option" },
    el("input", attributes),
    el("span", {}, words, el("span", { class: "hint" }, hint)),
  );
const whose = (seat) => (seat === "cat" ? "the Cat" : `the ${seat} mouse`);

function read(form, rules) {
  const given = new FormData(form);
  const bySeat = (prefix, convert) =>
    Object.fromEntries(
      SEATS.map((seat) => [seat, convert(given.get(`${prefix}-${seat}`))]).filter(
        ([, value]) => value,
      ),
    );
  const figures = [...Object.keys(FIGURES), "throws_each", "minutes"].map((name) => [
    name,
    given.get(name) === "" ? rules[name] : Number(given.get(name)),
  ]);
  return {
    names: bySeat("name", (text) => text.trim()),
    head_starts: bySeat("start", Number),
    rules: {
      ...rules,
      ...Object.fromEntries(figures),
      format: given.get("format"),
      caller: given.has("caller") ? "cat" : "box",
      freeze_credit: given.has("freeze_credit"),
    },
  };
}

export function setupForm({ rules, names, headStarts }, save) {
  async function onsubmit(event) {
    event.preventDefault();
    if (await save(read(event.target, rules))) toast("Saved for the next game.");
  }
  const person = (seat) =>
    el(
      "div",
      { class: "person" },
      face(seat),
      el("input", {
        name: `name-${seat}`,
        value: names[seat] ?? "",
        placeholder: title(seat),
        maxlength: 24,
        autocomplete: "off",
        "aria-label": `Name for ${whose(seat)}`,
      }),
      number(`start-${seat}`, headStarts[seat] ?? "", {
        max: 2000,
        placeholder: "0",
        "aria-label": `Head start for ${whose(seat)}, in milliseconds`,
      }),
    );

  return el(
    "form",
    { class: "stack setup", onsubmit, novalidate: true },
    el("h2", {}, "Set up a game"),
    el(
      "fieldset",
      {},
      el(
        "legend",
        { class: "row spread" },
        "Names",
        el("span", { class: "hint" }, "Head start (ms)"),
      ),
      SEATS.map(person),
    ),
    el(
      "fieldset",
      {},
      el("legend", {}, "Format"),
      Object.entries(FORMATS).map(([value, words]) =>
        option({ type: "radio", name: "format", value, checked: value === rules.format }, ...words),
      ),
      figure("Throws for each Cat", number("throws_each", rules.throws_each), {
        "data-for": "match",
      }),
      figure("Minutes", number("minutes", rules.minutes), { "data-for": "timed" }),
    ),
    el(
      "fieldset",
      {},
      el("legend", {}, "House rules"),
      option(
        { type: "checkbox", name: "caller", checked: rules.caller === "cat" },
        "The Cat picks the numbers",
        "In secret, on a phone or a button.",
      ),
      option(
        { type: "checkbox", name: "freeze_credit", checked: rules.freeze_credit },
        "Frozen mice count",
        "The Cat scores for a frozen mouse that moves.",
      ),
      el(
        "details",
        {},
        el("summary", {}, "Points and timing"),
        Object.entries(FIGURES).map(([name, words]) => figure(words, number(name, rules[name]))),
      ),
    ),
    el("button", { class: "go" }, "Save"),
  );
}
