// The virtual mat: this page is the table, the players' hands and the box's voice.

import { connect } from "/static/box.js";
import { $, art, el, redraw } from "/static/dom.js";
import { Voice } from "/static/voice.js";
import { Hands, peopleOf } from "./hands.js";
import { keypad } from "./keypad.js";
import { Pads } from "./pads.js";
import { seatingForm, WAYS } from "./seating.js";
import { Stage } from "./stage.js";
import { startGame } from "./table.js";
import { inGame } from "./words.js";

const asked = new URLSearchParams(location.search).get("as");
const way = Object.hasOwn(WAYS, asked) ? asked : "mouse";

const box = connect();
const voice = new Voice(box);
const stage = new Stage();
const hands = new Hands(box, voice, show);
const pads = new Pads($("#pads"), stage.picture.node, (id, at) => hands.press(id, at));
const command = (name) => box.command("kitty", { do: name });
const view = () => (box.scene.game === "kitty" ? box.scene.public : null);

let afresh = false; // the player would rather begin again than carry on
let busy = false;

/** One thing at a time, however often its button is pressed. */
const alone =
  (work) =>
  async (...given) => {
    if (busy) return;
    $("#ask").ariaBusy = busy = true;
    try {
      await work(...given);
    } finally {
      $("#ask").ariaBusy = busy = false;
      show();
    }
  };

async function takeMat() {
  if (voice.role === "mat") return true;
  return (await voice.take("mat")) && box.soon("role", () => voice.role === "mat");
}

const begin = alone(async (table) => {
  voice.wake();
  if (!view() && !(await box.host("kitty"))) return;
  if (await takeMat()) await startGame(box, hands, table);
  afresh = false;
});

const carryOn = alone(async () => {
  if (!(await takeMat())) return;
  hands.follow(view());
  if (["paused", "offer", "over"].includes(view().phase)) await command("start");
});

function needed() {
  if (!box.hello.virtual) return "real";
  if (afresh || !view() || view().phase === "lobby") return "seating";
  if (view().phase === "over") return "again";
  if (!peopleOf(view()).length) return "seating";
  if (voice.role !== "mat" || !inGame(view()) || view().phase === "paused") return "paused";
  return view().picking && peopleOf(view()).some((each) => each.seat === "cat") ? "pick" : "";
}

// The box asks for the bowl to be put down, so that is the picture on the button.
const choice = (go, other) =>
  el(
    "div",
    { class: "row" },
    el("button", { class: "go big", onclick: carryOn }, art("bowl"), go),
    el(
      "button",
      {
        onclick: () => {
          afresh = true;
          show();
        },
      },
      other,
    ),
  );

function preview(seats) {
  const all = (value) => Object.fromEntries(seats.map((seat) => [seat, value]));
  stage.picture.show({ levels: all(true), states: all("ready") });
}

const CARDS = {
  real: () =>
    el(
      "div",
      { class: "card stack" },
      el("h2", {}, "This box has a real mat"),
      el("p", {}, "Put your mice on it! To play on a screen instead, start catbox with --sim."),
      el("a", { class: "button go", href: "/tv" }, "Watch the scoreboard"),
    ),
  seating: () => seatingForm(way, view()?.names ?? {}, preview, begin),
  paused: () =>
    el(
      "div",
      { class: "card stack" },
      el("h2", {}, "The game is waiting"),
      choice("Carry on", "New game"),
    ),
  again: () => choice("Play again", "Change players"),
  pick: () => el("div", { class: "card stack" }, el("h2", {}, "Cat, pick a number"), keypad(box)),
  "": () => null,
};

/** Bots tidy up at once. Keep the bowl on the mice that it caught while the verdict is told. */
function asJudged({ phase, last, slots }) {
  if (phase !== "verdict" || !last || last.undone) return {};
  const told = Object.entries(slots).filter(([, state]) => ["caught", "escaped"].includes(state));
  const mice = told.map(([seat, state]) => [seat, state === "caught"]);
  return { ...Object.fromEntries(mice), bowl: last.landing_ms !== null };
}

function show() {
  if (!box.scene) return;
  const [card, ask] = [needed(), $("#ask")];
  if (view() && card !== "seating") {
    const people = peopleOf(view());
    const you = people.length === 1 ? people[0].id : null;
    const levels = { ...hands.levels, ...asJudged(view()) };
    stage.show(box.scene, { levels, call: hands.call, you });
    pads.show(view());
  }
  $("#pads").inert = !["", "pick"].includes(card);
  $("#pause").disabled = $("#pads").inert;
  if (document.body.dataset.ask === card) return;
  document.body.dataset.ask = card;
  if (card === "seating") redraw($("#progress"), null, () => "Kitty Cat");
  redraw(ask, card, CARDS[card]);
  (ask.querySelector(".go, .keypad button") ?? $("#pads button"))?.focus({ preventScroll: true });
}

box.on("scene", () => {
  if (view()) hands.follow(view());
  show();
});
box.on("role", show);
box.on("offline", show);
$("#pause").onclick = () => command("pause");
document.addEventListener("keydown", ({ key }) => key === "Escape" && $("#pause").click());
// A hidden page's timers crawl, and nobody is looking at it: stop the game.
document.addEventListener("visibilitychange", () => document.hidden && voice.giveBack());
