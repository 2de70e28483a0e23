// Forms that cannot go stale: a field follows the box until somebody edits it, and only edited
// fields are sent. So two devices neither wipe each other's typing nor undo each other's saves.

import { el, popUp } from "./dom.js";
import { _, number } from "./language.js";

const hinted = (words, hint) => el("span", {}, words, hint && el("span", { class: "hint" }, hint));

export const textField = (name, words, { hint, ...more } = {}) =>
  el(
    "label",
    { class: "field" },
    hinted(words, hint),
    el("input", { name, autocomplete: "off", ...more }),
  );

/** Not type="number", which hands over "" for what it cannot read, and so loses the mistake. */
export const numberField = (name, words, { min = 0, max, whole = true, hint } = {}) =>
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

const option = (attributes, words, hint) =>
  el("label", { class: "option" }, el("input", attributes), hinted(words, hint));

export const tick = (name, words, hint) => option({ type: "checkbox", name }, words, hint);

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

function advice(whole, { field, min, max }) {
  const plain = (limit) => number(limit, { useGrouping: false }); // as it has to be typed
  const values = { field, min: plain(min), max: plain(max) };
  if (max === Infinity) {
    return whole
      ? _("{field}: type a whole number of {min} or more.", values)
      : _("{field}: type a number of {min} or more.", values);
  }
  return whole
    ? _("{field}: type a whole number from {min} to {max}.", values)
    : _("{field}: type a number from {min} to {max}.", values);
}

function numberIn({ value, inputMode, dataset: { words, min, max = Infinity } }) {
  const whole = inputMode === "numeric";
  // A Chinese keyboard may give full-width digits.
  const text = value.normalize("NFKC").trim().replace(",", ".");
  const typed = (whole ? /^\d+$/ : /^\d*\.?\d+$/).test(text) ? Number(text) : Number.NaN;
  if (typed >= min && typed <= max) return typed;
  throw new RangeError(advice(whole, { field: words, min: Number(min), max: Number(max) }));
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

  /** `save(changes)` resolves to whether they were taken. An `instant` form has no Save button. */
  constructor(fields, save, { instant = false, buttons = null } = {}) {
    [this.#save, this.#instant] = [save, instant];
    const oninput = (event) => {
      if (event.target.name) this.#edited.set(event.target.name, event);
      this.#noteEdits();
    };
    const onchange = () => instant && this.#submit();
    const onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    const attributes = { class: "stack", novalidate: true, oninput, onchange, onsubmit };
    this.node = el("form", attributes, fields, this.#problem, buttons);
  }

  show(values = this.#values) {
    this.#values = values;
    for (const input of this.node.querySelectorAll("[name]")) {
      if (!this.#edited.has(input.name)) put(input, values[input.name]);
    }
    this.#noteEdits();
  }

  #noteEdits() {
    this.node.toggleAttribute("data-unsent", this.#edited.size > 0);
  }

  async #submit() {
    const [sent, changes] = [new Map(this.#edited), {}];
    this.#problem.textContent = "";
    for (const [name, { target }] of sent) {
      target.ariaInvalid = null;
      try {
        changes[name] = read(target);
      } catch (error) {
        target.ariaInvalid = "true";
        this.#problem.textContent = error.message;
        this.#problem.scrollIntoView({ block: "nearest" });
        if (!this.#instant) return;
        sent.delete(name);
      }
    }
    if (this.#instant && !sent.size) return;
    const saved = await this.#save(changes);
    if (!saved && !this.#instant) return;
    // The answer may come before the box's new values do.
    if (saved) this.#values = { ...this.#values, ...changes };
    for (const [name, edit] of sent) if (this.#edited.get(name) === edit) this.#edited.delete(name);
    this.show();
  }
}

/** A LiveForm in a dialog, which stays open until `save` is accepted. Resolves to whether it was.

`follow(show)` calls `show` with the values, now and as they change, and returns how to stop.
`extra(close)` makes any further buttons. */
export async function formDialog(title, fields, { follow, save, extra }) {
  let stop;
  const saved = await popUp(title, (close) => {
    const buttons = el(
      "div",
      { class: "row" },
      el("button", { class: "go" }, _("Save")),
      el("button", { type: "button", onclick: () => close() }, _("Cancel")),
      extra?.(close),
    );
    const saveAndClose = async (changes) => {
      const taken = await save(changes);
      if (taken) close("saved");
      return taken;
    };
    const form = new LiveForm(fields, saveAndClose, { buttons });
    stop = follow?.((values) => form.show(values));
    return form.node;
  });
  stop?.();
  return saved === "saved";
}
