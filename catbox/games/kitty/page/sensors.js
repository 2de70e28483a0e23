// Each input's level and health, live, for whoever is building or mending a mat.

import { connect } from "/static/box.js";
import { $, art, el, redraw, sleep, write } from "/static/dom.js";
import { _, ngettext, pgettext } from "/static/language.js";
import { MatPicture } from "./mat.js";
import { COLOURS, face, SEAT_NAMES, series } from "./words.js";

const LOOK_EVERY_MS = 100; // buttons are in no scene, so this page alone polls
const HOLD_EVERY_MS = 4000; // the box holds off for ten seconds each time
const INPUTS = {
  ...SEAT_NAMES,
  bowl: _("Bowl"),
  start: _("Start button"),
  undo: _("Undo button"),
  pick: _("Pick button"),
};
const TROUBLE = {
  chatter: _("Chattering. Check its wires, and keep it out of the sun."),
  lost: _("Lost some edges. If this goes on, run {command}.", { command: "catbox doctor" }),
  stuck: _("Stuck. Check its wires, and look for a stray magnet."),
};

const box = connect();
const picture = new MatPicture();
const seen = {}; // for each input, its last level and how often that has changed
let inputs = {};

function row({ name, pin, on, health, changes }) {
  const mouse = COLOURS.includes(name);
  const levels = mouse
    ? [
        pgettext("a mouse, on its sensor or not", "Off"),
        pgettext("a mouse, on its sensor or not", "On"),
      ]
    : [pgettext("the bowl or a button", "Up"), pgettext("the bowl or a button", "Down")];
  const well = changes
    ? ngettext("moved {n} time", "moved {n} times", changes)
    : _("not moved yet");
  return [
    mouse ? face(name) : art(name === "bowl" ? "bowl" : "paw"),
    el(
      "div",
      {},
      el("h2", {}, INPUTS[name]),
      el(
        "p",
        { class: TROUBLE[health] ? "trouble" : "hint" },
        `GPIO ${pin}: ${TROUBLE[health] ?? well}`,
      ),
    ),
    el(
      "span",
      { class: `level display ${on ? "on" : ""}` },
      on === null ? "?" : levels[Number(on)],
    ),
  ];
}

function show() {
  const sensors = box.scene?.game === "kitty" ? box.scene.public.sensors : {};
  const all = Object.entries(inputs).map(([name, raw]) => ({ name, ...raw, ...sensors[name] }));
  const faulty = all.filter(({ health }) => TROUBLE[health]).map(({ name }) => name);
  write(
    $("#advice"),
    faulty.length
      ? _("Needs a look: {sensors}.", { sensors: series(faulty.map((name) => INPUTS[name])) })
      : _("Lift each mouse and lower the bowl. The picture should follow."),
  );
  redraw($("#inputs"), Object.keys(inputs), (names) =>
    names.map((name) => el("li", { class: "card", "data-input": name })),
  );
  all.forEach((input, place) => {
    const { was = input.on, changes = 0 } = seen[input.name] ?? {};
    const on = input.on ?? was;
    seen[input.name] = { was: on, changes: changes + (on !== was && was !== null) };
    redraw($("#inputs").children[place], { ...input, changes: seen[input.name].changes }, row);
  });
  picture.show({
    levels: Object.fromEntries(all.map(({ name, on }) => [name, on])),
    states: Object.fromEntries(faulty.map((name) => [name, "faulty"])),
  });
}

/** Or else lowering the bowl, as this page asks, would start a game. A refusal does not matter. */
function holdOff() {
  const open = box.online && box.hello.control;
  $("#unlock").hidden = !box.online || open;
  if (!open || document.hidden || box.scene?.game !== "kitty") return;
  const body = JSON.stringify({ command: { do: "test" } });
  box.fetch("games/kitty/commands", { method: "POST", body }).catch(() => {});
}

setInterval(holdOff, HOLD_EVERY_MS);
box.on("hello", () => box.until("scene", () => box.scene).then(holdOff));
$("#unlock").onclick = () => box.control();
$("#picture").append(picture.node);
box.on("scene", show);
for (;;) {
  if (box.online && !document.hidden) inputs = (await box.get("inputs")) ?? inputs;
  show();
  await sleep(LOOK_EVERY_MS);
}
