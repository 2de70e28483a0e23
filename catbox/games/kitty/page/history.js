// Records, past games and downloads. ?game=N shows one game, and ?player= one person.

import { connect } from "/static/box.js";
import { $, art, button, classes, draw, el, svg, unseen } from "/static/dom.js";
import { _, locale, ngettext, pgettext } from "/static/language.js";
import { busy } from "/static/taps.js";
import { throwCard } from "./throw.js";
import { milliseconds, series, withNames } from "./words.js";

const PAGE = 20;
const STATES = {
  unfinished: pgettext("a game", "unfinished"),
  abandoned: pgettext("a game", "abandoned"),
};
const DEEDS = [
  ["escapes", pgettext("how many times", "Got away"), "green"],
  ["captures", pgettext("how many times", "Caught"), "red"],
  ["false_starts", pgettext("how many times", "Too soon"), "yellow"],
  ["mice_caught", pgettext("how many times", "Mice trapped"), "cat"],
];

const box = connect();
let allListed = false;

const titleOf = (game) =>
  game === "kitty" ? _("Kitty Cat") : (box.hello.games[game]?.title ?? game);
const card = (heading, ...more) =>
  el("section", { class: "card stack" }, el("h2", {}, heading), more);
const download = (path, words) =>
  el("a", { class: "button", href: `/api/v1/${path}`, download: true }, words);
const allGames = () => el("a", { class: "button go", href: "/history" }, _("All games"));
const crown = () => [art("crown"), unseen(_("Winner:"), " ")];

const bar = (share, seat) =>
  el("span", { class: "amount", "data-seat": seat, style: { "--share": share } });

/** The usual reaction, game by game: a line that falls is a player getting quicker. */
function trend(progress) {
  const times = progress.slice(-12).map((game) => game.median_ms);
  if (times.length < 2) return null;
  const [low, high] = [Math.min(...times), Math.max(...times)];
  const spots = times.map((ms, game) => [
    54 + (192 * game) / (times.length - 1),
    46 - (38 * (ms - low)) / (high - low || 1),
  ]);
  const [first, last] = [times[0], times.at(-1)].map((ms) => milliseconds(ms));
  const label = ngettext(
    "Over {n} game, from {first} to {last}",
    "Over {n} games, from {first} to {last}",
    times.length,
    { first, last },
  );
  return svg(
    "svg",
    { class: "trend", viewBox: "0 0 300 56", role: "img", "aria-label": label },
    svg("polyline", { points: spots.join(" ") }),
    spots.map(([cx, cy]) => svg("circle", { cx, cy, r: 4 })),
    svg("text", { x: 46, y: spots[0][1] + 4, "text-anchor": "end" }, first),
    svg("text", { x: 254, y: spots.at(-1)[1] + 4 }, last),
  );
}

/** A line for each game that they have played. Unfinished ones are in the chart, so are counted. */
function tally(player) {
  const { games_by_game: games, wins_by_game: wins, unfinished } = player;
  const line = (title, crowned, told) =>
    el(
      "p",
      { class: "row spread" },
      title,
      el("span", { class: "wins" }, crowned && art("crown"), series(told.filter(Boolean))),
    );
  const played = (kind) =>
    line(titleOf(kind), wins[kind] > 0, [
      games[kind] &&
        ngettext("{wins} in {n} game", "{wins} in {n} games", games[kind], {
          wins: ngettext("{n} win", "{n} wins", wins[kind]),
        }),
      kind === "kitty" &&
        unfinished &&
        ngettext("{n} not finished", "{n} not finished", unfinished),
      !["kitty", "cards"].includes(kind) &&
        _("best score {score}", { score: player.top_score_by_game[kind] }),
    ]);
  return [
    Object.keys({ ...(unfinished && { kitty: 0 }), ...games }).map(played),
    player.best_level &&
      line(_("Clockwork Cat"), false, [_("best level {level}", { level: player.best_level })]),
  ];
}

function onTheMat(player, most) {
  const time = (words, ms) =>
    el("p", {}, el("span", { class: "display" }, milliseconds(ms)), words);
  return [
    el(
      "div",
      { class: "times" },
      player.best_escape_ms === null
        ? time(pgettext("reaction time", "best"), player.best_reaction_ms)
        : time(_("best escape"), player.best_escape_ms),
      time(pgettext("reaction time", "usual"), player.median_reaction_ms),
    ),
    trend(player.progress),
    el(
      "dl",
      {},
      DEEDS.map(([key, words, seat]) => [
        el("dt", {}, words),
        el("dd", {}, bar(player[key] / most, seat), player[key]),
      ]),
    ),
  ];
}

/** Their bars share one scale. */
function recordCards(players, { linked }) {
  const most = Math.max(1, ...players.flatMap((player) => DEEDS.map(([key]) => player[key])));
  const record = (player) => {
    const { name, id } = player;
    const href = `/history?${new URLSearchParams({ player: id })}`;
    return el(
      "section",
      { class: "card stack record" },
      el("h2", {}, el("bdi", {}, name)),
      el("div", {}, tally(player)),
      Boolean(player.games_by_game.kitty || player.unfinished || player.solo_games) &&
        onTheMat(player, most),
      linked &&
        el(
          "a",
          { class: "button", href, "aria-label": _("Games of {name}", { name }) },
          _("Their games"),
        ),
    );
  };
  return el("div", { class: "cards" }, players.map(record));
}

