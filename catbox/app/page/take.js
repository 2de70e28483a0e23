// Recording one thing. Over plain HTTP a page gets no microphone, but a file input opens the
// phone's own recorder. On an iPhone that is its camera, and the box takes the sound from the film.

import { areYouSure, art, button, draw, el, hint, popUp } from "/static/dom.js";
import { personWith } from "/static/family.js";
import { _ } from "/static/language.js";
import { busy } from "/static/taps.js";
import { playSample, spoken, wakeSpeaker } from "/static/voice.js";

// An iPhone greys out its own voice memos unless their endings are named.
const FILES = "audio/*,video/*,.m4a,.mp3,.wav,.aac,.caf,.ogg,.opus,.amr,.3gp,.flac,.qta";
const PATIENCE_MS = 90_000;

function fileButton(words, attributes, chosen) {
  function onchange({ target }) {
    const [file] = target.files;
    if (file) chosen(file).finally(() => target.form.reset()); // so that it may be chosen again
  }
  const open = ({ currentTarget }) => currentTarget.nextSibling.click();
  const input = el("input", { type: "file", hidden: true, onchange, ...attributes });
  return el("form", {}, button(words, open, { class: "capture" in attributes && "go" }), input);
}

/** The dialog for a clip's `key`, or for the `name` of the person with that `id`. Resolves when it has closed. */
export async function record(box, { key, id, name, words = name, kept }, { largest, seconds }) {
  if (!(await box.control())) return;
  const subject = key ? { key } : { name: id };
  const size = largest / 2 ** 20;
  const status = el("p", { role: "status" });
  const problem = el("p", { class: "problem", role: "alert" });
  // A take comes long after the tap, which alone may wake the speaker.
  const choices = el("fieldset", { class: "choices", onclick: wakeSpeaker });
  let close;

  /** Resolves to the box's response, or says why there is none and resolves to null. */
  async function ask(path, options) {
    draw(problem, "");
    try {
      const response = await box.fetch(path, options);
      if (response.ok) return response;
      draw(problem, (await response.json()).error);
    } catch {
      draw(problem, _("The box cannot be reached. Check that it is on."));
    }
    return null;
  }

  async function hear(path, options) {
    const response = await busy(ask(path, options));
    if (response && choices.isConnected) await playSample(response);
  }

  function hearAsItIs() {
    const word = key ?? { name, person: id, say: personWith(box, id)?.say, seat: "red" };
    return hear("voice", spoken([word]));
  }

  async function upload(file) {
    if (file.size > largest) {
      return draw(problem, _("It is larger than {size} MiB. Cut it down.", { size }));
    }
    choices.disabled = true;
    draw(status, _("The box is listening to it…"));
    const options = { method: "POST", body: file, patience: PATIENCE_MS };
    const response = await ask(`recordings/takes?${new URLSearchParams(subject)}`, options);
    choices.disabled = false;
    draw(status, "");
    if (response) review((await response.json()).take);
  }

  async function remove() {
    const sure = await areYouSure(_("Remove this recording?"), _("Remove"));
    if (sure && (await box.post("recordings/remove", subject))) close();
  }

  function offer() {
    const limits = _(
      "Up to {seconds} seconds and {size} MiB. An iPhone makes a film, of which only the sound is kept.",
      { seconds, size },
    );
    draw(
      choices,
      // Translators: a button that starts the phone's sound recorder.
      fileButton(_("Record it"), { accept: "audio/*", capture: true }, upload),
      fileButton(_("Choose a file"), { accept: FILES }, upload),
      hint(limits),
      button([art("sound"), _("Hear it")], hearAsItIs),
      kept && button(_("Remove"), remove),
      button(_("Cancel"), () => close()),
    );
  }

  function review(take) {
    const hearTake = () => hear(`recordings/takes/${take}`);
    const keep = async () => (await box.post("recordings/keep", { take })) && close();
    const drop = () => {
      offer();
      choices.querySelector("button").focus();
    };
    draw(
      choices,
      el("p", {}, _("This is how the box would say it.")),
      button([art("sound"), _("Hear it")], hearTake),
      button(_("Keep this recording"), keep, { class: "go" }),
      button(_("Throw it away"), drop),
    );
    choices.querySelector("button").focus();
    if (choices.isConnected) hearTake();
  }

  offer();
  await popUp(words, (closing) => {
    close = closing;
    return el("div", { class: "stack" }, problem, choices, status);
  });
  playSample();
}
