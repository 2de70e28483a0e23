// The first page: ways to play, and the way in for phones.

import { connect } from "/static/box.js";
import { $, art, draw, el, styled } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { _ } from "/static/language.js";
import { languageButton, offerLanguage } from "/static/languages.js";
import { laidMat } from "./mat.js";
import { COLOURS } from "./words.js";

const WITH_TILES = ["kitty", "cards"];

const box = connect();

draw($("h1"), styled(_("What's the time *Kitty Cat?*")));
draw($("#clock"), laidMat(COLOURS));
$("#keep").append(languageButton(box));
offerLanguage(box, $("main"));
showJoin(box, $("#join"));
box.on("hello", ({ virtual, shared, games }) => {
  const added = Object.keys(games).filter((key) => !WITH_TILES.includes(key));
  const tile = ({ title, page }) => el("a", { class: "button", href: page }, art("paw"), title);
  draw(
    $("#games"),
    added.map((key) => tile(games[key])),
  );
  $("#ways").hidden = !virtual;
  $("#join").hidden = !shared;
});
