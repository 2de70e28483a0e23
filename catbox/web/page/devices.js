// The devices that have been let in: add a TV, shut one out, or make a key for a program.

import { connect } from "/static/box.js";
import { $, areYouSure, button, draw, el, hint, popUp, toast } from "/static/dom.js";
import { _, locale } from "/static/language.js";

const box = connect();

const nameOf = ({ kind }) =>
  ({ program: _("A program"), earlier: _("Phones that shared one key") })[kind] ?? kind;

async function shutOut(device) {
  const question = _("Shut out {device}?", { device: nameOf(device) });
  const detail = device.control ? _("The box's code changes too. Other devices stay in.") : "";
  if (await areYouSure(question, _("Shut out"), detail))
    await box.post("devices", { do: "shut_out", id: device.id });
}

function row(device) {
  const facts = [
    device.control ? _("May play") : _("May watch"),
    device.you ? _("this device") : device.here && _("here now"),
    device.address,
    new Date(device.since * 1000).toLocaleDateString(locale),
  ];
  return el(
    "div",
    { key: device.id, class: "device" },
    el("div", {}, el("strong", {}, nameOf(device)), hint(facts.filter(Boolean).join(" · "))),
    button(_("Shut out"), () => shutOut(device)),
  );
}

async function show() {
  const answer = box.hello?.control && (await box.get("devices"));
  if (answer) draw($("#devices"), answer.devices.length ? answer.devices.map(row) : _("None yet."));
}

$("#let-in").onsubmit = async (event) => {
  event.preventDefault();
  if (await box.post("devices", { do: "let_in", code: $("#shown").value })) {
    $("#shown").value = "";
    toast(_("That screen may watch now."));
  }
};

$("#make-key").onclick = async () => {
  const made = await box.post("devices", { do: "make_key" });
  if (made)
    popUp(_("A key that may watch"), (close) => [
      el("code", { id: "key" }, made.key),
      hint(_("Copy it now. It is not shown again.")),
      button(_("Done"), () => close()),
    ]);
};

box.on("hello", show);
box.on("devices", show);
box.control();
