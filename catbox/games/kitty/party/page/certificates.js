// A certificate for each child. The browser prints them, since it can set a name in any script.

import { connect } from "/static/box.js";
import { $, art, el, write } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { named, series } from "./parts.js";

const COLOURS = ["red", "yellow", "green", "blue", "purple"];
const UNASSIGNED = ["\u0378", "\u{3fffd}"]; // no font has these, so they show what a box is like

const pen = el("canvas").getContext("2d");

function outline(letter) {
  const size = pen.measureText(letter);
  const sides = ["Left", "Right", "Ascent", "Descent"];
  return [size.width, ...sides.map((side) => size[`actualBoundingBox${side}`])].join();
}

function isPrintable(name) {
  const boxes = UNASSIGNED.map(outline);
  const letters = [...name].filter((each) => !/[\s\p{Default_Ignorable_Code_Point}]/u.test(each));
  return !letters.some((letter) => boxes.includes(outline(letter)));
}

function certificate({ name, title, reason, honour, picture }, number) {
  const printable = isPrintable(name);
  return el(
    "article",
    { class: "certificate" },
    el(
      "div",
      { class: "frame" },
      el("p", { class: "display game" }, _("What's the time Kitty Cat?")),
      art(picture, picture.startsWith("cat") ? null : COLOURS[number % COLOURS.length]),
      el("h2", {}, title),
      el("p", {}, pgettext("certificate, between an award and a name", "is the title won by")),
      printable
        ? el("p", { class: `display name ${name.length > 20 ? "long" : ""}` }, named(name))
        : el("p", { class: "name blank" }),
      el("p", { class: "reason" }, reason),
      honour && el("p", { class: "display honour" }, art("crown"), honour),
      el("p", { class: "signed" }, art("paw", "cat"), _("Signed, the Cat")),
    ),
  );
}

function warn(text) {
  $("#warning").hidden = false;
  write($("#warning"), text);
}

async function show() {
  const box = connect();
  if (!(await box.control()))
    return warn(_("Certificates need the box's code. Load the page again."));
  const all = await box.get("party/certificates");
  if (!all) return warn(_("There are no certificates to show. Go back to the party."));
  pen.font = `100px ${getComputedStyle($("h1")).fontFamily}`;
  await document.fonts.load(pen.font);
  $("#certificates").append(...all.map(certificate));
  const blanks = all.flatMap(({ name }, n) => (isPrintable(name) ? [] : `${n + 1} (${name})`));
  if (blanks.length) {
    warn(
      _(
        "This device has no font for the name on page {pages}, so there is a line to write it on. Or print from a phone, or install the Noto fonts.",
        { pages: series(blanks) },
      ),
    );
  }
  $("#print").disabled = false;
}

$("#print").onclick = () => print();
show();
