// The first page: ways to play, and the way in for phones.

import { connect } from "/static/box.js";
import { $, styled } from "/static/dom.js";
import { showJoin } from "/static/join.js";
import { _ } from "/static/language.js";
import { languageButton } from "/static/languages.js";
import { MatPicture } from "./mat.js";
import { COLOURS } from "./words.js";

const box = connect();
const picture = new MatPicture();
const all = (value) => Object.fromEntries(COLOURS.map((colour) => [colour, value]));

picture.show({ levels: all(true), states: all("ready") });
$("h1").replaceChildren(...styled(_("What's the time *Kitty Cat?*")));
$("#clock").append(picture.node);
$(".more").append(languageButton(box));
showJoin(box, $("#join"));
box.on("hello", ({ virtual, shared }) => {
  $("#ways").hidden = !virtual;
  $("#join").hidden = !shared;
});
