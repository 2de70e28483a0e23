// The referee's controls: set up, start, pause, put things right, and the Cat's secret numbers.

import { connect } from "/static/box.js";
import { $, areYouSure, art, el, redraw, write } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { keypad } from "./keypad.js";
import { showProgress, showScores } from "./scores.js";
import { setupForm } from "./setup.js";
import { throwCard } from "./throw.js";
import { inGame, NUMBERS } from "./words.js";

const GO = { lobby: "Start", offer: "Carry on", paused: "Carry on", over: "Play again" };

const box = connect();
const command = (name, more) => box.command("kitty", { do: name, ...more });

function showLast({ last }) {
  $("#last").hidden = !last;
  redraw(
    $("#last"),
    last,
    () =>
      last &&
      throwCard(last, (verdict, ruling) =>
        command("overrule", {
          player: verdict.player_id,
          verdict: ruling,
          was: verdict.verdict,
          throw: last.number,
        }),
      ),
  );
  $("#undo").disabled = !last;
  // Naming the throw means that two phones which both press Undo strike out only one.
  $("#undo").onclick = () => command("undo", last.undone ? {} : { throw: last.number });
}

function show(scene) {
  const view = scene.public;
  showProgress($("#progress"), scene);
  write($("#prompt"), view.call ? `${NUMBERS[view.call]}!` : view.prompt);
  redraw($("#go"), GO[view.phase] ?? "Pause", (words) => [
    art(words === "Pause" ? "pause" : "play"),
    el("span", {}, words),
  ]);
  $("#go").onclick = () => command(GO[view.phase] ? "start" : "pause");
  showScores($("#scores"), view);
  showLast(view);

  $("#pick").hidden = view.rules.caller !== "cat" || !inGame(view);
  $("#pick")
    .querySelectorAll("button")
    .forEach((key) => {
      key.disabled = !view.picking;
    });
  write($("#picked"), view.picking ? "Hide your phone! Pick 1 to pounce." : "Wait for the chant.");

  $("#setup").hidden = !["lobby", "over"].includes(view.phase);
  const { rules, names, head_starts: headStarts } = view;
  redraw($("#setup"), { rules, names, headStarts }, (now) =>
    setupForm(now, (setup) => command("setup", setup)),
  );
  $("#leave").hidden = ["lobby", "over"].includes(view.phase);
}

box.on("scene", (scene) => {
  const ours = scene.game === "kitty";
  [$("#kitty").hidden, $("#elsewhere").hidden] = [!ours, ours];
  $("#follow").href = `/${scene.game}/`;
  if (ours) show(scene);
});
box.on("hello", ({ control }) => {
  $("#unlock").hidden = control;
});
box.on("volume", ({ percent }) => {
  $("#volume").value = percent;
});

showJoin(box, $("#join"));
$("#pick").append(keypad(box));
$("#unlock").onclick = () => box.control();
$("#switch").onclick = () => box.host("kitty");
$("#volume").onchange = async ({ target }) => {
  if (!(await box.post("volume", { percent: target.valueAsNumber })))
    target.value = box.volume.percent;
};
$("#leave").onclick = async () => {
  if (await areYouSure("End this game with no winner?", "End it")) command("leave");
};
