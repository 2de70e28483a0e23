// The family, whom the box keeps for both games: choosing one of them, and changing their details.

import { areYouSure, art, el, popUp, redraw } from "./dom.js";
import { choice, formDialog, numberField, textField, tick } from "./forms.js";
import { _, pgettext } from "./language.js";
import { tryOut } from "./voice.js";

const NAME = { maxlength: 24, autocapitalize: "words", spellcheck: "false" };
const LOOKS = {
  once: _("Once, at the start"),
  any_time: _("At any time"),
  face_up: _("Always: they stay face up"),
};

const key = (name) => name.trim().toLowerCase().normalize();
const people = (box) => box.family?.people ?? [];
const change = (box, deed, name, more) => box.post("family", { do: deed, name, ...more });

/** The member of the family who has that name, if any. */
export const personCalled = (box, name) =>
  people(box).find((person) => key(person.name) === key(name ?? ""));

const chip = (person, attributes, seat) =>
  el(
    "button",
    { type: "button", "data-seat": seat, ...attributes },
    seat && art(seat === "cat" ? "cat" : seat),
    el("bdi", {}, person.name),
    person.little && el("span", { class: "badge" }, pgettext("a young child", "little")),
  );

/** A field for a new name. `added` is told it once the box has it. */
function newcomer(box, added) {
  const name = el("input", { ...NAME, autocomplete: "off", placeholder: _("Someone new") });
  name.ariaLabel = _("New name");
  const noteTyping = () => name.toggleAttribute("data-unsent", name.value !== "");
  async function onsubmit(event) {
    event.preventDefault();
    const typed = name.value.trim();
    if (!typed) return name.focus();
    const known = personCalled(box, typed);
    if (!known && !(await change(box, "add", typed))) return;
    if (name.value.trim() === typed) name.value = "";
    noteTyping();
    added?.(known?.name ?? typed);
  }
  return el(
    "form",
    { class: "newcomer", oninput: noteTyping, onsubmit },
    name,
    el("button", {}, _("Add")),
  );
}

/** Resolves to a name, to "" for `nobody`, to the key of one of `others`, or to null if cancelled.

`seated` maps seats to the names in them, which are shown in that colour and may still be chosen.
`others` maps keys to the words on further buttons, such as one for a bot. */
export async function pickPerson(box, title, { seated = {}, nobody = null, others = {} } = {}) {
  let [picked, stop] = [null, null];
  await popUp(title, (close) => {
    const pick = (value) => {
      picked = value;
      close();
    };
    const seatOf = ({ name }) =>
      Object.keys(seated).find((seat) => key(seated[seat] ?? "") === key(name));
    const names = el("div", { class: "names" });
    stop = box.on("family", ({ people: all }) =>
      redraw(names, all, () =>
        all.map((person) => chip(person, { onclick: () => pick(person.name) }, seatOf(person))),
      ),
    );
    const button = (words, value) => el("button", { onclick: () => pick(value) }, words);
    return [
      names,
      newcomer(box, pick),
      el(
        "div",
        { class: "row" },
        nobody && button(nobody, ""),
        Object.entries(others).map(([value, words]) => button(words, value)),
        button(_("Cancel"), null),
      ),
    ];
  });
  stop();
  return picked;
}

function details(box) {
  const hear = ({ currentTarget: { form } }) => {
    const [name, say] = ["name", "say"].map((field) => form.elements[field].value.trim());
    tryOut(box, [{ name, say, seat: "red" }]);
  };
  return [
    textField("name", _("Name"), NAME),
    el(
      "div",
      { class: "newcomer" },
      textField("say", _("How to say it"), {
        ...NAME,
        hint: _("Spell it as it sounds, if need be."),
      }),
      el("button", { type: "button", "aria-label": _("Hear it"), onclick: hear }, art("sound")),
    ),
    tick(
      "little",
      pgettext("a young child", "Little"),
      _("Goes on “One”, while big players wait for a bell."),
    ),
    el(
      "details",
      {},
      el("summary", {}, _("Kitty Cat")),
      tick("learns", _("The box learns"), _("It fits the wait and the bonus to their games.")),
      numberField("lag_ms", _("Big players wait (ms)"), { max: 2000, whole: false }),
      numberField("bonus", _("Bonus points"), { max: 1000, hint: _("For each escape.") }),
      numberField("head_start_ms", _("Head start (ms)"), {
        max: 2000,
        whole: false,
        hint: _("Taken off their time. Best on a screen."),
      }),
    ),
    el(
      "details",
      {},
      el("summary", {}, _("Cats Chase Mice")),
      choice("outer", _("May see the outer cards"), LOOKS),
      tick("hints", _("Gets hints")),
      tick("adds_up", _("Adds up the hands")),
    ),
  ];
}

/** Everything that the box keeps about one person. Resolves when the dialog has closed. */
export function editPerson(box, called) {
  let name = called;
  async function save({ name: to, ...rest }) {
    if (to !== undefined && to !== name) {
      if (!(await change(box, "rename", name, { to }))) return false;
      name = to;
    }
    return !Object.keys(rest).length || change(box, "change", name, rest);
  }
  async function remove(close) {
    const sure = await areYouSure(
      _("Remove {name}?", { name }),
      _("Remove"),
      _("Their past games are kept."),
    );
    if (sure && (await change(box, "remove", name))) close();
  }
  return formDialog(name, details(box), {
    follow: (show) => box.on("family", () => show(personCalled(box, name))),
    save,
    extra: (close) => el("button", { type: "button", onclick: () => remove(close) }, _("Remove")),
  });
}

/** The whole family, kept up to date. A tap on a name opens their details. */
export function familyList(box) {
  const names = el("div", { class: "names" });
  box.on("family", ({ people: all }) =>
    redraw(names, all, () =>
      all.map((person) => chip(person, { onclick: () => editPerson(box, person.name) })),
    ),
  );
  return el("div", { class: "stack" }, names, newcomer(box));
}
