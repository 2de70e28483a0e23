// The party for the whole room: who is on, who is next, and the standings. It only watches.

import { stayAwake } from "/static/awake.js";
import { $, art, classes, draw, el } from "/static/dom.js";
import { fitNames } from "/static/fit.js";
import { _, language, pgettext } from "/static/language.js";
import {
  followParty,
  guestsCode,
  inState,
  podium,
  progress,
  seats,
  standings,
  tableTitle,
  whoPlaysTheFinal,
} from "./parts.js";

const TURN_MS = 8000; // a long list is shown a screenful at a time
const ROWS = 12;
const LEADERS = 3; // on every screenful of the standings
const HEATS = 6;
const GUESTS = 60;

let latest = { party: null, invitation: null };
let turn = 0;

function screenful(list, size) {
  const start = (turn % Math.max(1, Math.ceil(list.length / size))) * size;
  return list.slice(start, start + size);
}

const card = (key, state, title, contents) =>
  el("section", { key, class: `card heat ${state}` }, el("h2", {}, title), contents);

function heatOn(heat, several) {
  const [words, numbered] = heat.stopped
    ? [_("Waiting to carry on"), _("Mat {mat}: Waiting to carry on", heat)]
    : heat.state === "called"
      ? [_("Come and play!"), _("Mat {mat}: Come and play!", heat)]
      : [_("On now"), _("Mat {mat}: On now", heat)];
  return card(
    heat.id,
    heat.stopped ? "called" : heat.state,
    several ? numbered : words,
    seats(heat),
  );
}

function heats(party) {
  const several = party.mats.length > 1;
  const on = inState(party, "called", "playing").sort((a, b) => a.mat - b.mat);
  // Children who are being called must not wait for their mat's turn on the screen.
  const shown =
    on.length <= HEATS
      ? on
      : [
          ...screenful(inState(party, "called"), HEATS),
          ...screenful(inState(party, "playing"), HEATS),
        ];
  const coming = inState(party, "waiting").map((heat) => [!heat.round, seats(heat)]);
  if (party.final_next) coming.push([true, el("p", {}, whoPlaysTheFinal(party))]);
  const titles = [
    [pgettext("heats to come", "Next"), _("Next: the final!")],
    [_("After that"), _("After that: the final!")],
  ];
  const last = on.length ? [] : inState(party, "done").slice(-1);
  return [
    ...last.map((heat) => card(heat.id, "done", _("Just played"), seats(heat))),
    ...shown.slice(0, HEATS).map((heat) => heatOn(heat, several)),
    ...coming
      .slice(0, several || !on.length ? 2 : 1)
      .map(([isFinal, who], place) => card(place, "waiting", titles[place][Number(isFinal)], who)),
  ];
}

function welcome(party) {
  const names = screenful(party?.standings ?? [], GUESTS).map(({ name }) => el("bdi", {}, name));
  return el("div", { class: "welcome" }, art("cat-glad"), el("p", { class: "display" }, names));
}

function show() {
  const { party, invitation } = latest;
  const ranked = party?.standings.filter((row) => row.place) ?? [];
  const rows = [...ranked.slice(0, LEADERS), ...screenful(ranked.slice(LEADERS), ROWS - LEADERS)];
  const cards = party?.phase === "playing" && heats(party);
  draw($("#progress"), party ? progress(party) : _("No party yet"));
  draw(
    $("#invitation"),
    invitation && [el("span", {}, _("Watch by phone")), guestsCode(invitation)],
  );
  $("#table").hidden = !rows.length;
  draw($("#table"), rows.length > 0 && [el("h2", {}, tableTitle(party.phase)), standings(rows)]);
  $("#main").className = classes({ heats: cards, crowded: cards && cards.length > 3 });
  draw($("#main"), cards || (party?.phase === "over" ? podium(party) : welcome(party)));
  fit($("#table"), [0.28, 0.14, 0.07]);
  fit($("#main"), [0.56, 0.28, 0.14, 0.07]);
}

/** As large as will fit, since nobody can scroll a TV. */
function fit(node, steps) {
  const fits = (size) => {
    node.style.setProperty("--size", `${size}em`);
    return node.scrollHeight <= node.clientHeight;
  };
  let size = 0.5;
  for (const step of steps) if (fits(size + step)) size += step;
  fits(size);
  fitNames(node);
}

stayAwake();
addEventListener("resize", show);
document.fonts.addEventListener("loadingdone", show);
followParty((answer) => {
  // If a reload has not helped, something has kept the old catalogue, and another will not.
  if (answer.language !== language && history.state !== answer.language) {
    history.replaceState(answer.language, "");
    location.reload();
  }
  latest = answer;
  show();
});
setInterval(() => {
  turn += 1;
  show();
}, TURN_MS);
