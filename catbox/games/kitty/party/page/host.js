// The page of the grown-up in charge: names, the plan, the heats and the ending.

import { connect } from "/static/box.js";
import { $, areYouSure, button, draw, el, hint, section, styled, toast } from "/static/dom.js";
import { LiveForm, numberField } from "/static/forms.js";
import { _, ngettext, pgettext } from "/static/language.js";
import { busy } from "/static/taps.js";
import { classLists } from "./lists.js";
import {
  followParty,
  guestsCode,
  inState,
  podium,
  progress,
  seats,
  series,
  standings,
  tableTitle,
  whoPlaysTheFinal,
} from "./parts.js";

const NEXT_SHOWN = 3;
const MAT_TROUBLE = {
  away: (mat) =>
    _("Mat {number} is out of touch. It will finish its heat and report when it is back.", mat),
  busy: (mat) =>
    _("Mat {number} is busy with another game, and gets no heat until that is put away.", mat),
};

const box = connect();
const ask = (what, fields = {}) => box.post("party", { do: what, ...fields });

/** As `ask`, for a change to a list, which outdates what was said of it. */
const mend = (what, fields) => ask(what, fields).finally(() => draw($("#problem")));

/** A button that asks before it acts. */
const careful = (words, question, detail, act) =>
  button(words, async () => (await areYouSure(question, words, detail)) && act(), { key: words });

/** Resolves to the box's answer. A file goes as it is: the box reads its encoding. */
async function addNames(body) {
  if (!(await box.control())) return {};
  const answer = await busy(
    box
      .fetch("party/names", { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ error: _("The box cannot be reached. Check that it is on.") })),
  );
  const { error, added, known, left_out: leftOut } = answer;
  const others = leftOut - known;
  draw(
    $("#problem"),
    error,
    known > 0 && [
      _("{count} already on the list: for another child, add an initial.", { count: known }),
      " ",
    ],
    others > 0 &&
      ngettext(
        "{n} row was left out. See the list.",
        "{n} rows were left out. See the list.",
        others,
      ),
  );
  if (leftOut) $("#lists details").setAttribute("open", "");
  if (added?.length > 3) toast(ngettext("Added {n} name.", "Added {n} names.", added.length));
  else if (added?.length) toast(_("Added {names}.", { names: series(added) }));
  return answer;
}

/** Resolves to whether every name that was typed is now at the party. */
async function addTyped() {
  const typed = $("#names").value;
  if (!typed.trim()) return true;
  const { added, left_out: leftOut } = await addNames(typed);
  if (added && $("#names").value === typed) $("#names").value = "";
  markUnsent();
  return leftOut === 0;
}

