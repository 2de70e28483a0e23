// The family, whom the box keeps for both games: choosing one of them, and changing their details.

import { areYouSure, art, el, popUp, redraw } from "./dom.js";
import { choice, formDialog, numberField, textField, tick } from "./forms.js";
import { tryOut } from "./voice.js";

const NAME = { maxlength: 24, autocapitalize: "words", spellcheck: "false" };
const LOOKS = {
  once: "Once, at the start",
  any_time: "At any time",
  face_up: "Always: they stay face up",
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
    person.little && el("span", { class: "badge" }, "little"),
  );

/** A field for a new name. `added` is told it once the box has it. */
function newcomer(box, added) {
  const name = el("input", { ...NAME, autocomplete: "off", placeholder: "Someone new" });
  name.ariaLabel = "New name";
  async function onsubmit(event) {
    event.preventDefault();
    const typed = name.value.trim();
    if (!typed) return name.focus();
    const known = personCalled(box, typed);
    if (!known && !(await change(box, "add", typed))) return;
    if (name.value.trim() === typed) name.value = "";
    added?.(known?.name ?? typed);
  }
  return el("form", { class: "newcomer", onsubmit }, name, el("button", {}, "Add"));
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
        button("Cancel", null),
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
    textField("name", "Name", NAME),
    el(
      "div",
      { class: "newcomer" },
      textField("say", "How to say it", { ...NAME, hint: "Spell it as it sounds, if need be." }),
      el("button", { type: "button", "aria-label": "Hear it", onclick: hear }, art("sound")),
    ),
    tick("little", "Little", "Goes on “One”, while big players wait for a bell."),
    el(
      "details",
      {},
      el("summary", {}, "Kitty Cat"),
      tick("learns", "The box learns", "It fits the wait and the bonus to their games."),
      numberField("lag_ms", "Big players wait (ms)", { max: 2000, whole: false }),
      numberField("bonus", "Bonus points", { max: 1000, hint: "For each escape." }),
      numberField("head_start_ms", "Head start (ms)", {
        max: 2000,
        whole: false,
        hint: "Taken off their time. Best on a screen.",
      }),
    ),
    el(
      "details",
      {},
      el("summary", {}, "Cats Chase Mice"),
      choice("outer", "May see the outer cards", LOOKS),
      tick("hints", "Gets hints"),
      tick("adds_up", "Adds up the hands"),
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
    const sure = await areYouSure(`Remove ${name}?`, "Remove", "Their past games are kept.");
    if (sure && (await change(box, "remove", name))) close();
  }
  return formDialog(name, details(box), {
    follow: (show) => box.on("family", () => show(personCalled(box, name))),
    save,
    extra: (close) => el("button", { type: "button", onclick: () => remove(close) }, "Remove"),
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
