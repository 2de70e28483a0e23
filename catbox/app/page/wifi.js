// Which Wi-Fi the installed box is on: pick a network for it, or use its own.

import { connect } from "/static/box.js";
import { $, areYouSure, button, el, hint, popUp, section, sleep, svg } from "/static/dom.js";
import { textField } from "/static/forms.js";
import { _ } from "/static/language.js";

const POLL_MS = 2000;

const box = connect();
let wifi = null;
let going = null; // the network that this phone must now join, and the box's address there

function whereItIs() {
  if (wifi.busy) return _("The box is busy with the Wi-Fi…");
  if (wifi.radio === "joined") return _("The box is on {network}.", { network: wifi.network });
  if (wifi.radio === "hotspot") return _("The box is using its own Wi-Fi.");
  if (wifi.radio === "none") return _("Only an installed box with Wi-Fi can choose a network.");
  if (wifi.radio === "off") return _("The Wi-Fi is off. Choose a country when you write the card.");
  return wifi.cable ? _("The box is on a network cable.") : _("The box is looking for a network.");
}

const whyNot = ({ network, why }) =>
  ({
    wrong_password: _("{network} did not accept the password.", { network }),
    not_found: _("The box could not find {network}.", { network }),
    no_answer: _("{network} did not let the box join.", { network }),
  })[why];

function status() {
  if (!going)
    return [
      el("p", {}, whereItIs()),
      wifi.problem && el("p", { class: "problem" }, whyNot(wifi.problem)),
    ];
  return [
    el("h2", {}, _("Now join {network} on this phone.", { network: going.name })),
    el("a", { class: "button go", href: going.url }, going.url),
    hint(_("The box says its address aloud. If it cannot move, it comes back here and says why.")),
  ];
}

async function move(path, body, name, url) {
  if (!(await box.post(path, body))) return false;
  going = { name, url };
  show();
  scrollTo(0, 0);
  return true;
}

/** With no network, it asks for the name too. */
function askToJoin(network) {
  const known = network && wifi.known.includes(network.name);
  popUp(network?.name ?? _("Another network"), (close) => {
    const onsubmit = async (event) => {
      event.preventDefault();
      const { name = network.name, password = "" } = Object.fromEntries(new FormData(event.target));
      if (await move("wifi/join", { name, password }, name, wifi.home_url)) close();
    };
    const forget = async () => {
      if (await box.post("wifi/forget", { name: network.name })) close();
    };
    const typed = { autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
    const keep = known ? _("Leave it empty to use the saved one.") : "";
    return el(
      "form",
      { class: "stack", onsubmit },
      !network && textField("name", _("Network name"), { ...typed, required: true, maxlength: 32 }),
      network?.security !== "open" && textField("password", _("Password"), typed, keep),
      hint(_("Phones and TVs lose the box until they join that network too.")),
      el(
        "div",
        { class: "row" },
        button(_("Cancel"), () => close()),
        known && button(_("Forget it"), forget),
        el("button", { class: "go" }, _("Join")),
      ),
    );
  });
}

const bars = (signal) =>
  svg(
    "svg",
    { class: "signal", viewBox: "0 0 16 14", "aria-hidden": "true" },
    [1, 2, 3, 4].map((n) => {
      const lit = signal > 25 * (n - 1) && "lit";
      return svg("rect", { class: lit, x: 4 * n - 4, y: 14 - 3.5 * n, width: 3, height: 3.5 * n });
    }),
  );

function row(network) {
  const { name, signal, security } = network;
  const usable = security !== "unsupported";
  const saved = wifi.known.includes(name) && _("saved");
  const note = usable ? saved : _("cannot be used");
  const words = [bars(signal), el("bdi", {}, name), note && el("span", { class: "badge" }, note)];
  const attributes = { key: name, class: "network", disabled: wifi.busy || !usable };
  return button(words, () => askToJoin(network), attributes);
}

async function lookAgain() {
  const drops = _("The box's own Wi-Fi goes for a moment. Join it again if this phone does not.");
  if (wifi.radio !== "hotspot" || (await areYouSure(_("Look again?"), _("Look again"), drops)))
    await box.post("wifi/scan");
}

function networks() {
  const unseen = wifi.known.filter((name) => !wifi.networks.some((seen) => seen.name === name));
  return [
    el("h2", {}, _("Choose a network")),
    [...wifi.networks, ...unseen.map((name) => ({ name, signal: 0 }))].map(row),
    el(
      "div",
      { class: "row" },
      button(_("Look again"), lookAgain, { disabled: wifi.busy }),
      button(_("Another network"), () => askToJoin(null), { disabled: wifi.busy }),
    ),
  ];
}

async function useOwn() {
  const { name, url } = wifi.hotspot;
  const drops = _("Phones and TVs lose the box until they join that network too.");
  if (await areYouSure(_("Use the box's own Wi-Fi?"), _("Use it"), drops))
    await move("wifi/hotspot", {}, name, url);
}

function own() {
  const { name, password, url } = wifi.hotspot;
  const facts = [
    [_("Network name"), name],
    [_("Password"), password],
    [_("Address"), url],
  ];
  return [
    el("h2", {}, _("The box's own Wi-Fi")),
    el(
      "dl",
      {},
      facts.map(([what, value]) => [el("dt", {}, what), el("dd", {}, value)]),
    ),
    hint(_("It has no internet. If a phone asks, tell it to stay connected.")),
    wifi.radio !== "hotspot" && button(_("Use it"), useOwn, { disabled: wifi.busy }),
  ];
}

function show() {
  const usable = !["none", "off"].includes(wifi.radio);
  section($("#now"), status());
  section($("#networks"), usable && !going && networks());
  section($("#own"), usable && own());
}

/** Quietly, since the box is out of reach whenever it changes network. */
async function refresh() {
  const wasGoing = going;
  const response = await box.fetch("wifi").catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  if (!answer || going !== wasGoing) return;
  wifi = answer;
  if (!wifi.busy) going = null;
  show();
}

async function follow() {
  await box.control();
  await refresh();
  if (["joined", "searching"].includes(wifi?.radio) && !wifi.busy) await box.post("wifi/scan");
  for (;;) {
    await refresh();
    await sleep(POLL_MS);
  }
}

follow();
