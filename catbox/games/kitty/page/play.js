// The virtual mat: this page is the table, the players' hands and the box's voice.

import { stayAwake } from "/static/awake.js";
import { connect } from "/static/box.js";
import { $, art, button, draw, el, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";
import { Voice } from "/static/voice.js";
import { Hands, peopleOf } from "./hands.js";
import { keypad } from "./keypad.js";
import { laidMat } from "./mat.js";
import { forgetKeys, keyOf, keysOf, pads } from "./pads.js";
import { answers, mayGiveUp } from "./referee.js";
import { Seating, WAYS, wayOf } from "./seating.js";
import { showStage } from "./stage.js";
import { inGame } from "./words.js";

const CALM_MS = 1200; // without a press, before the winner can be dismissed

const asked = new URLSearchParams(location.search).get("as");
const way = Object.hasOwn(WAYS, asked) ? asked : "mouse";

const box = connect({ seats: true });
const voice = new Voice(box);
const hands = new Hands(box, voice, show);
const seating = new Seating(box, way, show);
const command = (name) => box.command("kitty", { do: name });
const view = () => (box.scene.game === "kitty" ? box.scene.public : null);
const press = (id, at) => hands.press(id, at);

let afresh = null; // whether to begin again rather than carry on; null until the first scene
let pausing = false; // once the throw under way has been judged
let working = false;
let shown = null; // which of CARDS
let keys = {}; // each person's, while the pads are in use
let calming = null; // a timer, while hands may still be hammering on the pads

/** One thing at a time, whichever buttons are pressed. */
const alone = (work) => async (given) => {
  if (working) return;
  working = true;
  show();
  try {
    await work(given);
  } finally {
    working = false;
    show();
  }
};

async function takeMat() {
  if (voice.role === "mat") return true;
  return (await voice.take("mat")) && busy(box.soon("role", () => voice.role === "mat"));
}

const begin = alone(async (lesson) => {
  voice.wake();
  const { phase, practice } = view();
  const unfinished = !["lobby", "over"].includes(phase) && !practice && wayOf(view());
  if (unfinished && !(await mayGiveUp())) return;
  const [{ people, bots }, play] = [seating.table, seating.command(lesson)];
  if (!(await takeMat()) || !(await box.command("kitty", play))) return;
  hands.lay(people, bots);
  seating.forget();
  forgetKeys();
  afresh = false;
});

// Taking the mat from another screen pauses the game, though this one may not have been told yet.
const carryOn = alone(async () => {
  if (!(await takeMat())) return;
  hands.follow(view());
  if (await command("start")) afresh = false;
});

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
  if (view().asking) return "question";
  const cat = peopleOf(view()).find(({ seat }) => seat === "cat");
  return picking && cat && box.seatState(cat.id) !== "here" ? "pick" : "";
}

function beginAgain() {
  afresh = true;
  show();
}

function waitForCalm() {
  clearTimeout(calming);
  calming = setTimeout(() => {
    calming = null;
    show();
    focusNext();
  }, CALM_MS);
}

const card = (heading, ...more) => el("div", { class: "card stack" }, el("h2", {}, heading), more);
const choice = (go, other, disabled = false) =>
  el(
    "div",
    { class: "row" },
    button([art("play"), go], carryOn, { class: "go big", disabled }),
    button(other, beginAgain, { disabled }),
  );

const CARDS = {
  real() {
    const advice = _(
      "Put your mice on it! To play on a screen instead, start catbox with {option}.",
      { option: "--sim" },
    );
    const link = el("a", { class: "button go", href: "/tv" }, _("Watch the scoreboard"));
    return card(_("This box has a real mat"), el("p", {}, advice), link);
  },
  elsewhere: () =>
    card(
      _("The box is set for another game"),
      button(_("Play Kitty Cat"), () => box.host("kitty"), { class: "go big" }),
    ),
  seating: () => seating.card(begin, carryOn),
  paused: () => card(_("The game is waiting"), choice(_("Carry on"), _("New game"))),
  again: () => choice(_("Play again"), _("Change players"), Boolean(calming)),
  question: () => card(view().prompt, el("div", { class: "row" }, answers(box, view().asking))),
  pick: () => el("div", { class: "card stack" }, keypad(box, { shared: true })),
  "": () => null,
};

