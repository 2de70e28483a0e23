// Choosing the box's language, and loading the page again when it changes.

import { art, button, el, memory, popUp, unseen } from "./dom.js";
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
  const one = (code, close) =>
    button(ownName(code), () => close(code), { "aria-pressed": String(code === language) });
  async function choose() {
    const chosen = await popUp(_("Language"), (close) => [
      el(
        "div",
        { class: "names" },
        languages.map((code) => one(code, close)),
      ),
      button(_("Cancel"), () => close()),
    ]);
    if (chosen) box.post("language", { language: chosen });
  }
  return button([art("globe"), unseen(_("Language"), " "), ownName(language)], choose, {
    class: "button",
  });
}

/** On a first visit, offer the browser's language at the top of `page`, if the box has another. */
export function offerLanguage(box, page) {
  const base = (code) => code.split(/[-_]/)[0].toLowerCase();
  const [wanted] = navigator.languages.flatMap((own) =>
    languages.filter((code) => base(code) === base(own)),
  );
  if (!wanted || wanted === language || memory.get("offered")) return;
  const answered = () => {
    memory.set("offered", true);
    offer.remove();
  };
  const accept = async () => (await box.post("language", { language: wanted })) && answered();
  const offer = el(
    "div",
    { class: "row offer" },
    button([art("globe"), ownName(wanted)], accept, { class: "go" }),
    button(ownName(language), answered),
  );
  page.prepend(offer);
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
