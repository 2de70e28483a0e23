// Records, past games and downloads. With ?game=N, that one game throw by throw.

import { connect } from "/static/box.js";
import { $, art, el, svg } from "/static/dom.js";
import { throwCard } from "./throw.js";
import { milliseconds, named } from "./words.js";

const PAGE = 20;
const TITLES = { kitty: "Kitty Cat", cards: "Cats Chase Mice" };
const DEEDS = [
  ["escapes", "Got away", "green"],
  ["captures", "Caught", "red"],
  ["false_starts", "Too soon", "yellow"],
  ["mice_caught", "Mice trapped", "cat"],
];

const box = connect();
const card = (heading, ...more) =>
  el("section", { class: "card stack" }, el("h2", {}, heading), more);
const download = (path, words) =>
  el("a", { class: "button", href: `/api/v1/${path}`, download: true }, words);
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

function bar(count, most, seat) {
  const node = el("span", { class: "amount", "data-seat": seat });
  node.style.setProperty("--share", count / most);
  return node;
}

/** The usual reaction, game by game: a line that falls is a player getting quicker. */
function trend(progress) {
  const times = progress.slice(-12).map((game) => game.median_ms);
  if (times.length < 2) return null;
  const [low, high] = [Math.min(...times), Math.max(...times)];
  const spots = times.map((ms, game) => [
    54 + (192 * game) / (times.length - 1),
    46 - (38 * (ms - low)) / (high - low || 1),
  ]);
  const [first, last] = [times[0], times.at(-1)].map(milliseconds);
  const label = `Over ${times.length} games, from ${first} to ${last}`;
  return svg(
    "svg",
    { class: "trend", viewBox: "0 0 300 56", role: "img", "aria-label": label },
    svg("polyline", { points: spots.join(" ") }),
    spots.map(([cx, cy]) => svg("circle", { cx, cy, r: 4 })),
    svg("text", { x: 46, y: spots[0][1] + 4, "text-anchor": "end" }, first),
    svg("text", { x: 254, y: spots.at(-1)[1] + 4 }, last),
  );
}

function record(player, most) {
  const time = (words, ms) =>
    el("p", {}, el("span", { class: "display" }, milliseconds(ms)), words);
  return el(
    "section",
    { class: "card stack record" },
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, el("bdi", {}, named(player.name))),
      el(
        "p",
        { class: "wins" },
        player.wins > 0 && art("crown"),
        `${counted(player.wins, "win")} in ${counted(player.games, "game")}`,
      ),
    ),
    el(
      "div",
      { class: "times" },
      time("best", player.best_reaction_ms),
      time("usual", player.median_reaction_ms),
    ),
    trend(player.progress),
    el(
      "dl",
      {},
      DEEDS.map(([key, words, seat]) => [
        el("dt", {}, words),
        el("dd", {}, bar(player[key], most, seat), String(player[key])),
      ]),
    ),
  );
}

function chart(players) {
  const told = players
    .filter(({ progress }) => progress.length)
    .map(
      ({ name, progress }) =>
        `${name}: from ${milliseconds(progress[0].median_ms)} to ${milliseconds(progress.at(-1).median_ms)}.`,
    );
  return (
    told.length > 0 &&
    el(
      "section",
      { class: "card stack chart" },
      el("h2", {}, "Getting quicker?"),
      el("img", { src: "/api/v1/records/chart.svg", alt: told.join(" "), width: 760, height: 380 }),
    )
  );
}

const headStarts = (starts) =>
  starts.length > 0 &&
  card(
    "For an even game",
    el(
      "p",
      {},
      starts
        .map(({ name, ms }) => `${named(name)}: ${ms ? `${ms} ms head start` : "none"}.`)
        .join(" "),
    ),
  );

function summary(game) {
  const when =
    game.started &&
    new Date(game.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const notes = [when, game.state !== "finished" && game.state, game.bots && "bots only"];
  return [
    el(
      "p",
      { class: "row spread" },
      el("span", { class: "display" }, `${game.number}. ${TITLES[game.game] ?? game.game}`),
      el("span", { class: "hint" }, notes.filter(Boolean).join(" · ")),
    ),
    el(
      "p",
      { class: "row standings" },
      game.players.map(({ name, score, winner, bot }) =>
        el(
          "span",
          { class: winner ? "winner" : null },
          winner && [art("crown"), el("span", { class: "unseen" }, "Winner: ")],
          el("bdi", {}, named(name)),
          bot && " (bot)",
          el("b", {}, ` ${score ?? "–"}`),
        ),
      ),
    ),
  ];
}

function gameList(first) {
  const list = el("ul", { class: "games" });
  const older = el("button", {}, "Older games");
  const add = (games) => {
    list.append(
      ...games.map((game) =>
        el("li", {}, el("a", { href: `/history?game=${game.number}` }, summary(game))),
      ),
    );
    older.hidden = games.length < PAGE;
    older.onclick = async () => {
      const more = await box.get(`history?limit=${PAGE}&before=${games.at(-1).number}`);
      if (more) add(more);
    };
  };
  add(first);
  return card(
    "Games",
    list,
    older,
    el(
      "div",
      { class: "row" },
      "Download:",
      download("export/csv", "CSV"),
      download("export/json", "JSON"),
    ),
  );
}

const nothing = (heading, words) =>
  el(
    "section",
    { class: "card stack empty" },
    art("cat-sly"),
    el("h2", {}, heading),
    el("p", {}, words),
    el("a", { class: "button go", href: "/" }, "Play"),
  );

async function everything() {
  const [records, games] = await Promise.all([
    box.get("records"),
    box.get(`history?limit=${PAGE}`),
  ]);
  if (!records || !games) return [nothing("The records cannot be read", "Try again in a moment.")];
  if (!games.length) return [nothing("No games yet", "Every throw that you play is kept here.")];
  const most = Math.max(
    1,
    ...records.players.flatMap((player) => DEEDS.map(([key]) => player[key])),
  );
  return [
    el(
      "div",
      { class: "cards" },
      records.players.map((player) => record(player, most)),
    ),
    headStarts(records.head_starts),
    chart(records.players),
    gameList(games),
  ];
}

async function oneGame(number) {
  const result = await box.get(`history/${number}`);
  if (!result) return [nothing("There is no such game", "It may have been played on another box.")];
  const forms = { csv: "CSV", json: "JSON", ...(result.score && { trace: "Trace" }) };
  return [
    card(
      "Throw by throw",
      summary(result.summary),
      el(
        "div",
        { class: "row" },
        el("a", { class: "button go", href: "/history" }, "All games"),
        Object.entries(forms).map(([form, words]) =>
          download(`export/${form}?game=${number}`, words),
        ),
      ),
    ),
    el(
      "div",
      { class: "cards" },
      result.score?.throws.map((thrown) =>
        el("section", { class: "card stack" }, throwCard(thrown)),
      ),
    ),
  ];
}

const asked = Number.parseInt(new URLSearchParams(location.search).get("game"), 10);
$("#content").append(...(await (asked > 0 ? oneGame(asked) : everything())).filter(Boolean));
