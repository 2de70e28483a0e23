// Before a game on the virtual mat: how to play, and who is playing.

import { art, el, memory } from "/static/dom.js";
import { keysFor } from "./pads.js";
import { COLOURS, face, SEATS, title } from "./words.js";

const ALONE = ["cat", "red", "green", "purple"];
const SPREAD = ["cat", "red", "blue", "green", "purple", "yellow", "white"]; // far apart first
export const WAYS = { mouse: "Be a mouse", cat: "Be the Cat", together: "All together" };

function tableFor(way, heads) {
  if (way === "together") {
    return { people: SEATS.filter((seat) => SPREAD.indexOf(seat) < heads), bots: [] };
  }
  const own = way === "cat" ? "cat" : COLOURS[0];
  return { people: [own], bots: ALONE.filter((seat) => seat !== own) };
}

const step = (picture, ...words) => el("li", {}, picture, el("p", {}, words));
const strong = (words) => el("strong", {}, words);

function lesson(way) {
  const press = way === "together" ? "Press your key or pad" : "Press Space or tap";
  const deed = { mouse: "to run!", cat: "to drop the bowl!", together: "to run or to pounce!" }[
    way
  ];
  return el(
    "ol",
    { class: "lesson" },
    step(art("clock"), "Listen to the clock. Move only on ", strong("“One!”")),
    step(way === "cat" ? art("bowl") : face("red"), strong(press), ` ${deed}`),
    step(
      el("span", { class: "cube" }, art("snow")),
      "If the die shows your mouse, ",
      strong("stop still."),
    ),
  );
}

/** `preview` is told the seats whenever they change. `begin` gets the people, bots and names. */
export function seatingForm(way, known, preview, begin) {
  const names = { ...memory.get("names"), ...known };
  const list = el("ul", { class: "people" });
  let heads = 2;

  const count = (number) =>
    el(
      "button",
      {
        type: "button",
        "aria-label": `${number} players`,
        onclick: () => seat(number),
      },
      number,
    );
  const counts = way === "together" ? [2, 3, 4, 5, 6, 7].map(count) : [];

  function seat(number) {
    heads = number;
    for (const [index, button] of counts.entries()) {
      button.setAttribute("aria-pressed", index + 2 === heads);
    }
    const { people, bots } = tableFor(way, heads);
    preview([...people, ...bots]);
    const keys = keysFor(people);
    list.replaceChildren(
      ...people.map((id) =>
        el(
          "li",
          {},
          face(id),
          el("input", {
            value: names[id] ?? "",
            maxlength: 24,
            autocomplete: "off",
            placeholder: people.length > 1 ? title(id) : "Your name, if you like",
            "aria-label": `Name for ${id === "cat" ? "the Cat" : `the ${id} mouse`}`,
            oninput: (event) => {
              names[id] = event.target.value.trim();
            },
          }),
          people.length > 1 && el("kbd", {}, keys[id]),
        ),
      ),
    );
  }
  seat(heads);

  function onsubmit(event) {
    event.preventDefault();
    const table = tableFor(way, heads);
    memory.set("names", names);
    // A bot must not play under the name of one of the family.
    const named = table.people.filter((id) => names[id]).map((id) => [id, names[id]]);
    begin({ ...table, names: Object.fromEntries(named) });
  }

  return el(
    "form",
    { class: "card stack seating", onsubmit },
    el("h2", {}, art(way === "cat" ? "cat-sly" : "cat"), WAYS[way]),
    lesson(way),
    counts.length > 0 &&
      el(
        "fieldset",
        {},
        el("legend", {}, "How many of you?"),
        el("div", { class: "counts" }, counts),
      ),
    list,
    el("button", { class: "go big" }, art("play"), "Play"),
    el("p", { class: "hint" }, "Sound on! You take turns to be the Cat."),
  );
}
