// The page of the grown-up in charge: names, the plan, the heats and the ending.

import { connect } from "/static/box.js";
import { $, areYouSure, el, redraw, toast, write } from "/static/dom.js";
import { LiveForm, numberField } from "/static/forms.js";
import { busy } from "/static/taps.js";
import {
  counted,
  followParty,
  inState,
  named,
  podium,
  progress,
  seats,
  tableTitle,
} from "./parts.js";

const NEXT_SHOWN = 3;
const MAT_TROUBLE = {
  away: "is out of touch. It will finish its heat and report when it is back.",
  busy: "is busy with another game, and gets no heat until that is put away.",
};

const box = connect();
const ask = (what, fields) => box.post("party", { do: what, ...fields });

/** A button that asks before it acts. */
const careful = (words, question, detail, act) =>
  el(
    "button",
    { onclick: async () => (await areYouSure(question, words, detail)) && act() },
    words,
  );

/** Resolves to whether the names were taken. A file goes as it is: the box reads its encoding. */
async function addNames(body) {
  if (!(await box.control())) return false;
  const answer = await busy(
    box
      .fetch("party/names", { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ error: "The box cannot be reached. Check that it is on." })),
  );
  const { error, added, known } = answer;
  const repeated = known && `${known} already on the list: for another child, add an initial.`;
  write($("#problem"), error ?? (repeated || ""));
  if (added?.length)
    toast(`Added ${added.length > 3 ? `${added.length} names` : added.join(", ")}.`);
  return Boolean(added?.length);
}

$("#add").onsubmit = async (event) => {
  event.preventDefault();
  const typed = $("#names").value;
  if ((await addNames(typed)) && $("#names").value === typed) $("#names").value = "";
};
$("#choose").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  if (target.files.length) await addNames(target.files[0]);
  target.value = "";
};
$("#start").onclick = async () => {
  if (box.scene?.game === "kitty" || (await box.host("kitty"))) await ask("start");
};

const figures = new LiveForm(
  [
    numberField("minutes", "Minutes you have", { min: 1, max: 600 }),
    numberField("seats", "Most in a heat", { min: 2, max: 7, hint: "Your mice, and the Cat" }),
  ],
  (changes) => ask("plan", changes),
  { instant: true },
);
$("#figures").append(figures.node);

function forecast(party) {
  const mats = party.mats.filter((mat) => mat.state !== "away").length;
  if (party.standings.length < 2) return "Add two names or more.";
  if (!mats) return "Waiting for a mat to join.";
  const who = `${party.standings.length} children on ${counted(mats, "mat")}`;
  return party.minutes_needed > party.minutes
    ? `${who} need ${party.minutes_needed} minutes. Allow more time, or add mats.`
    : `${who}: ${counted(party.rounds, "heat")} each and a final, in about ${party.minutes_needed} minutes.`;
}

async function saveResults() {
  if (!(await box.control())) return;
  const response = await box.fetch("party/results.csv").catch(() => null);
  if (!response?.ok) return toast("The results cannot be fetched. Check that the box is on.");
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: "party.csv" }).click();
}

const again = (heat) =>
  careful(
    "Play again",
    `Play ${heat.title.toLowerCase()} again?`,
    "It starts afresh on the next free mat. What was played of it will not count.",
    () => ask("again", { heat: heat.id }),
  );

const heatRow = (heat, several) =>
  el(
    "div",
    { class: "heat" },
    el("h3", {}, heat.title, several && heat.mat && ` · mat ${heat.mat}`),
    heat.mat && (several || heat.state !== "called") && again(heat),
    heat.state === "called" && el("p", { class: "hint" }, "Mice on the mat, then the bowl down."),
    seats(heat),
  );

function now({ heading, mats, on, next }) {
  const troubled = mats.filter((mat) => MAT_TROUBLE[mat.state]);
  return [
    el("h2", {}, heading),
    ...troubled.map((m) =>
      el("p", { class: "problem" }, `Mat ${m.number} ${MAT_TROUBLE[m.state]}`),
    ),
    ...on.map((heat) => heatRow(heat, mats.length > 1)),
    next.length > 0 && el("h2", {}, "Next"),
    ...next.map((heat) => heatRow(heat)),
  ];
}

function presence({ name, here }, phase) {
  const words = phase === "gathering" ? "Remove" : here ? "Gone home" : "Is back";
  const act = async () => {
    const sure = !here || phase === "gathering" || (await areYouSure(`Has ${name} left?`, words));
    if (sure) await ask(here ? "leave" : "return", { name });
  };
  return el("button", { onclick: act, "aria-label": `${name}: ${words}` }, words);
}

const children = ({ phase, standings }) => [
  el(
    "h2",
    {},
    phase === "gathering" ? counted(standings.length, "child", "children") : tableTitle(phase),
  ),
  el(
    "ol",
    { class: "standings" },
    standings.map((row) =>
      el(
        "li",
        { class: row.here ? null : "gone" },
        phase !== "gathering" && el("span", { class: "place" }, row.place ?? "–"),
        named(row.name),
        row.place && el("b", {}, row.points),
        phase !== "over" && presence(row, phase),
      ),
    ),
  ),
];

const ending = (phase) => [
  phase === "playing" &&
    careful(
      "Go to the final",
      "Go to the final?",
      "The round that has begun is finished first.",
      () => ask("final"),
    ),
  phase === "playing" &&
    careful("End now", "End the party now?", "No more heats, and no final.", () => ask("end")),
  phase &&
    careful(
      "Forget the guests",
      "Forget this party?",
      "Its names and results go for good, on every mat. Print the certificates first.",
      () => ask("forget"),
    ),
];

const end = (party) => [
  podium(party),
  el(
    "div",
    { class: "row" },
    el("a", { class: "button go", href: "/party/certificates" }, "Certificates"),
    el("button", { onclick: () => busy(saveResults()) }, "Save the results"),
  ),
];

/** `data` is what the section is drawn from, or false to hide it. */
function section(id, data, build) {
  $(id).hidden = !data;
  if (data) redraw($(id), data, build);
}

const history = el("details", {}, el("summary", {}, "Heats played"), el("div", { class: "stack" }));
$("#played").append(history);

followParty(box, (party) => {
  const phase = party?.phase ?? null;
  const done = party ? inState(party, "done").reverse() : [];
  $("#add").hidden = phase === "over";
  $("#plan").hidden = phase !== "gathering";
  $("#played").hidden = !done.length;
  write($("#add-title"), phase === "playing" ? "Has someone arrived?" : "Who is coming?");
  section("#end", phase === "over" && { podium: party.podium }, end);
  section("#children", party?.standings.length && { phase, standings: party.standings }, children);
  section(
    "#now",
    phase === "playing" && {
      heading: progress(party),
      mats: party.mats,
      on: inState(party, "called", "playing"),
      next: inState(party, "waiting").slice(0, NEXT_SHOWN),
    },
    now,
  );
  redraw(history.lastChild, done, () => done.map((heat) => heatRow(heat, party.mats.length > 1)));
  redraw($("#ending"), phase, ending);
  if (phase !== "gathering") return;
  figures.show(party);
  write($("#forecast"), forecast(party));
});
