// The phone's and the TV's page for any game from another package. The TV's has no controls.

import { stayAwake } from "/static/awake.js";
import { connect } from "/static/box.js";
import { $, art, button, draw, el, nameText } from "/static/dom.js";
import { _ } from "/static/language.js";
import { Voice } from "/static/voice.js";

const VIRTUAL_MICE = ["red", "yellow", "green", "blue"];

const game = location.pathname.split("/")[2];
const box = connect();
const voice = new Voice(box);
const isTv = !$("#controls");

async function start() {
  const { virtual } = box.hello;
  if (virtual) await voice.take();
  if (await box.host(game)) box.command(game, { do: "start", mice: virtual ? VIRTUAL_MICE : [] });
}

function player({ name, seat, score, mark }, canLift) {
  const face = [
    art(mark === "winner" ? "crown" : seat),
    el("span", { class: "name" }, nameText(name)),
    el("span", {}, score),
  ];
  const lift = () => box.command(game, { do: "lift", mouse: seat });
  const tile = canLift ? button(face, lift) : el("p", { class: "display" }, face);
  return el("li", { key: seat, "data-seat": seat }, tile);
}

stayAwake();
if (isTv) box.televise(game, show);
else box.on("scene", show);

function show(scene) {
  const { games, virtual } = box.hello;
  const { phase, prompt, die, players = [] } = scene.game === game ? scene.public : {};
  const playing = phase === "playing";
  document.title = `${games[game].title} · catbox`;
  draw($("h1"), games[game].title);
  draw($("#die"), el("div", { "data-seat": die }, art(die ?? "paw")));
  draw($("#prompt"), prompt);
  draw(
    $("#players"),
    players.map((each) => player(each, playing && virtual && !isTv)),
  );
  if (isTv) return;
  const leave = () => box.command(game, { do: "leave" });
  draw(
    $("#controls"),
    playing
      ? button(_("End the game"), leave, { key: "leave" })
      : button([art("play"), _("Start")], start, { key: "start", class: "go" }),
  );
}
