// A certificate for each child. The browser prints them, since it can set a name in any script.

import { connect } from "/static/box.js";
import { $, art, draw, el } from "/static/dom.js";
import { _, pgettext } from "/static/language.js";
import { followParty, series } from "./parts.js";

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
        ? el("p", { class: `display name ${name.length > 20 ? "long" : ""}` }, el("bdi", {}, name))
        : el("p", { class: "name blank" }),
      el("p", { class: "reason" }, reason),
      honour && el("p", { class: "display honour" }, art("crown"), honour),
      el("p", { class: "signed" }, art("paw", "cat"), _("Signed, the Cat")),
    ),
  );
}

const box = connect();
let fetches = 0;

function warn(text) {
  $("#warning").hidden = !text;
  draw($("#warning"), text);
}

/** At every change to the party, so that a child who is forgotten leaves an open page too. */
async function show({ party }) {
  const mine = ++fetches;
  if (party && !(await box.control()))
    return warn(_("Certificates need the box's code. Load the page again."));
  pen.font = `100px ${getComputedStyle($("h1")).fontFamily}`;
  await document.fonts.load(pen.font);
  const all = (party && (await box.get("party/certificates"))) || [];
  if (mine !== fetches) return;
  draw($("#certificates"), all.map(certificate));
  $("#print").disabled = !all.length;
  if (!all.length) return warn(_("There are no certificates to show. Go back to the party."));
  const blanks = all.flatMap(({ name }, n) => (isPrintable(name) ? [] : `${n + 1} (${name})`));
  warn(
    blanks.length > 0 &&
      _(
        "This device has no font for the name on page {pages}, so there is a line to write it on. Or print from a phone, or install the Noto fonts.",
        { pages: series(blanks) },
      ),
  );
}

$("#print").onclick = () => print();
followParty(show);
