// The virtual mat: this page is the table, the players' hands and the box's voice.

import { connect } from "/static/box.js";
import { $, art, el, redraw, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";
import { Voice } from "/static/voice.js";
import { Hands, peopleOf } from "./hands.js";
import { Keypad } from "./keypad.js";
import { Pads } from "./pads.js";
import { mayGiveUp } from "./referee.js";
import { Seating, WAYS, wayOf } from "./seating.js";
import { Stage } from "./stage.js";
import { startGame } from "./table.js";
import { inGame } from "./words.js";

const asked = new URLSearchParams(location.search).get("as");
const way = Object.hasOwn(WAYS, asked) ? asked : "mouse";

const box = connect({ seats: true });
const voice = new Voice(box);
const stage = new Stage();
const hands = new Hands(box, voice, show);
const pads = new Pads($("#pads"), stage.picture.node, (id, at) => hands.press(id, at));
const keypad = new Keypad(box, { open: true });
const command = (name) => box.command("kitty", { do: name });
const view = () => (box.scene.game === "kitty" ? box.scene.public : null);

let afresh = null; // whether to begin again rather than carry on; null until the first scene
let pausing = false; // once the throw under way has been judged
let working = false;

/** One thing at a time, whichever buttons are pressed. */
const alone =
  (work) =>
  async (...given) => {
    if (working) return;
    $("#ask").ariaBusy = working = true;
    try {
      await work(...given);
    } finally {
      $("#ask").ariaBusy = working = false;
      show();
    }
  };

async function takeMat() {
  if (voice.role === "mat") return true;
  return (await voice.take("mat")) && busy(box.soon("role", () => voice.role === "mat"));
}

const begin = alone(async (table, first) => {
  voice.wake();
  const { phase, practice } = view();
  const unfinished = !["lobby", "over"].includes(phase) && !practice && wayOf(view());
  if (unfinished && !(await mayGiveUp())) return;
  pads.reset();
  if (!(await takeMat()) || !(await busy(startGame(box, hands, table, first)))) return;
  seating.forget();
  afresh = false;
});

// Taking the mat from another screen pauses the game, though this one may not have been told yet.
const carryOn = alone(async () => {
  if (!(await takeMat())) return;
  hands.follow(view());
  if (await command("start")) afresh = false;
});

function preview(seats) {
  const all = (value) => Object.fromEntries(seats.map((seat) => [seat, value]));
  stage.picture.show({ levels: all(true), states: all("ready") });
}

const seating = new Seating(box, way, { preview, begin, carryOn });

/** A pause calls the throw off, so it must wait for anyone who has moved, or has missed "One". */
function pause() {
  const { phase, faults, call } = view();
  pausing = phase === "call" && (hands.moved || faults.length > 0 || (hands.call ?? call) === 1);
  pausing ? toast(_("Pausing after this throw.")) : command("pause");
}

function needed() {
  if (!box.hello.virtual) return "real";
  if (!view()) return "elsewhere";
  const { phase, picking } = view();
  if (afresh || phase === "lobby") return "seating";
  if (phase === "over") return "again";
  if (!wayOf(view())) return "seating";
  if (voice.role !== "mat" || !inGame(view()) || phase === "paused") return "paused";
  const cat = peopleOf(view()).find(({ seat }) => seat === "cat");
  return picking && cat && keypad.stateOf(cat) !== "here" ? "pick" : "";
}

function beginAgain() {
  afresh = true;
  show();
}

const card = (heading, ...more) => el("div", { class: "card stack" }, el("h2", {}, heading), more);
const choice = (go, other) =>
  el(
    "div",
    { class: "row" },
    el("button", { class: "go big", onclick: carryOn }, art("play"), go),
    el("button", { onclick: beginAgain }, other),
  );

const CARDS = {
  real: () =>
    card(
      _("This box has a real mat"),
      el(
        "p",
        {},
        _("Put your mice on it! To play on a screen instead, start catbox with {option}.", {
          option: "--sim",
        }),
      ),
      el("a", { class: "button go", href: "/tv" }, _("Watch the scoreboard")),
    ),
  elsewhere: () =>
    card(
      _("The box is set for another game"),
      el("button", { class: "go big", onclick: () => box.host("kitty") }, _("Play Kitty Cat")),
    ),
  seating: () => seating.node,
  paused: () => card(_("The game is waiting"), choice(_("Carry on"), _("New game"))),
  again: () => choice(_("Play again"), _("Change players")),
  pick: () => el("div", { class: "card" }, keypad.node),
  "": () => null,
};

/** Bots tidy up at once. Keep the bowl on the mice that it caught while the verdict is told. */
function asJudged({ phase, last, slots }) {
  if (phase !== "verdict" || !last || last.undone) return {};
  const told = Object.entries(slots).filter(([, state]) => ["caught", "escaped"].includes(state));
  const mice = told.map(([seat, state]) => [seat, state === "caught"]);
  return { ...Object.fromEntries(mice), bowl: last.landing_ms !== null };
}

function showGame() {
  const people = peopleOf(view());
  const you = people.length === 1 ? people[0].id : null;
  const levels = { ...hands.levels, ...asJudged(view()) };
  stage.show(box.scene, { levels, call: hands.call, bell: hands.bell, you });
  pads.show(view());
}

function show() {
  if (!box.scene) return;
  const [name, ask] = [needed(), $("#ask")];
  if (name === "seating") seating.show();
  else if (view()) showGame();
  if (name === "pick") keypad.show(view());
  $("#pads").inert = !["", "pick"].includes(name);
  $("#pause").disabled = $("#pads").inert;
  if (document.body.dataset.ask === name) return;
  document.body.dataset.ask = name;
  if (name === "seating") redraw($("#progress"), null, () => _("Kitty Cat"));
  redraw(ask, name, CARDS[name]);
  const next = ask.querySelector(".go, .keypad button") ?? $('#pads[data-people="1"] button');
  next?.focus({ preventScroll: true });
}

box.on("scene", () => {
  if (!view()) return show();
  // Whoever chose a way to play on the first page did not ask for some other game.
  afresh ??= asked !== null && (view().phase === "over" || wayOf(view()) !== way);
  if (view().phase === "lobby") afresh = false;
  hands.follow(view());
  if (pausing && view().phase !== "call") {
    pausing = false;
    if (inGame(view())) command("pause");
  }
  show();
});
for (const type of ["role", "seats", "offline"]) box.on(type, show);
$("#pause").onclick = pause;
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !$("#pause").disabled) pause();
});
// A hidden page's timers crawl, and nobody is looking at it: stop the game.
document.addEventListener("visibilitychange", () => document.hidden && voice.giveBack());
