// All that the box can say, with a mark on what the family has recorded.

import { connect } from "/static/box.js";
import { $, el, redraw } from "/static/dom.js";
import { _ } from "/static/language.js";
import { record } from "./take.js";

const box = connect();
let listing = null;
let asked = 0;

const isCall = ({ key }) => /^call_\d+$/.test(key);
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** Buttons outlive a change of mark, so that the keyboard comes back to where it was. */
function show(node, items) {
  const subjects = items.map(({ key, name, words = name }) => ({ key, name, words }));
  redraw(node, subjects, () =>
    subjects.map((subject) => {
      const onclick = ({ currentTarget: { classList } }) =>
        record(box, subject, { ...listing, kept: classList.contains("kept") });
      // Translators: on what the family has recorded.
      const mark = el("span", { class: "badge" }, _("recorded"));
      return el("button", { onclick }, el("bdi", {}, subject.words), mark);
    }),
  );
  for (const [n, { kept }] of items.entries()) node.children[n].classList.toggle("kept", kept);
}

function draw() {
  if (!listing) return;
  const wanted = plain($("#find").value);
  const isWanted = (clip) => !isCall(clip) && plain(clip.words).includes(wanted);
  show($("#names"), listing.names);
  show($("#calls"), listing.clips.filter(isCall));
  show($("#lines"), listing.clips.filter(isWanted));
}

async function refresh() {
  const turn = ++asked;
  const answer = await box.get("recordings");
  if (answer && turn === asked) listing = answer;
  draw();
}

$("#find").addEventListener("input", draw);
box.on("family", refresh); // which also comes each time the box is found again
box.on("recordings", refresh);
