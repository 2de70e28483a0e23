// The table for the sofa. It holds no seat, so the box never sends it a secret.

import { connect } from "/static/box.js";
import { $, el, redraw } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { showLesson } from "./lesson.js";
import { nameTag, parade } from "./pictures.js";
import { furnish } from "./room.js";
import { Table } from "./table.js";

const box = connect();
const table = new Table($("#table"));

furnish(box);
showJoin(box, $("#join"), "/cards/");
$("#parade").append(...parade());

box.on("scene", ({ game, public: view }) => {
  if (game !== "cards") return location.replace("/tv");
  $("#welcome").hidden = view.phase !== "lobby";
  redraw($("#guests"), view.players, (players) =>
    players.map((player) =>
      el("li", { class: "display", "data-seat": player.id }, nameTag(player)),
    ),
  );
  table.show(view);
  showLesson($("#lesson"), view);
});