/** Bots tidy up at once. Keep the bowl on the mice that it caught while the verdict is told. */
function asJudged({ phase, last, slots }) {
  if (phase !== "verdict" || !last || last.undone) return {};
  const told = Object.entries(slots).filter(([, state]) => ["caught", "escaped"].includes(state));
  const mice = told.map(([seat, state]) => [seat, state === "caught"]);
  return { ...Object.fromEntries(mice), bowl: last.landing_ms !== null };
}

function focusNext() {
  const next = $("#ask :is(.go, .keypad button)") ?? $('#pads[data-people="1"] button');
  next?.focus({ preventScroll: true });
}

function show() {
  if (!box.scene) return;
  const [was, name] = [shown, needed()];
  const live = ["", "pick"].includes(name);
  [shown, keys] = [name, {}];
  document.body.dataset.ask = name;
  if (name === "again" && was !== name && was !== null) waitForCalm();
  if (name === "seating") {
    draw($("#progress"), _("Kitty Cat"));
    draw($("#mat"), laidMat([...seating.table.people, ...seating.table.bots]));
  } else if (view()) {
    const [people, all] = [peopleOf(view()), keysOf(view())];
    const you = people.length === 1 ? people[0].id : null;
    const levels = { ...hands.levels, ...asJudged(view()) };
    if (live) keys = all;
    $("#pads").dataset.people = String(people.length);
    $("#pads").classList.toggle("crowded", people.length > 4);
    draw($("#pads"), pads(view(), all, press));
    showStage(box.scene, { levels, call: hands.call, bell: hands.bell, you });
  }
  $("#pause").disabled = !live;
  $("#ask").setAttribute("aria-busy", String(working));
  draw(
    $("#ask"),
    Object.entries(CARDS).map(([each, build]) => each === name && build()),
  );
  if (was !== name) focusNext();
}

/** Space is a pad or nothing, wherever the focus is, and Enter presses nobody else's pad. */
function isStray({ key, target }) {
  if (key === " ") return shown !== "seating" && !target.closest("dialog");
  return key === "Enter" && Object.keys(keys).length > 1 && target.closest("#pads");
}

function keyDown(event) {
  const id = Object.keys(keys).find((each) => keys[each] === keyOf(event));
  if (event.ctrlKey || event.metaKey || event.altKey || $("dialog")) return;
  if (id || isStray(event)) event.preventDefault();
  if (event.repeat || (id && event.key === " " && event.target.closest(".keypad"))) return;
  if (id) press(id, event.timeStamp);
  else if (event.key === "Escape" && !$("#pause").disabled) pause();
}

/** The whole mat is a lone player's pad. Among several, each has their own mouse. */
function touchMat({ target, timeStamp }) {
  const [people, seat] = [peopleOf(view()), target.closest("[data-seat]")?.dataset.seat];
  press(people.find((player) => people.length === 1 || player.seat === seat)?.id, timeStamp);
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
for (const type of ["role", "seats", "family", "offline"]) box.on(type, show);
stayAwake();
$("#pause").onclick = pause;
$("#mat").onpointerdown = touchMat;
document.addEventListener("keydown", keyDown);
document.addEventListener("keyup", (event) => isStray(event) && event.preventDefault());
for (const type of ["keydown", "pointerdown"])
  addEventListener(type, () => calming && waitForCalm());
// A hidden page's timers crawl, and nobody is looking at it: stop the game.
document.addEventListener("visibilitychange", () => document.hidden && voice.giveBack());
