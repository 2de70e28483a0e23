// Forms that cannot go stale: a field follows the box until somebody edits it, and only edited
// fields are sent. So two devices neither wipe each other's typing nor undo each other's saves.

import { button, el, popUp } from "./dom.js";
import { _, number } from "./language.js";

const hinted = (words, hint) => el("span", {}, words, hint && el("span", { class: "hint" }, hint));

export const textField = (name, words, attributes, hint = "") =>
  el(
    "label",
    { class: "field" },
    hinted(words, hint),
    el("input", { name, autocomplete: "off", ...attributes }),
  );

/** Not type="number", which hands over "" for what it cannot read, and so loses the mistake. */
export const numberField = (name, words, { min = 0, max, whole = true, hint = "" }) =>
  el(
    "label",
    { class: "figure" },
    hinted(words, hint),
    el("input", {
      name,
      autocomplete: "off",
      inputmode: whole ? "numeric" : "decimal",
      "data-words": words,
      "data-min": min,
      "data-max": max,
    }),
  );

const option = (attributes, words = "", hint = "") =>
  el("label", { class: "option" }, el("input", attributes), hinted(words, hint));

export const tick = (name, words, hint = "") => option({ type: "checkbox", name }, words, hint);

/** `options` maps each value to its words, or to [words, hint]. */
export const choice = (name, legend, options) =>
  el(
    "fieldset",
    {},
    el("legend", {}, legend),
    Object.entries(options).map(([value, words]) =>
      option({ type: "radio", name, value }, ...[words].flat()),
    ),
  );

/** A field that is shown only while the choice called `name` has that value. */
export const onlyIf = (name, value, field) =>
  el("div", { "data-if": name, "data-is": value }, field);

function numberIn({ value, inputMode, dataset: { words, min, max } }) {
  const whole = inputMode === "numeric";
  // A Chinese keyboard may give full-width digits.
  const text = value.normalize("NFKC").trim().replace(",", ".");
  const typed = (whole ? /^\d+$/ : /^\d*\.?\d+$/).test(text) ? Number(text) : Number.NaN;
  if (typed >= min && typed <= max) return typed;
  const plain = (limit) => number(Number(limit), { useGrouping: false }); // as it has to be typed
  const values = { field: words, min: plain(min), max: plain(max) };
  throw new RangeError(
    whole
      ? _("{field}: type a whole number from {min} to {max}.", values)
      : _("{field}: type a number from {min} to {max}.", values),
  );
}

function read(input) {
  if (input.type === "checkbox") return input.checked;
  return input.dataset.min ? numberIn(input) : input.value.trim();
}

function put(input, value) {
  if (input.type === "checkbox") input.checked = Boolean(value);
  else if (input.type === "radio") input.checked = input.value === String(value);
  else if (input.value !== String(value ?? "")) input.value = value ?? "";
}

/** Make one, keep it, and call `show` with the box's values whenever they may have changed. */
export class LiveForm {
  #values = {};
  #edited = new Map(); // each field's name, and its latest edit
  #problem = el("p", { class: "problem", role: "alert" });
  #save;
  #instant;
  #sending = Promise.resolve(true);

  /** `save(changes)` resolves to whether they were taken. An `instant` form has no Save button. */
  constructor(fields, save, { instant = false, buttons = null } = {}) {
    [this.#save, this.#instant] = [save, instant];
    const oninput = (event) => {
      if (event.target.name) this.#edited.set(event.target.name, event);
      this.show();
    };
    const onchange = () => instant && this.send();
    const onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
    const attributes = { class: "stack", novalidate: true, oninput, onchange, onsubmit };
    this.node = el("form", attributes, fields, this.#problem, buttons);
  }

  show(values = this.#values) {
    this.#values = values;
    for (const input of this.node.querySelectorAll("input")) {
      if (!this.#edited.has(input.name)) put(input, values[input.name]);
    }
    for (const field of this.node.querySelectorAll("div")) {
      const { if: name, is: value } = field.dataset;
      if (name) field.hidden = this.node.elements[name].value !== value;
    }
    this.node.toggleAttribute("data-unsent", this.#edited.size > 0);
  }

  /** Resolves to whether the box has all that the form shows. Await it before acting on that. */
  send() {
    this.#sending = this.#sending.then(() => this.#submit());
    return this.#sending;
  }

  async #submit() {
    const [sent, changes] = [new Map(this.#edited), {}];
    let readable = true;
    this.#problem.textContent = "";
    for (const [name, { target }] of sent) {
      target.removeAttribute("aria-invalid");
      try {
        if (!target.closest("[data-if][hidden]")) changes[name] = read(target);
      } catch (error) {
        target.setAttribute("aria-invalid", "true");
        target.closest("details")?.setAttribute("open", "");
        this.#problem.textContent = error.message;
        this.#problem.scrollIntoView({ block: "nearest" });
        if (!this.#instant) return false;
        readable = false;
        sent.delete(name);
      }
    }
    if (this.#instant && !sent.size) return readable;
    const saved = Boolean(await this.#save(changes));
    if (!saved && !this.#instant) return false;
    // The answer may come before the box's new values do.
    if (saved) this.#values = { ...this.#values, ...changes };
    for (const [name, edit] of sent) if (this.#edited.get(name) === edit) this.#edited.delete(name);
    this.show();
    return saved && readable;
  }
}

/** A LiveForm in a dialog, which stays open until `save` is accepted. Resolves to whether it was.

`follow(show)` calls `show` with the values, now and as they change, and returns how to stop.
`extra(close)` makes any further buttons. */
export async function formDialog(title, fields, { follow, save, extra = null }) {
  let stop;
  const saved = await popUp(title, (close) => {
    const buttons = el(
      "div",
      { class: "row" },
      el("button", { class: "go" }, _("Save")),
      button(_("Cancel"), () => close()),
      extra?.(close),
    );
    const saveAndClose = async (changes) => {
      const taken = await save(changes);
      if (taken) close("saved");
      return taken;
    };
    const form = new LiveForm(fields, saveAndClose, { buttons });
    stop = follow((values) => form.show(values));
    return form.node;
  });
  stop();
  return saved === "saved";
}
