// Stands before every page until this device has been let in, and then gives way to it.

import { $, draw, memory, sleep, toast } from "/static/dom.js";
import { _ } from "/static/language.js";
import { askForCode, unlockFromLink } from "/static/unlock.js";

const LOOK_AGAIN_MS = 1500;
let knock = null;

/** Resolves to the box's answer, which is empty if it cannot be reached. */
const ask = (path, body) =>
  fetch(`/api/v1/${path}`, body && { method: "POST", body: JSON.stringify(body) })
    .then((response) => response.json())
    .catch(() => ({}));

/** The page's own address gives the page itself, once the cookie opens it. */
async function goIn() {
  const page = await fetch(location.pathname).then((response) => response.text());
  if (page.includes('src="/door.js"')) return false;
  location.reload();
  return true;
}

const refused = () => toast(_("This browser must accept the box's cookie. Allow it, and reload."));

async function tryWhatItCameWith() {
  const pass = new URLSearchParams(location.hash.slice(1)).get("pass");
  await unlockFromLink();
  for (const key of [pass, memory.get("key")].filter(Boolean)) await ask("enter", { key });
  if (pass) history.replaceState(null, "", location.pathname + location.search);
  if (await goIn()) return true;
  if (pass) toast(_("That party is over, or the link is not its own."));
  return false;
}

async function waitForAParent() {
  for (;;) {
    const { rights = "visitor", waiting } = knock ? await ask("enter", { key: knock.key }) : {};
    if (rights !== "visitor") {
      memory.set("key", knock.key);
      return (await goIn()) || refused();
    }
    if (!knock || waiting === false) {
      const { key, code } = await ask("knock", {});
      knock = key ? { key, code } : null;
      draw($("#knock"), code);
    }
    await sleep(LOOK_AGAIN_MS);
  }
}

$("#unlock").onclick = async () => (await askForCode()) && ((await goIn()) || refused());
$("#aloud").onclick = async () => {
  const { error } = await ask("knock/aloud", { key: knock?.key ?? "" });
  toast(error ?? _("Listen to the box, then press its start button."));
};

if (!(await tryWhatItCameWith())) waitForAParent();
