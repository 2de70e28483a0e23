// The page that people play on: a phone with one seat, or a tablet with several, passed round.

import { connect } from "/static/box.js";
import { $, draw, memory, section } from "/static/dom.js";
import { personWith } from "/static/family.js";
import { _ } from "/static/language.js";
import { showActions, tableActions, turnActions } from "./actions.js";
import { Keeper } from "./keeper.js";
import { lesson } from "./lesson.js";
import { lobby } from "./lobby.js";
import { menu } from "./menu.js";
import { parade } from "./pictures.js";
import { furnish } from "./room.js";
import { freeEmptiedSeats, heldSeats, openSeats } from "./seating.js";
import { NO_SECRETS, showTable } from "./table.js";
import { Turn, tapsFor } from "./turn.js";

const box = connect({ seats: true });
const voice = furnish(box);
const send = (command, player) => box.command("cards", command, player);
const keeper = new Keeper(box, update);

let me = null; // whose hand is nearest
let unveiled = false; // whether they have said that the device is in their hands
let turn = new Turn(null, NO_SECRETS);
let announced = null;
let keyboard = false;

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
function passTo({ phase, awaited, spread }, held) {
  const due = phase === "look" ? awaited : phase === "play" ? [spread.turn] : [];
  if (!held.some(({ id }) => id === me)) [me, unveiled] = [held[0]?.id ?? null, false];
  // A shared device is anybody's between its players' turns, so it shows and does nothing. It is
  // still shared when all seats but one have been handed over, until that player has taken it.
  const settled = phase === "lobby" || (unveiled && due.includes(me));
  if (held.length > 1 || settled) memory.set("shared", held.length > 1);
  unveiled = (held.length === 1 && !memory.get("shared")) || (unveiled && due.includes(me));
  return !unveiled && held.find(({ id }) => due.includes(id));
}

/** Each stretch of words is a clip, and a language may have one on either side of the name. */
function passItTo(name) {
  const clips = ["cards_pass", "cards_pass_2"];
  const [before, after] = _("Pass it to {name}.")
    .split("{name}")
    .map((words) => (/\p{L}/u.test(words) ? [clips.shift()] : []));
  return [...before, name, ...after];
}

function askFor(player, phase) {
  if (phase === "look" && announced !== player.id && voice.role) {
    const { name = null, say, id: person } = personWith(box, player.person) ?? {};
    voice.say(passItTo({ name, say, person, seat: player.id }));
  }
  announced = player.id;
  return {
    label: _("I'm {name}", { name: player.name }),
    picture: player.id,
    seat: player.id,
    act() {
      [me, unveiled, announced] = [player.id, true, null];
      update();
    },
  };
}

function elsewhere() {
  for (const node of ["#lobby", "#table", "#lesson", "#keeper", "#sheet"]) $(node).hidden = true;
  $("#dock").hidden = false;
  draw($("#prompt"), _("Keep the little cats. Lose the big rats!"));
  draw($("#advice"), _("The box is set for another game."));
  showActions([
    { label: _("Play cards instead"), picture: "cards", main: true, act: () => box.host("cards") },
  ]);
}

function update() {
  if (!box.scene) return;
  $("#parade").hidden = box.scene.game === "cards";
  if (box.scene.game !== "cards") return elsewhere();
  const { public: view, private: secrets } = box.scene;
  const next = passTo(view, heldSeats(box));
  const mine = unveiled ? secrets[me] : NO_SECRETS;
  const changed = JSON.stringify([me, mine]) !== JSON.stringify([turn.me, turn.mine]);
  if (changed) turn = new Turn(me, mine);

  section($("#lobby"), view.phase === "lobby" && lobby(box));
  const swapping = turn.can("swap") && turn.chosen !== null;
  $("#table").classList.toggle("swapping", swapping);
  const looks = view.phase === "look" && mine.may_look && !mine.looking ? outerCards() : [];
  showTable(view, view.rules.real_cards ? null : me, mine, {
    open: [...Object.keys(turn.choices), ...looks],
    chosen: turn.chosen,
    hinted: turn.hinted ? tapsFor(mine.hint.move, me) : [],
    tap,
  });
  const asked = view.sum && (view.rules.real_cards || box.seatState(view.sum.child) !== "here");
  section(
    $("#lesson"),
    view.sum && lesson(view, asked && ((total) => send({ do: "answer", total }))),
  );
  const typing = keeper.show();
  if (view.sum || typing) $("#table").hidden = true;
  $("#dock").hidden = typing;

  draw($("#advice"), next ? _("Pass it to {name}.", { name: next.name }) : (turn.advice[0] ?? ""));
  draw($("#seen"), turn.seen);
  showActions([
    next && askFor(next, view.phase),
    ...turnActions(turn, { play, update, say: (words) => voice.say(words) }),
    ...openSeats(box),
    ...tableActions(view, box),
  ]);
  if (swapping) $("#table").scrollIntoView({ block: "nearest" });
  else if (changed && turn.advice.length) $(".near")?.scrollIntoView({ block: "nearest" });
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
  },
  true,
);

$("#more").onclick = menu(box);
draw($("#parade"), parade());
box.on("scene", () => freeEmptiedSeats(box));
for (const news of ["scene", "seats", "family"]) box.on(news, update);
