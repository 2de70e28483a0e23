// Each input's level and health, live, for whoever is building or mending a mat.

import { connect } from "/static/box.js";
import { $, art, el, redraw, write } from "/static/dom.js";
import { MatPicture } from "./mat.js";
import { COLOURS, face, title } from "./words.js";

const TROUBLE = {
  chatter: "Chattering. Check its wires, and keep it out of the sun.",
  lost: "Lost some edges. If this goes on, run catbox doctor.",
  stuck: "Stuck. Check its wires, and look for a stray magnet.",
};

const box = connect();
const picture = new MatPicture();
const seen = {}; // for each input, its last level and how often that has changed

function row({ name, on, health, changes }) {
  const mouse = COLOURS.includes(name);
  const [off, onWord] = mouse ? ["Off", "On"] : name === "bowl" ? ["Up", "Down"] : ["Up", "Pressed"];
  const well = changes ? `Working: moved ${changes} time${changes > 1 ? "s" : ""}.` : "No movement yet.";
  return [
    mouse ? face(name) : art(name === "bowl" ? "bowl" : "paw"),
    el("div", {},
      el("h2", {}, mouse || name === "bowl" ? title(name) : `${title(name)} button`),
      el("p", { class: health === "good" ? "hint" : "trouble" }, TROUBLE[health] ?? well)),
    el("span", { class: `level display ${on ? "on" : ""}` }, on ? onWord : off),
  ];
}

box.on("scene", ({ game, public: view }) => {
  $(".columns").hidden = game !== "kitty";
  if (game !== "kitty") return write($("#advice"), "The mat rests while the box plays cards.");
  const inputs = Object.entries(view.sensors);
  const faulty = inputs.filter(([, { health }]) => health !== "good").map(([name]) => title(name));
  write($("#advice"), faulty.length ? `Needs a look: ${faulty.join(", ")}.`
    : "Lift each mouse and lower the bowl. The picture should follow.");
  redraw($("#inputs"), Object.keys(view.sensors),
    (names) => names.map((name) => el("li", { class: "card", "data-input": name })));
  inputs.forEach(([name, { on, health }], place) => {
    const { on: was = on, changes = 0 } = seen[name] ?? {};
    seen[name] = { on, changes: changes + (on !== was) };
    redraw($("#inputs").children[place], { name, health, ...seen[name] }, row);
  });
  picture.show({
    levels: Object.fromEntries(inputs.map(([name, { on }]) => [name, on])),
    states: Object.fromEntries(COLOURS.map((colour) =>
      [colour, view.sensors[colour].health === "good" ? null : "faulty"])),
  });
});
$("#picture").append(picture.node);
