// The scoreboard for the sofa. It only watches.

import { stayAwake } from "/static/awake.js";
import { connect } from "/static/box.js";
import { $, art, draw } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { showStage } from "./stage.js";

const box = connect();

stayAwake();
showJoin(box, $("#join"));
box.televise("kitty", (scene) => {
  const { phase, feats } = scene.public;
  const latest = phase !== "over" && feats.at(-1); // at the end, the podium has them all
  $("#join").hidden = !["lobby", "offer"].includes(phase);
  $("#board").classList.toggle("joining", !$("#join").hidden);
  draw($("#feat"), latest && [art("crown"), latest.text]);
  showStage(scene);
});

$("#fill").hidden = !document.fullscreenEnabled;
$("#fill").onclick = () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
};
