// Keeping the box: what the doctor finds, backups, a natural voice, a report, and the power.

import { connect } from "/static/box.js";
import { $, areYouSure, button, draw, el, hint, sleep, styled, toast } from "/static/dom.js";
import { _, language } from "/static/language.js";
import { busy } from "/static/taps.js";

const LONG_MS = 30 * 60 * 1000; // for a large backup on a slow network
const LOOK_EVERY_MS = 1500;
const WORST_FIRST = ["fail", "warn", "note"];

const box = connect();
let findings = null; // null while the doctor is looking
let upkeep = null;
let restoring = "";
let farewell = "";

/** For what must not be tried twice, or is not JSON. Resolves to null after saying why it failed. */
async function transfer(path, options = {}) {
  try {
    const response = await box.fetch(path, { patience: LONG_MS, ...options });
    if (response.ok) return { headers: response.headers, blob: await response.blob() };
    toast((await response.json()).error);
  } catch {
    toast(_("The box cannot be reached. Check that it is on."));
  }
  return null;
}

async function download(path) {
  const got = await busy(transfer(path));
  if (!got) return;
  const [, name] = got.headers.get("Content-Disposition").split('"');
  el("a", { href: URL.createObjectURL(got.blob), download: name }).click();
}

async function restore(file) {
  const loss = _("It replaces the games, the family, their recordings and the settings.");
  if (!(await areYouSure(_("Restore {file}?", { file: file.name }), _("Restore"), loss))) return;
  restoring = _("Restoring…");
  show();
  const done = await transfer("restore", { method: "POST", body: file });
  restoring = done ? _("The backup is restored.") : "";
  show();
}

async function power(action, question, yes, then) {
  const warning = box.playing ? _("A game is being played. You can carry on with it later.") : "";
  if (!(await areYouSure(question, yes, warning))) return;
  if (await box.post("power", { action })) farewell = then;
  show();
}

async function examine() {
  findings = null;
  show();
  const got = await busy(transfer("doctor"));
  findings = got ? JSON.parse(await got.blob.text()).findings : [];
  show();
}

async function look() {
  upkeep = (await box.get("upkeep")) ?? upkeep;
  show();
}

const card = (title, ...contents) =>
  el("section", { class: "card stack", key: title }, el("h2", {}, title), contents);
const link = (href, words) => el("a", { class: "button", href }, words);
const pair = (...buttons) => el("div", { class: "pair" }, buttons);
const news = (words, kind = "well") => el("p", { class: kind, role: "status" }, words);

const finding = ({ status, title, found, cure, page }) =>
  el(
    "li",
    { class: `finding ${status}` },
    title && el("h3", {}, title),
    el("p", {}, status === "note" ? found : el("strong", {}, found)),
    el("p", {}, styled(cure)),
    page && link(page, _("Build the mat")),
  );

function checkUp() {
  const [fails, warnings, notes] = WORST_FIRST.map((status) =>
    (findings ?? []).filter((each) => each.status === status && each.cure),
  );
  const well = findings?.length > 0 && fails.length + warnings.length === 0;
  return card(
    _("Check-up"),
    (well || !findings) && news(well ? _("Nothing needs mending.") : _("Checking…")),
    el("ul", { id: "findings", class: "stack" }, [...fails, ...warnings, ...notes].map(finding)),
    button(_("Check again"), examine),
  );
}

const backUp = () =>
  card(
    _("Backup"),
    hint(_("One file holds the games, names, recordings and settings. Keep it private.")),
    pair(
      button(_("Back up"), () => download("backup"), { class: "go" }),
      button(_("Restore"), () => $("#backup").click(), { disabled: restoring === _("Restoring…") }),
    ),
    restoring && news(restoring),
  );

function naturalVoice({ progress, in_use, problem }) {
  const order = (deed) => async () => (await box.post("upkeep/voice", { do: deed })) && look();
  const title = _("Natural voice");
  if (progress !== null)
    return card(
      title,
      el("progress", { value: progress || false, "aria-label": title }),
      hint(_("You can play meanwhile. Leave the box plugged in.")),
      button(_("Stop"), order("stop"), { key: "stop" }),
    );
  return card(
    title,
    in_use && news(_("The box speaks with it.")),
    language === "en" && hint("English has one already. Fetch it only for games that you add."),
    !in_use && hint(_("It needs the internet, and takes a long while.")),
    problem && news(problem, "problem"),
    button(_("Fetch it"), order("fetch"), { key: "fetch" }),
  );
}

const powerButtons = () =>
  pair(
    button(_("Restart"), () =>
      power("restart", _("Restart the box?"), _("Restart"), _("The box is restarting.")),
    ),
    button(_("Switch off"), () =>
      power(
        "off",
        _("Switch the box off?"),
        _("Switch off"),
        _("Unplug the box once its green light stays dark."),
      ),
    ),
  );

function show() {
  const open = Boolean(box.hello?.control);
  $("#unlock").hidden = open || !box.hello;
  if (!open) return draw($("#jobs"));
  if (farewell) return draw($("#jobs"), news(farewell, "card"));
  draw(
    $("#jobs"),
    checkUp(),
    pair(
      link("/build#sensors", _("Sensors")),
      link("/family", _("Forget someone")),
      link("/devices", _("Devices")),
      upkeep?.installed && link("/wifi", _("Wi-Fi")),
    ),
    backUp(),
    upkeep && naturalVoice(upkeep.voice),
    card(
      _("Report"),
      hint(_("Send it when you ask for help. It holds no names, codes or passwords.")),
      button(_("Get the report"), () => download("report")),
    ),
    upkeep?.installed && powerButtons(),
  );
}

$("#unlock").onclick = () => box.control();
$("#backup").onchange = () => {
  const [file] = $("#backup").files;
  $("#backup").value = ""; // so that the same file can be chosen again
  if (file) restore(file);
};
box.on("hello", ({ control }) => {
  farewell = "";
  if (control) look().then(examine);
  show();
});
box.control();
for (;;) {
  await sleep(LOOK_EVERY_MS);
  if (box.online && typeof upkeep?.voice.progress === "number") await look();
}