function chart(players) {
  const told = players
    .filter(({ progress }) => progress.length)
    .map(({ name, progress }) =>
      _("{name}: from {first} to {last}.", {
        name,
        first: milliseconds(progress[0].median_ms),
        last: milliseconds(progress.at(-1).median_ms),
      }),
    );
  return (
    told.length > 0 &&
    el(
      "section",
      { class: "card stack chart" },
      el("h2", {}, _("Getting quicker?")),
      el("img", {
        src: "/api/v1/records/chart.svg?translated=1",
        alt: told.join(" "),
        width: 760,
        height: 380,
      }),
    )
  );
}

function summary(game) {
  const when =
    game.started &&
    new Date(game.started).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const notes = [when, STATES[game.state], game.bots && _("bots only"), game.guests && _("party")];
  return [
    el(
      "p",
      { class: "row spread" },
      el(
        "span",
        { class: "display" },
        `${game.number}. ${game.level ? _("Clockwork Cat") : titleOf(game.game)}`,
      ),
      el("span", { class: "hint" }, notes.filter(Boolean).join(" · ")),
    ),
    el(
      "p",
      { class: "row standings" },
      game.players.map(({ name, score, winner, bot }) =>
        el(
          "span",
          { class: classes({ winner }) },
          winner && crown(),
          el("bdi", {}, name),
          bot && ` (${_("bot")})`,
          el("b", {}, ` ${score ?? "–"}`),
        ),
      ),
    ),
  ];
}

const page = (more) => `history?${new URLSearchParams({ translated: 1, limit: PAGE, ...more })}`;

/** `games` grows as older ones are asked for. */
function gameList(games, whose = {}) {
  const item = (game) =>
    el("li", {}, el("a", { href: `/history?game=${game.number}` }, summary(game)));
  async function older() {
    const more = await busy(box.get(page({ ...whose, before: games.at(-1).number })));
    if (!more) return;
    games.push(...more);
    allListed = more.length < PAGE;
    show();
  }
  const downloads = [
    _("Download:"),
    download("export/csv", "CSV"),
    download("export/json", "JSON"),
  ];
  return card(
    _("Games"),
    el("ul", { class: "games" }, games.map(item)),
    games.length >= PAGE && !allListed && button(_("Older games"), older),
    whose.player ? allGames() : el("div", { class: "row" }, downloads),
  );
}

const nothing = (heading, words) => () =>
  el(
    "section",
    { class: "card stack empty" },
    art("cat-sly"),
    el("h2", {}, heading),
    el("p", {}, words),
    el("a", { class: "button go", href: "/" }, _("Play")),
  );

const unreadable = nothing(_("The records cannot be read"), _("Try again in a moment."));

// Each of the three views fetches what it needs, and resolves to a function that builds it.

async function everything() {
  const [records, games] = await Promise.all([box.get("records?translated=1"), box.get(page())]);
  if (!records || !games) return unreadable;
  if (!games.length)
    return nothing(_("No games yet"), _("Every throw that you play is kept here."));
  return () => [
    recordCards(records.players, { linked: true }),
    chart(records.players),
    gameList(games),
  ];
}

async function onePerson(player) {
  const [records, games] = await Promise.all([
    box.get("records?translated=1"),
    box.get(page({ player })),
  ]);
  if (!records || !games) return unreadable;
  if (!games.length) return nothing(_("No games yet"), _("Nobody of that name has played."));
  const theirs = records.players.filter(({ id, name }) => [id, name].includes(player));
  return () => [recordCards(theirs, { linked: false }), gameList(games, { player })];
}

/** A round of the card game, in which the lowest hand wins. */
function round({ round: number, hands, totals, winners, scores }, players) {
  const row = ({ id, name }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, winners.includes(id) && crown(), el("bdi", {}, name)),
      el(
        "td",
        { class: "hand" },
        hands[id]?.map((card) => [el("span", {}, String(card)), " "]) ??
          pgettext("no longer in the game", "out"),
      ),
      el("td", {}, String(totals[id] ?? "–")),
      el("td", { class: "display" }, String(scores[id])),
    );
  const headings = [_("Who"), _("Cards"), pgettext("of a hand of cards", "Sum"), _("Score")].map(
    (words) => el("th", { scope: "col" }, words),
  );
  return card(
    _("Round {number}", { number }),
    el("table", { class: "round" }, el("tr", {}, headings), players.map(row)),
  );
}

async function oneGame(number) {
  const nearest = await box.get(page({ before: number + 1, limit: 1 }));
  if (nearest && nearest[0]?.number !== number) {
    return nothing(_("There is no such game"), _("It may have been played on another box."));
  }
  const result = nearest && (await box.get(`history/${number}?translated=1`));
  if (!result) return unreadable;
  const { players } = result.summary;
  const forms = {
    csv: "CSV",
    json: "JSON",
    ...(result.score && { trace: pgettext("a file of the sensors' signals", "Trace") }),
  };
  return () => [
    card(
      result.score
        ? _("Throw by throw")
        : result.rounds
          ? _("Round by round")
          : result.summary.title,
      summary(result.summary),
      el(
        "div",
        { class: "row" },
        allGames(),
        Object.entries(forms).map(([form, words]) =>
          download(`export/${form}?game=${number}`, words),
        ),
      ),
    ),
    el(
      "div",
      { class: "cards" },
      result.score?.throws.map((thrown) =>
        el("section", { class: "card stack" }, throwCard(withNames(thrown, players))),
      ),
      result.rounds?.map((each) => round(each, players)),
    ),
  ];
}

const asked = new URLSearchParams(location.search);
const [game, player] = [Number.parseInt(asked.get("game"), 10), asked.get("player")];
const build = await (game > 0 ? oneGame(game) : player ? onePerson(player) : everything());
await box.until("hello", () => box.hello);
const show = () => draw($("#content"), build());
show();
