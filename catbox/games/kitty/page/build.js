// Leads the build: print the mat, watch each sensor as it is wired, learn the pins, try the rest.

import { connect } from "/static/box.js";
import { $, art, button, classes, draw, el, hint, popUp, sleep, toast } from "/static/dom.js";
import { choice, LiveForm, numberField } from "/static/forms.js";
import { _, pgettext } from "/static/language.js";
import { COLOURS, SEAT_NAMES } from "./words.js";

const LOOK_EVERY_MS = 100; // buttons are in no scene, so this page polls
const HOLD_EVERY_MS = 4000; // the box holds off for ten seconds each time
const PARTS = {
  ...Object.fromEntries(COLOURS.map((colour) => [colour, SEAT_NAMES[colour]])),
  bowl: _("Bowl"),
  start: _("Start button"),
  undo: _("Undo button"),
  pick: _("Pick button"),
};
const TITLES = { ...PARTS, microphone: _("Microphone") };
const KINDS = { infrared: _("Infrared"), reed: _("Reed switches"), light: _("Light sensors") };
const TROUBLE = {
  chatter: _("Chattering. Check its wires, and keep it out of the sun."),
  lost: _("It lost some changes. If this goes on, check its wires."),
  stuck: _("Stuck. Check its wires, and look for a stray magnet."),
};

const box = connect();
const changed = new Set(); // the inputs that have been seen to work
let levels = {};
let setup = null; // needs control
let busy = false; // with a job in a dialog, for which the box may have lent its pins
let learnt = [];

