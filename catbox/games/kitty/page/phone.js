// The referee's controls: set up, start, pause, put things right, and the Cat's secret numbers.

import { connect } from "/static/box.js";
import { $, art, el, redraw, shrinkToFit, write } from "/static/dom.js";
import { familyList } from "/static/family.js";
import { showJoin } from "/static/join.js";
import { _ } from "/static/language.js";
import { languageButton } from "/static/languages.js";
import { Keypad } from "./keypad.js";
import { Referee } from "./referee.js";
import { showProgress, showScores } from "./scores.js";
import { gameForm, showSeats } from "./setup.js";
import { caption, inGame, shout } from "./words.js";

const GO = {
  lobby: _("Start"),
  offer: _("Carry on"),
  paused: _("Carry on"),
  over: _("Play again"),
};

const box = connect({ seats: true });
const command = (name, more) => box.command("kitty", { do: name, ...more });
const keypad = new Keypad(box);
const referee = new Referee(box);
const game = gameForm(box);

function showCorrections({ phase, last, redo, throw: next, practice }) {
  const played = phase !== "offer" && !practice && (Boolean(last) || next > 1);
  $("#last").hidden = !played;
  redraw($("#throw"), last, () => last && referee.card(last));
  $("#undo").disabled = !played;
  $("#undo").onclick = () => command("undo", last && !last.undone ? { throw: last.number } : {});
  $("#redo").disabled = !redo;
  $("#redo").onclick = () => command("redo", { throw: redo });
  $("#mend").hidden = ["lobby", "offer"].includes(phase) || practice;
}

function show() {
  const { scene } = box;
  if (!scene) return;
  const ours = scene.game === "kitty";
  [$("#kitty").hidden, $("#elsewhere").hidden] = [!ours, ours];
  $("#follow").href = `/${scene.game}/`;
  if (!ours) return;

  const view = scene.public;
  showProgress($("#progress"), scene);
  write($("#prompt"), view.call ? shout(view.call) : caption(view));
  shrinkToFit($("#prompt"));
  redraw(
    $("#go"),
    GO[view.phase] ?? (view.practice ? _("Stop the lesson") : _("Pause")),
    (words) => [art(GO[view.phase] ? "play" : "pause"), el("span", {}, words)],
  );
  $("#go").onclick = () => command(GO[view.phase] ? "start" : "pause");
  $("#afresh").hidden = view.phase !== "offer";
  showScores($("#scores"), view);
  showCorrections(view);

  const person = view.players.some(({ seat, bot }) => seat === "cat" && !bot);
  $("#pick").hidden = view.rules.caller !== "cat" || !inGame(view) || !person;
  if (!$("#pick").hidden) keypad.show(view);

  $("#during").hidden = !inGame(view) || view.practice;
  for (const node of document.querySelectorAll(".between")) {
    node.hidden = !["lobby", "over"].includes(view.phase);
  }
  showSeats($("#seats"), box);
  game.show({ ...view.rules, pace: view.pace });
}

box.on("scene", show);
box.on("seats", show);
box.on("hello", ({ control }) => {
  $("#unlock").hidden = control;
});
box.on("volume", ({ percent }) => {
  $("#volume").value = percent;
});

showJoin(box, $("#join"));
$("#pick").append(keypad.node);
$("#game").append(game.node);
$("#family").append(familyList(box));
$("#comfort").append(languageButton(box));
$("#unlock").onclick = () => box.control();
$("#switch").onclick = () => box.host("kitty");
$("#lesson").onclick = () => command("lesson");
$("#tell").onclick = () => command("scores");
$("#afresh").onclick = () => referee.turnDown();
$("#throws").onclick = () => referee.allThrows();
$("#drop").onclick = () => referee.drop();
$("#end").onclick = () => referee.end();
$("#volume").onchange = async ({ target }) => {
  if (!(await box.post("volume", { percent: target.valueAsNumber })))
    target.value = box.volume.percent;
};
