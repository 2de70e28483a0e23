// The table for the sofa. It holds no seat, so the box never sends it a secret.

import { connect } from "/static/box.js";
import { $, draw, el, section } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { lesson } from "./lesson.js";
import { nameTag, parade } from "./pictures.js";
import { furnish } from "./room.js";
import { showTable } from "./table.js";

const box = connect();
const guest = (player) =>
  el("li", { key: player.id, class: "display", "data-seat": player.id }, nameTag(player));

furnish(box);
showJoin(box, $("#join"), "/cards/");
draw($("#parade"), parade());
box.televise("cards", ({ public: view }) => {
  $("#welcome").hidden = view.phase !== "lobby";
  draw($("#guests"), view.players.map(guest));
  showTable(view);
  section($("#lesson"), view.sum && lesson(view));
});
