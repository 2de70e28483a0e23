// The referee's controls: set up, start, pause, put things right, and the Cat's secret numbers.

import { connect } from "/static/box.js";
import { $, art, button, draw, el, section } from "/static/dom.js";
import { familyList } from "/static/family.js";
import { shrinkToFit } from "/static/fit.js";
import { showJoin } from "/static/join.js";
import { _ } from "/static/language.js";
import { languageButton, offerLanguage } from "/static/languages.js";
import { busy } from "/static/taps.js";
import { keypad } from "./keypad.js";
import { answers, disputable, dropSomeone, endGame, showAllThrows, turnDown } from "./referee.js";
import { showProgress, showScores } from "./scores.js";
import { gameForm, seatList } from "./setup.js";
import { caption, inGame, shout } from "./words.js";

const GO = {
  lobby: _("Start"),
  offer: _("Carry on"),
  paused: _("Carry on"),
  over: _("Play again"),
};

const box = connect({ seats: true });
const game = gameForm(box);
const command = (name, more = {}) => box.command("kitty", { do: name, ...more });
/** A game must not begin by other rules than the form shows. */
const begin = async (name) => (await busy(game.send())) && command(name);

function steering({ phase, practice, undo, redo }, between) {
  const go = GO[phase] ?? (practice ? _("Stop the lesson") : _("Pause"));
  const act = () => (between ? begin("start") : command(GO[phase] ? "start" : "pause"));
  const mend = (name, number, words) =>
    button(words, () => command(name, { throw: number }), { id: name, disabled: !number });
  return [
    button([art(GO[phase] ? "play" : "pause"), go], act, { id: "go", class: "go big" }),
    phase === "offer" && button(_("New game"), () => turnDown(box)),
    between && button(_("Teach us to play"), () => begin("lesson")),
    !["lobby", "offer"].includes(phase) &&
      !practice &&
      el(
        "div",
        { class: "deck" },
        mend("undo", undo, [
          art("undo"),
          undo ? _("Undo throw {number}", { number: undo }) : _("Undo"),
        ]),
        mend("redo", redo, [
          redo ? _("Bring back throw {number}", { number: redo }) : _("Redo"),
          art("undo"),
        ]),
      ),
  ];
}

function show() {
  const { scene } = box;
  if (!scene) return;
  const ours = scene.game === "kitty";
  [$("#kitty").hidden, $("#elsewhere").hidden] = [!ours, ours];
  $("#follow").setAttribute("href", box.hello.games[scene.game].page);
  if (!ours) return;

  const view = scene.public;
  const { phase, last, practice, asking } = view;
  const between = ["lobby", "over"].includes(phase);
  const person = view.players.some(({ seat, bot }) => seat === "cat" && !bot);
  for (const node of document.querySelectorAll(".between"))
    node.toggleAttribute("hidden", !between);
  $("#during").hidden = !inGame(view) || practice;
  $("#last").hidden = phase === "offer" || practice || !(last || view.undo);
  showProgress($("#progress"), scene);
  draw($("#prompt"), view.call ? shout(view.call) : caption(view));
  shrinkToFit($("#prompt"));
  draw($("#steer"), steering(view, between));
  section($("#answers"), asking && answers(box, asking));
  section($("#pick"), view.rules.caller === "cat" && inGame(view) && person && keypad(box));
  $("#pick").classList.toggle("open", Boolean($(".keypad")));
  showScores($("#scores"), view);
  draw($("#throw"), last && disputable(box, last));
  draw($("#seats"), seatList(box));
  game.show({ ...view.rules, pace: view.pace });
}

for (const type of ["scene", "seats", "family"]) box.on(type, show);
box.on("hello", ({ control }) => {
  $("#unlock").hidden = control;
});
box.on("volume", ({ percent }) => {
  $("#volume").value = percent;
});

showJoin(box, $("#join"));
offerLanguage(box, $("main"));
$("#game").append(game.node);
$("#family").append(familyList(box));
$("#comfort").append(languageButton(box));
$("#unlock").onclick = () => box.control();
$("#switch").onclick = () => box.host("kitty");
$("#tell").onclick = () => command("scores");
$("#throws").onclick = () => showAllThrows(box);
$("#drop").onclick = () => dropSomeone(box);
$("#end").onclick = () => endGame(box);
$("#volume").onchange = async () => {
  const slider = $("#volume");
  if (!(await box.post("volume", { percent: slider.valueAsNumber })))
    slider.value = box.volume.percent;
};
