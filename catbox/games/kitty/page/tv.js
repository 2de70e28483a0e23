// The scoreboard for the sofa. It only watches, so it needs no code.

import { connect } from "/static/box.js";
import { $ } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { Stage } from "./stage.js";

const box = connect();
const stage = new Stage();

showJoin(box, $("#join"));
box.on("scene", (scene) => {
  if (scene.game !== "kitty") return location.replace(`/${scene.game}/tv`);
  stage.show(scene);
  $("#join").hidden = !["lobby", "offer"].includes(scene.public.phase);
});

$("#fill").hidden = !document.fullscreenEnabled;
$("#fill").onclick = () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
};
