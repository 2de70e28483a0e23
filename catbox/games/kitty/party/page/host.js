// The page of the grown-up in charge: names, the plan, the heats and the ending.

import { connect } from "/static/box.js";
import { $, areYouSure, el, redraw, toast, write } from "/static/dom.js";
import { LiveForm, numberField } from "/static/forms.js";
import { _, ngettext, number, pgettext } from "/static/language.js";
import { busy } from "/static/taps.js";
import {
  followParty,
  inState,
  named,
  podium,
  progress,
  seats,
  series,
  tableTitle,
} from "./parts.js";

const NEXT_SHOWN = 3;
const MAT_TROUBLE = {
  away: (mat) =>
    _("Mat {number} is out of touch. It will finish its heat and report when it is back.", mat),
  busy: (mat) =>
    _("Mat {number} is busy with another game, and gets no heat until that is put away.", mat),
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
      .catch(() => ({ error: _("The box cannot be reached. Check that it is on.") })),
  );
  const { error, added, known } = answer;
  const repeated =
    known && _("{count} already on the list: for another child, add an initial.", { count: known });
  write($("#problem"), error ?? (repeated || ""));
  if (added?.length > 3) toast(ngettext("Added {n} name.", "Added {n} names.", added.length));
  else if (added?.length) toast(_("Added {names}.", { names: series(added) }));
  return Boolean(added?.length);
}

// A change of language must not reload the page over names that the box lacks.
const markUnsent = () => $("#names").toggleAttribute("data-unsent", $("#names").value !== "");
$("#names").oninput = markUnsent;
$("#add").onsubmit = async (event) => {
  event.preventDefault();
  const typed = $("#names").value;
  if ((await addNames(typed)) && $("#names").value === typed) $("#names").value = "";
  markUnsent();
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
    numberField("minutes", _("Minutes you have"), { min: 1, max: 600 }),
    numberField("seats", _("Most in a heat"), {
      min: 2,
      max: 7,
      hint: _("Your mice, and the Cat"),
    }),
  ],
  (changes) => ask("plan", changes),
  { instant: true },
);
$("#figures").append(figures.node);

function forecast(party) {
  const mats = party.mats.filter((mat) => mat.state !== "away").length;
  if (party.standings.length < 2) return _("Add two names or more.");
  if (!mats) return _("Waiting for a mat to join.");
  const figures = { children: party.standings.length, minutes: party.minutes_needed };
  if (party.minutes_needed > party.minutes) {
    return ngettext(
      "{children} children on {n} mat need {minutes} minutes. Allow more time, or add mats.",
      "{children} children on {n} mats need {minutes} minutes. Allow more time, or add mats.",
      mats,
      figures,
    );
  }
  return [
    ngettext("{children} children on {n} mat.", "{children} children on {n} mats.", mats, figures),
    ngettext(
      "{n} heat each and a final, in about {minutes} minutes.",
      "{n} heats each and a final, in about {minutes} minutes.",
      party.rounds,
      figures,
    ),
  ].join(" ");
}

async function saveResults() {
  if (!(await box.control())) return;
  const response = await box.fetch("party/results.csv").catch(() => null);
  if (!response?.ok) return toast(_("The results cannot be fetched. Check that the box is on."));
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: "party.csv" }).click();
}

const again = (heat) =>
  careful(
    pgettext("replay a heat", "Play again"),
    heat.round ? _("Play round {round}, heat {number} again?", heat) : _("Play the final again?"),
    _("It starts afresh on the next free mat. What was played of it will not count."),
    () => ask("again", { heat: heat.id }),
  );

const heatTitle = (heat) => (heat.round ? _("Round {round}, heat {number}", heat) : _("The final"));

const heatRow = (heat, several) =>
  el(
    "div",
    { class: "heat" },
    el("h3", {}, heatTitle(heat), several && heat.mat && [" · ", _("mat {mat}", heat)]),
    heat.mat && (several || heat.state !== "called") && again(heat),
    heat.state === "called" &&
      el("p", { class: "hint" }, _("Mice on the mat, then the bowl down.")),
    seats(heat),
  );

function now({ heading, mats, on, next }) {
  const troubled = mats.filter((mat) => MAT_TROUBLE[mat.state]);
  return [
    el("h2", {}, heading),
    ...troubled.map((m) => el("p", { class: "problem" }, MAT_TROUBLE[m.state](m))),
    ...on.map((heat) => heatRow(heat, mats.length > 1)),
    next.length > 0 && el("h2", {}, pgettext("heats to come", "Next")),
    ...next.map((heat) => heatRow(heat)),
  ];
}

function presence({ name, here }, phase) {
  const words = phase === "gathering" ? _("Remove") : here ? _("Gone home") : _("Is back");
  const act = async () => {
    const sure =
      !here || phase === "gathering" || (await areYouSure(_("Has {name} left?", { name }), words));
    if (sure) await ask(here ? "leave" : "return", { name });
  };
  return el("button", { onclick: act, "aria-label": `${name}: ${words}` }, words);
}

const children = ({ phase, standings }) => [
  el(
    "h2",
    {},
    phase === "gathering"
      ? ngettext("{n} child", "{n} children", standings.length)
      : tableTitle(phase),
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
        row.place && el("b", {}, number(row.points)),
        phase !== "over" && presence(row, phase),
      ),
    ),
  ),
];

const ending = (phase) => [
  phase === "playing" &&
    careful(
      _("Go to the final"),
      _("Go to the final?"),
      _("The round that has begun is finished first."),
      () => ask("final"),
    ),
  phase === "playing" &&
    careful(_("End now"), _("End the party now?"), _("No more heats, and no final."), () =>
      ask("end"),
    ),
  phase &&
    careful(
      _("Forget the guests"),
      _("Forget this party?"),
      _("Its names and results go for good, on every mat. Print the certificates first."),
      () => ask("forget"),
    ),
];

const end = (party) => [
  podium(party),
  el(
    "div",
    { class: "row" },
    el("a", { class: "button go", href: "/party/certificates" }, _("Certificates")),
    el("button", { onclick: () => busy(saveResults()) }, _("Save the results")),
  ),
];

/** `data` is what the section is drawn from, or false to hide it. */
function section(id, data, build) {
  $(id).hidden = !data;
  if (data) redraw($(id), data, build);
}

const history = el(
  "details",
  {},
  el("summary", {}, _("Heats played")),
  el("div", { class: "stack" }),
);
$("#played").append(history);

followParty(box, (party) => {
  const phase = party?.phase ?? null;
  const done = party ? inState(party, "done").reverse() : [];
  $("#add").hidden = phase === "over";
  $("#plan").hidden = phase !== "gathering";
  $("#played").hidden = !done.length;
  write($("#add-title"), phase === "playing" ? _("Has someone arrived?") : _("Who is coming?"));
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