const mat = { bowl: 220, paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4" };
const form = new LiveForm(
  [
    numberField("bowl", _("Your bowl's width inside the rim, in mm"), { min: 149, max: 400 }),
    choice("sensor", _("Sensors"), { ...KINDS, infrared: [KINDS.infrared, _("The best choice.")] }),
    choice("paper", _("Paper"), { a4: "A4", letter: pgettext("paper size", "Letter") }),
  ],
  (changes) => Object.assign(mat, changes),
  { instant: true },
);

async function fetchMat(kind) {
  if ((await form.send()) && (await box.control())) {
    const query = new URLSearchParams({ ...mat, bowl: String(mat.bowl) });
    const response = await box.fetch(`mat.${kind}?${query}`, { patience: 60000 }).catch(() => null);
    if (!response) return toast(_("The box cannot be reached. Check that it is on."));
    if (!response.ok) return toast((await response.json()).error);
    el("a", { href: URL.createObjectURL(await response.blob()), download: `mat.${kind}` }).click();
  }
}

const healthOf = (name) =>
  TROUBLE[box.scene?.game === "kitty" && box.scene.public.sensors[name]?.health];
const sensorsOf = (part) => (COLOURS.includes(part) ? [part, `${part}_outer`] : [part]);
const titleOf = (name) =>
  PARTS[name] ?? _("{mouse}, outer sensor", { mouse: PARTS[name.replace("_outer", "")] });

function lamp(name) {
  const pin = levels[name]?.pin ?? setup?.inputs[name].pin;
  const on = Boolean(levels[name]?.on);
  const works = changed.has(name);
  let state = works ? pgettext("a sensor", "works") : pgettext("a sensor", "not tried");
  if (on) state = pgettext("a sensor", "on");
  if (!levels[name]) state = pgettext("a sensor", "not used");
  return button(
    [el("strong", {}, pin === undefined ? "–" : `GPIO${pin}`), el("span", {}, state)],
    () => showSensor(name),
    {
      class: classes({ lamp, on, works, off: !levels[name], faulty: healthOf(name) }),
      "data-input": name,
      "aria-label": `${titleOf(name)}: GPIO${pin ?? ""} ${state}`,
    },
  );
}

function row(part) {
  const picture = COLOURS.includes(part) ? art("mouse", part) : art(part === "bowl" ? part : "paw");
  return el("li", { key: part }, picture, el("h3", {}, PARTS[part]), sensorsOf(part).map(lamp));
}

async function showSensor(name) {
  if (!(await box.control())) return;
  setup ??= await box.get("setup");
  if (!setup) return;
  const { pin, header_pin, enabled } = setup.inputs[name];
  const wanted = await popUp(titleOf(name), (close) => [
    el("p", {}, _("GPIO{pin} is header pin {place}.", { pin, place: header_pin ?? "?" })),
    healthOf(name) && el("p", { class: "trouble" }, healthOf(name)),
    button(_("Learn its pin"), () => close("learn"), { class: "go" }),
    button(enabled ? _("Stop using it") : _("Use it"), () => close("switch")),
    button(_("Cancel"), () => close()),
  ]);
  if (wanted === "learn") await job(_("Learn its pin"), { do: "learn", names: [name] });
  if (wanted === "switch" && (await box.post("setup", { do: "switch", name, enabled: !enabled })))
    toast(_("Saved. The box is starting again."));
}

const reportList = (reports) =>
  el(
    "ul",
    { class: "reports" },
    reports.map(({ name, good, text }) =>
      el("li", { class: classes({ bad: !good }) }, el("strong", {}, titleFor(name), " "), text),
    ),
  );
const titleFor = (name) => TITLES[name] ?? titleOf(name);

function stepOf({ name, text, waits_for, reports, done }, close) {
  const answer = (yes) => () => box.post("setup", { do: "answer", yes });
  const buttons = {
    ready: [button(_("Done"), answer(true), { class: "go", key: "ready" })],
    again: [
      button(_("Try again"), answer(true), { class: "go", key: "again" }),
      button(_("Skip it"), answer(false), { key: "skip" }),
    ],
  };
  return [
    name && el("h3", {}, titleFor(name)),
    (text || !done) && el("p", { class: "step", role: "status" }, text),
    reportList(done ? reports : reports.slice(-1)),
    el(
      "div",
      { class: "row foot" },
      buttons[waits_for],
      button(done ? _("Close") : _("Stop"), () => close(), { key: done, class: done && "go" }),
    ),
  ];
}

/** Start a job on the box, unless there is no command, and follow it in a dialog. */
async function job(title, command) {
  if (busy || (command && !(await box.post("setup", command)))) return;
  busy = true;
  let progress = { name: null, text: "", waits_for: null, reports: [], done: false };
  const follow = async (show) => {
    while (busy && !progress.done) {
      const news = await box.get("setup");
      // A box that has started again has no job.
      if (news) progress = news.progress ?? { ...progress, text: "", waits_for: null, done: true };
      show();
      await sleep(2 * LOOK_EVERY_MS);
    }
  };
  await popUp(
    title,
    (close) => stepOf(progress, close),
    (show) => void follow(show),
  );
  if (!progress.done) await box.post("setup", { do: "stop" });
  if (progress.reports.every(({ name }) => name !== "microphone")) learnt = progress.reports;
  busy = false;
}

async function tryPart(part, expected) {
  toast(expected);
  await box.post("setup", { do: "try", part });
}

function drawSteps() {
  $("#print").append(
    el("h2", {}, _("1. Print")),
    form.node,
    el(
      "div",
      { class: "row" },
      button(_("Get the PDF"), () => fetchMat("pdf"), { class: "go" }),
      button(_("For a laser cutter"), () => fetchMat("svg")),
    ),
    hint(_("Print it at actual size. Its sheets show how to make the mat and the mice.")),
  );
  draw(
    $("#try"),
    el("h2", {}, _("4. Try the rest")),
    el(
      "div",
      { class: "row" },
      button(_("Speaker"), () => tryPart("speaker", _("The box should say hello."))),
      button(_("Die"), () => tryPart("die", _("The die should show red, green and blue."))),
      button(TITLES.microphone, () => job(TITLES.microphone, { do: "try", part: "microphone" })),
    ),
    hint(_("The game plays without a die or a microphone.")),
  );
}

function show() {
  const faulty = Object.keys(levels).filter(healthOf);
  draw(
    $("#sensors"),
    el("h2", {}, _("2. Wire")),
    el("p", { class: "trouble" }, _("Unplug the Pi before you touch a wire.")),
    el("p", {}, _("Slide each mouse in and out, and lower the bowl. Each should light up here.")),
    hint(_("A mouse's inner sensor is on the left. Tap a sensor to learn it or to stop using it.")),
    el("ul", { id: "inputs", "aria-label": _("Inputs") }, Object.keys(PARTS).map(row)),
    faulty.map((name) => el("p", { class: "trouble" }, `${titleOf(name)}: ${healthOf(name)}`)),
  );
  const learnAll = () => job(_("Learn the pins"), { do: "learn", sensor: mat.sensor });
  draw(
    $("#learn"),
    el("h2", {}, _("3. Learn the pins")),
    el(
      "p",
      {},
      _("Do this if a wrong one lights up, if one is back to front, or for light sensors."),
    ),
    KINDS[mat.sensor] && hint(_("The sensors chosen above: {kind}.", { kind: KINDS[mat.sensor] })),
    setup?.rehearsal && hint(_("This box has no real pins, so it only rehearses.")),
    button(_("Learn the pins"), learnAll, { class: "go" }),
    reportList(learnt),
  );
}

/** Or else lowering the bowl, as this page asks, would start a game. A refusal does not matter. */
function holdOff() {
  const open = box.online && box.hello.control;
  $("#unlock").hidden = !box.online || open;
  if (!open || document.hidden || box.scene?.game !== "kitty") return;
  const body = JSON.stringify({ command: { do: "test" } });
  box.fetch("games/kitty/commands", { method: "POST", body }).catch(() => {});
}

async function greeted() {
  await box.until("scene", () => box.scene);
  holdOff();
  if (!box.hello.control) return;
  const first = !setup;
  setup = (await box.get("setup")) ?? setup;
  if (first && setup?.sensor) form.show(Object.assign(mat, { sensor: setup.sensor }));
  if (setup?.progress?.done === false) job(_("Learn the pins"), null); // the page was reloaded
}

async function look() {
  const response = await box.fetch("inputs").catch(() => null); // the box may be starting again
  const latest = response?.ok ? await response.json().catch(() => levels) : levels;
  for (const [name, { on }] of Object.entries(latest))
    if (on !== null && (levels[name]?.on ?? on) !== on) changed.add(name);
  levels = latest;
}

form.show(Object.assign(mat, { sensor: "infrared" }));
drawSteps();
setInterval(holdOff, HOLD_EVERY_MS);
box.on("hello", greeted);
$("#unlock").onclick = () => box.control();
for (;;) {
  if (box.online && !busy && !document.hidden) await look();
  show();
  await sleep(LOOK_EVERY_MS);
}
