// The page that people play on: a phone with one seat, or a tablet with several, passed round.

import { connect } from "/static/box.js";
import { $, areYouSure, el, popUp, write } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { showActions, tableActions, turnActions } from "./actions.js";
import { Keeper } from "./keeper.js";
import { showLesson } from "./lesson.js";
import { Lobby } from "./lobby.js";
import { parade, spoken } from "./pictures.js";
import { furnish } from "./room.js";
import { Table } from "./table.js";
import { Turn, tapsFor } from "./turn.js";

const NO_SECRETS = { lifted: {}, drawn: null, moves: [] };

const box = connect({ seats: true });
const voice = furnish(box);
const send = (command, player) => box.command("cards", command, player);
const table = new Table($("#table"), tap);
const lobby = new Lobby($("#lobby"), send, claim);
const keeper = new Keeper($("#keeper"), send);
const invitation = el("div");

let me = null; // whose hand is nearest
let unveiled = false; // whether they have said that the device is in their hands
let turn = new Turn(null, NO_SECRETS);
let announced = null;
let keyboard = false;

async function claim(player) {
  if (box.seats?.seats[player] === "away" && !(await box.free(player))) return;
  await box.claim(player);
}

async function play(command) {
  const playing = turn;
  if (playing.sent) return;
  playing.sent = true;
  if (!(await send(command, me))) playing.sent = false;
}

function tap(spot) {
  const { may_look: mayLook, looking } = turn.mine;
  if (spot in turn.choices) {
    const move = turn.tap(spot);
    move ? play(move) : update();
  } else if (mayLook && outerCards().includes(spot)) play({ do: looking ? "hide" : "look" });
}

const outerCards = () => [`${me}0`, `${me}3`];

/** Settles whose secrets may show. Returns whoever a shared device must first be passed to. */
function passTo(view, held) {
  const wanted = ["look", "play"].includes(view.phase)
    ? view.awaited.filter((id) => held.includes(id))
    : [];
  if (!held.includes(me)) [me, unveiled] = [held[0] ?? null, false];
  if (held.length === 1) unveiled = true;
  else if (wanted.length ? !wanted.includes(me) : view.phase !== "play") unveiled = false;
  return !unveiled && view.players.find(({ id }) => id === wanted[0]);
}

function handOver(player, phase) {
  if (phase === "look" && announced !== player.id && voice.role)
    voice.say(["cards_pass", spoken(player)]);
  announced = player.id;
  return {
    label: `I'm ${player.name}`,
    picture: player.id,
    seat: player.id,
    act() {
      [me, unveiled, announced] = [player.id, true, null];
      update();
    },
  };
}

function emptySeats({ phase, players, rules }, seats) {
  if (phase === "lobby" || rules.real_cards) return [];
  const open = ({ id }) => seats[id] === "free" || (seats[id] === "away" && !box.seats.sealed);
  return players.filter(open).map(({ id, name }) => ({
    label: `Sit as ${name}`,
    picture: id,
    seat: id,
    act: () => claim(id),
  }));
}

function elsewhere() {
  for (const node of ["#lobby", "#table", "#lesson", "#keeper"]) $(node).hidden = true;
  write($("#prompt"), "Keep the little cats. Lose the big rats!");
  write($("#advice"), "The box is set for another game.");
  showActions($("#actions"), [
    { label: "Play cards instead", picture: "cards", main: true, act: () => box.host("cards") },
  ]);
}

function update() {
  if (!box.scene) return;
  $("#parade").hidden = box.scene.game === "cards";
  if (box.scene.game !== "cards") return elsewhere();
  const { public: view, private: secrets } = box.scene;
  const seats = box.seats?.seats ?? {};
  const held = view.players.map(({ id }) => id).filter((id) => id in secrets);
  const next = passTo(view, held);
  const mine = unveiled ? secrets[me] : NO_SECRETS;
  const changed = JSON.stringify([me, mine]) !== JSON.stringify([turn.me, turn.mine]);
  if (changed) turn = new Turn(me, mine);

  lobby.show(view, held, seats);
  keeper.show(view);
  table.show(view, view.rules.real_cards ? null : me, mine);
  const looks = view.phase === "look" && mine.may_look && !mine.looking ? outerCards() : [];
  table.offer(
    [...Object.keys(turn.choices), ...looks],
    turn.chosen,
    turn.hinted ? tapsFor(mine.hint.move, me) : [],
  );
  const asked = view.sum && (held.includes(view.sum.child) || seats[view.sum.child] !== "here");
  showLesson($("#lesson"), view, asked && ((total) => send({ do: "answer", total })));
  if (view.sum) $("#table").hidden = true;

  write($("#advice"), next ? `Pass it to ${next.name}.` : (turn.advice[0] ?? ""));
  write($("#seen"), turn.seen);
  showActions($("#actions"), [
    next && handOver(next, view.phase),
    ...turnActions(turn, { play, update, say: (words) => voice.say(words) }),
    ...(held.length && !view.awaited.some((id) => seats[id] === "free")
      ? []
      : emptySeats(view, seats)),
    ...tableActions(view, send),
  ]);
  if (changed && turn.advice.length) $(".near")?.scrollIntoView({ block: "nearest" });
  keepFocus();
}

/** A keyboard or a screen reader is taken to the next thing to press, once its own has gone. */
function keepFocus() {
  const { activeElement: focused } = document;
  if (!keyboard || (focused !== document.body && focused.getAttribute("aria-disabled") !== "true"))
    return;
  (
    $('.spot[aria-disabled="false"]') ??
    $(".numbers :enabled") ??
    $("#actions :is(.go, [data-seat])")
  )?.focus();
}

document.addEventListener(
  "click",
  (event) => {
    keyboard = event.detail === 0;
    // The second half of a double tap would land on the next button, and could end the only look.
    if (event.detail > 1 && event.target.closest("#actions, #table")) event.stopPropagation();
  },
  true,
);

/** Let go of a seat that somebody has emptied, so that another device can have it. */
function tidySeats({ game, public: view, private: secrets }) {
  if (game !== "cards" || view.phase !== "lobby") return;
  for (const id of Object.keys(secrets)) {
    if (!view.players.some((player) => player.id === id)) box.free(id);
  }
}

$("#more").onclick = () =>
  popUp("Cats Chase Mice", (close) => {
    const phase = box.scene?.game === "cards" ? box.scene.public.phase : "lobby";
    const sure = (label, question, command) =>
      el(
        "button",
        {
          async onclick() {
            close();
            if (await areYouSure(question, "Yes")) send({ do: command });
          },
        },
        label,
      );
    return [
      invitation,
      el("a", { class: "button", href: "/cards/tv" }, "Show the table for a TV"),
      me &&
        el(
          "button",
          {
            onclick() {
              close();
              box.free(me);
            },
          },
          "Move my seat to another screen",
        ),
      ["look", "play"].includes(phase) &&
        sure("Deal this round again", "Throw this round in?", "scrap"),
      phase !== "lobby" && sure("End the match", "End the match for everyone?", "leave"),
      el("button", { class: "go", onclick: () => close() }, "Back"),
    ];
  });

$("#parade").append(...parade());
showJoin(box, invitation, "/cards/");
box.on("scene", update);
box.on("scene", tidySeats);
box.on("seats", update);
