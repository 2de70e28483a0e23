// Choosing the box's language, and loading the page again when it changes.

import { art, el, popUp } from "./dom.js";
import { _, language, languages } from "./language.js";

const LOOK_AGAIN_MS = 300;
// A page marks with `data-unsent` whatever has been typed or chosen, and is not yet the box's.
const UNFINISHED = "dialog[open], [data-unsent], [aria-busy=true]";

function ownName(code) {
  const lang = code.replace("_", "-");
  return el("span", { lang }, new Intl.DisplayNames(lang, { type: "language" }).of(lang));
}

/** The globe, and each language's own name for itself, are for whoever cannot read this one. */
export function languageButton(box) {
  async function onclick() {
    const chosen = await popUp(_("Language"), (close) => [
      el(
        "div",
        { class: "names" },
        languages.map((code) =>
          el(
            "button",
            { "aria-pressed": String(code === language), onclick: () => close(code) },
            ownName(code),
          ),
        ),
      ),
      el("button", { onclick: () => close() }, _("Cancel")),
    ]);
    if (chosen) box.post("language", { language: chosen });
  }
  const label = el("span", { class: "unseen" }, _("Language"), " ");
  return el("button", { class: "button", onclick }, art("globe"), label, ownName(language));
}

/** Reload in the box's language, as soon as that would lose nothing. */
export function followLanguage(box) {
  let waiting;
  function follow({ language: wanted }) {
    clearTimeout(waiting);
    if (wanted === language) return history.replaceState(null, "");
    // If a reload has not helped, something has kept the old catalogue, and another will not.
    if (history.state?.reloadedFor === wanted) return;
    if (!box.online || document.querySelector(UNFINISHED)) {
      waiting = setTimeout(follow, LOOK_AGAIN_MS, { language: wanted });
    } else {
      history.replaceState({ reloadedFor: wanted }, "");
      location.reload();
    }
  }
  box.on("hello", follow);
  box.on("language", follow);
}
