// The party for the whole room: who is on, who is next, and the standings. It only watches.

import { stayAwake } from "/static/awake.js";
import { connect } from "/static/box.js";
import { $, art, el, redraw, write } from "/static/dom.js";
import { _, number, pgettext } from "/static/language.js";
import { followParty, inState, named, podium, progress, seats, tableTitle } from "./parts.js";

const TURN_MS = 8000; // a long list is shown a screenful at a time
const ROWS = 12;
const LEADERS = 3; // on every screenful of the standings
const HEATS = 6;
const GUESTS = 60;

let party = null;
let turn = 0;

function screenful(list, size) {
  const start = (turn % Math.max(1, Math.ceil(list.length / size))) * size;
  return list.slice(start, start + size);
}

const heatCard = ({ heat, title }) =>
  el("section", { class: `card heat ${heat.state}` }, el("h2", {}, title), seats(heat));

function heats() {
  const several = party.mats.length > 1;
  const title = (heat) => {
    if (heat.state === "called") {
      return several ? _("Mat {mat}: Come and play!", heat) : _("Come and play!");
    }
    return several ? _("Mat {mat}: On now", heat) : _("On now");
  };
  const on = inState(party, "called", "playing").sort((a, b) => a.mat - b.mat);
  const next = inState(party, "waiting").slice(0, several || !on.length ? 2 : 1);
  // Children who are being called must not wait for their mat's turn on the screen.
  const called = on.filter((heat) => heat.state === "called");
  const shown =
    on.length <= HEATS
      ? on
      : [...screenful(called, HEATS), ...screenful(inState(party, "playing"), HEATS)];
  const last = on.length ? [] : inState(party, "done").slice(-1);
  return [
    ...last.map((heat) => ({ heat, title: _("Just played") })),
    ...shown.slice(0, HEATS).map((heat) => ({ heat, title: title(heat) })),
    ...next.map((heat, place) => ({
      heat,
      title: place ? _("After that") : pgettext("heats to come", "Next"),
    })),
  ];
}

const welcome = (names) =>
  el("div", { class: "welcome" }, art("cat-glad"), el("p", { class: "display" }, names.map(named)));

const table = (rows) => [
  el("h2", {}, tableTitle(party.phase)),
  el(
    "ol",
    { class: "standings" },
    rows.map((row) =>
      el(
        "li",
        { class: row.here ? null : "gone" },
        el("span", { class: "place" }, row.place),
        named(row.name),
        el("b", {}, number(row.points)),
      ),
    ),
  ),
];

function draw() {
  const main = $("#main");
  const ranked = party?.standings.filter((row) => row.place) ?? [];
  const rows = [...ranked.slice(0, LEADERS), ...screenful(ranked.slice(LEADERS), ROWS - LEADERS)];
  write($("#progress"), party ? progress(party) : _("No party yet"));
  $("#table").hidden = !rows.length;
  redraw($("#table"), [party?.phase, rows], () => rows.length > 0 && table(rows));
  const cards = party?.phase === "playing" && heats();
  const guests = party?.standings.map((row) => row.name) ?? [];
  main.className = cards ? `heats ${cards.length > 3 ? "crowded" : ""}` : "";
  if (cards) redraw(main, cards, () => cards.map(heatCard));
  else if (party?.phase === "over") redraw(main, { podium: party.podium }, podium);
  else redraw(main, screenful(guests, GUESTS), welcome);
  fit(main);
}

/** As large as will fit, since nobody can scroll a TV. */
function fit(node) {
  const fits = (size) => {
    node.style.setProperty("--size", `${size}em`);
    return node.scrollHeight <= node.clientHeight;
  };
  let size = 0.5;
  for (const step of [0.56, 0.28, 0.14, 0.07]) if (fits(size + step)) size += step;
  fits(size);
}

stayAwake();
addEventListener("resize", draw);
document.fonts.addEventListener("loadingdone", draw);
followParty(connect(), (latest) => {
  party = latest;
  draw();
});
setInterval(() => {
  turn += 1;
  draw();
}, TURN_MS);