// A change of language must not reload the page over names that the box lacks.
const markUnsent = () => $("#names").toggleAttribute("data-unsent", $("#names").value !== "");
$("#names").oninput = markUnsent;
$("#add").onsubmit = (event) => {
  event.preventDefault();
  addTyped();
};
$("#choose").onclick = () => $("#file").click();
$("#file").onchange = async () => {
  if ($("#file").files.length) await addNames($("#file").files[0]);
  $("#file").value = "";
};
// Or a field would be checked as it lost its focus, and its message would move the button away.
$("#start").onmousedown = (event) => event.preventDefault();
$("#start").onclick = async () => {
  if (!(await busy(addTyped()))) return $("#problem").scrollIntoView({ block: "center" });
  if (!(await figures.send())) return;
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
  const values = { children: party.standings.length, minutes: party.minutes_needed };
  if (party.minutes_needed > party.minutes) {
    return ngettext(
      "{children} children on {n} mat need {minutes} minutes. Allow more time, or add mats.",
      "{children} children on {n} mats need {minutes} minutes. Allow more time, or add mats.",
      mats,
      values,
    );
  }
  return [
    ngettext("{children} children on {n} mat.", "{children} children on {n} mats.", mats, values),
    ngettext(
      "{n} heat each and a final, in about {minutes} minutes.",
      "{n} heats each and a final, in about {minutes} minutes.",
      party.rounds,
      values,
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

const heatRow = (heat, several = false) =>
  el(
    "div",
    { key: heat.id, class: "heat" },
    el("h3", {}, heatTitle(heat), several && heat.mat && [" · ", _("mat {mat}", heat)]),
    heat.mat && (several || heat.state !== "called") && again(heat),
    heat.state === "called" && hint(_("Mice on the mat, then the bowl down.")),
    heat.stopped &&
      el(
        "p",
        { class: "row" },
        button(_("Carry on"), () => ask("carry_on", { heat: heat.id }), { class: "go" }),
        _("This heat has stopped, and keeps its scores."),
      ),
    seats(heat),
  );

function now(party) {
  const { mats } = party;
  const next = inState(party, "waiting").slice(0, NEXT_SHOWN);
  const finalNext = party.final_next > 0 && next.length < NEXT_SHOWN;
  const troubled = mats.filter((mat) => MAT_TROUBLE[mat.state]);
  return [
    el("h2", {}, progress(party)),
    troubled.map((mat) => el("p", { class: "problem" }, MAT_TROUBLE[mat.state](mat))),
    inState(party, "called", "playing").map((heat) => heatRow(heat, mats.length > 1)),
    (next.length > 0 || finalNext) && el("h2", {}, pgettext("heats to come", "Next")),
    next.map((heat) => heatRow(heat)),
    finalNext &&
      el("div", { class: "heat" }, el("h3", {}, _("The final")), hint(whoPlaysTheFinal(party))),
  ];
}

function presence({ id, name, here }) {
  const words = here ? _("Gone home") : _("Is back");
  const act = async () => {
    if (!here || (await areYouSure(_("Has {name} left?", { name }), words)))
      await ask(here ? "leave" : "return", { name: id });
  };
  return button(words, act, { "aria-label": `${name}: ${words}` });
}

const ending = (phase) => [
  phase === "playing" && [
    careful(
      _("Go to the final"),
      _("Go to the final?"),
      _("The round that has begun is finished first."),
      () => ask("final"),
    ),
    careful(_("End now"), _("End the party now?"), _("No more heats, and no final."), () =>
      ask("end"),
    ),
  ],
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
    button(_("Save the results"), () => busy(saveResults())),
  ),
];

const guests = (link) =>
  link
    ? [
        el(
          "div",
          { class: "join" },
          guestsCode(link),
          el(
            "p",
            {},
            _("Guests who scan this, here or on the TV, can watch this party and nothing else."),
          ),
        ),
        button(_("Shut the guests out"), () => ask("invite", { on: false })),
      ]
    : button(_("Let guests watch by phone"), () => ask("invite"));

const otherMats = (secret) => [
  el("h2", {}, _("Other mats")),
  el("p", { id: "secret", class: "display" }, secret),
  hint(
    styled(
      _("Give each one this secret, with {option} or as {setting} in its settings.", {
        option: "`--secret`",
        setting: "`party_secret`",
      }),
    ),
  ),
];

let latest = { party: null, invitation: null };
let read = null; // the class lists and the secret, which only a device with control is given
let fetches = 0;

async function fetchLists() {
  const mine = ++fetches;
  const answer = box.hello?.control ? await box.get("party/lists") : null;
  if (mine !== fetches) return;
  read = answer;
  show();
}

function show() {
  const { party, invitation } = latest;
  const phase = party?.phase;
  const done = party ? inState(party, "done").reverse() : [];
  $("#add").hidden = phase === "over";
  $("#plan").hidden = phase !== "gathering";
  $("#played").hidden = !done.length;
  $("#lists").hidden = !party || read?.lists.length === 0;
  draw($("#add-title"), phase === "playing" ? _("Has someone arrived?") : _("Who is coming?"));
  section($("#end"), phase === "over" && end(party));
  section($("#now"), phase === "playing" && now(party));
  section(
    $("#children"),
    party &&
      phase !== "gathering" && [
        el("h2", {}, tableTitle(phase)),
        standings(party.standings, (row) => phase === "playing" && presence(row)),
      ],
  );
  section(
    $("#guests"),
    party && box.hello?.shared && (invitation || phase !== "over") && guests(invitation),
  );
  section($("#mats"), phase !== "over" && read?.secret && otherMats(read.secret));
  const count = party?.standings.length ?? 0;
  draw($("#lists summary"), ngettext("{n} child on the list", "{n} children on the list", count));
  draw(
    $("#read"),
    party && (read ? classLists(read, mend) : button(_("Show the list"), () => box.control())),
  );
  draw(
    $("#history"),
    done.map((heat) => heatRow(heat, party.mats.length > 1)),
  );
  draw($("#ending"), ending(phase));
  if (phase !== "gathering") return;
  figures.show(party);
  draw($("#forecast"), forecast(party));
}

box.on("hello", fetchLists);
followParty((answer) => {
  const [was, party] = [latest.party, answer.party];
  latest = answer;
  if (party?.phase !== was?.phase)
    $("#lists details").toggleAttribute("open", party?.phase === "gathering");
  if (party?.edits !== was?.edits || party?.id !== was?.id) fetchLists();
  if (was && !party) {
    draw($("#problem"));
    for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it may hold a name
  }
  show();
});
