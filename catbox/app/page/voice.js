// All that the box can say, with a mark on what the family has recorded.

import { connect } from "/static/box.js";
import { $, button, draw, el } from "/static/dom.js";
import { _ } from "/static/language.js";
import { record } from "./take.js";

const box = connect();
let listing = null;
let asked = 0;

const isCall = ({ key }) => /^call_\d+$/.test(key);
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function entry(item) {
  // Translators: on what the family has recorded.
  const words = [
    el("bdi", {}, item.words ?? item.name),
    el("span", { class: "badge" }, _("recorded")),
  ];
  return button(words, () => record(box, item, listing), {
    key: item.key ?? item.id,
    class: item.kept && "kept",
  });
}

function show() {
  if (!listing) return;
  const wanted = plain($("#find").value);
  const isWanted = (clip) => !isCall(clip) && plain(clip.words).includes(wanted);
  draw($("#names"), listing.names.map(entry));
  draw($("#calls"), listing.clips.filter(isCall).map(entry));
  draw($("#lines"), listing.clips.filter(isWanted).map(entry));
}

async function refresh() {
  const turn = ++asked;
  const answer = await box.get("recordings");
  if (answer && turn === asked) listing = answer;
  show();
}

$("#find").addEventListener("input", show);
box.on("family", refresh); // which also comes each time the box is found again
box.on("recordings", refresh);
