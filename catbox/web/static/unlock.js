// Trading the box's code for the key that gives control.

import { button, el, hint, memory, popUp, toast } from "./dom.js";
import { _ } from "./language.js";
import { busy } from "./taps.js";

/** Resolves to why it failed, or to "" and the box's answer. */
async function post(path, body) {
  try {
    const response = await fetch(`/api/v1/${path}`, { method: "POST", body: JSON.stringify(body) });
    const answer = await response.json();
    return [answer.error ?? "", answer];
  } catch {
    return [_("The box cannot be reached. Check the Wi-Fi.")];
  }
}

async function unlock(code) {
  const [problem, answer] = await post("unlock", { code });
  if (!problem) memory.set("key", answer.key);
  return problem;
}

/** A QR code that was shown on a controlling screen carries the code after the #. */
export async function unlockFromLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  const problem = await unlock(code);
  if (problem) toast(_("The link did not let this phone in. {problem}", { problem }));
}

export const askForCode = () =>
  popUp(_("What's the code?"), (close) => {
    const code = el("input", {
      id: "code",
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: 7,
      required: true,
    });
    const news = el("p", { role: "alert" });
    const onsubmit = async (event) => {
      event.preventDefault();
      news.textContent = await busy(unlock(code.value));
      if (news.textContent) code.select();
      else close("unlocked");
    };
    const sayIt = async () => {
      [news.textContent] = await busy(post("say-code", {}));
    };
    return el(
      "form",
      { class: "stack", onsubmit },
      el("label", { for: "code" }, _("To play, type the box's six digits.")),
      code,
      hint(_("They are under Controls, on any phone that plays already.")),
      news,
      el("button", { class: "go" }, _("Let me in")),
      el(
        "div",
        { class: "row" },
        button(_("Box, say it"), sayIt),
        button(_("Cancel"), () => close()),
      ),
    );
  });
