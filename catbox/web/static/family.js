// The family, whom the box keeps for both games: choosing one of them, and changing their details.

import { areYouSure, art, button, draw, el, hint, popUp, toast } from "./dom.js";
import { choice, formDialog, numberField, textField, tick } from "./forms.js";
import { _, pgettext } from "./language.js";
import { tryOut } from "./voice.js";

const NAME = { maxlength: 24, autocapitalize: "words", spellcheck: "false" };
const LOOKS = {
  once: _("Once, at the start"),
  any_time: _("At any time"),
  face_up: _("Always: they stay face up"),
};

const people = (box) => box.family?.people ?? [];
const change = (box, deed, name, more = {}) => box.post("family", { do: deed, name, ...more });

/** The member of the family who has that id, if any. */
export const personWith = (box, id) => people(box).find((person) => person.id === id);

export const littleBadge = ({ little }) =>
  little && el("span", { class: "badge" }, pgettext("a young child", "little"));

/** What a person, or a seat with no name, may be let off in the card game. */
export const cardSwitches = () => [
  choice("outer", _("May see the outer cards"), LOOKS),
  tick("hints", _("Gets hints")),
  tick("adds_up", _("Adds up the hands")),
];

/** A button for each of the family. `seated` maps seats to the ids of those who are in them. */
function nameButtons(box, choose, seated = {}) {
  const one = (person) => {
    const seat = Object.keys(seated).find((each) => seated[each] === person.id);
    const words = [seat && art(seat), el("bdi", {}, person.name), littleBadge(person)];
    return button(words, () => choose(person.id), { key: person.id, "data-seat": seat });
  };
  return el("div", { class: "names" }, people(box).map(one));
}

/** A field for a new name. `added` is told the person's id once the box has them. */
function newcomer(box, added = null) {
  const oninput = ({ target }) => target.toggleAttribute("data-unsent", target.value !== "");
  async function onsubmit(event) {
    event.preventDefault();
    const field = event.target.querySelector("input");
    const typed = field.value.trim();
    if (!typed) return field.focus();
    const answer = await change(box, "add", typed);
    if (!answer) return;
    if (field.value.trim() === typed) field.value = "";
    oninput({ target: field });
    added?.(answer.id);
  }
  const words = { placeholder: _("Someone new"), "aria-label": _("New name") };
  const field = el("input", { ...NAME, ...words, autocomplete: "off", oninput });
  return el("form", { class: "newcomer", onsubmit }, field, el("button", {}, _("Add")));
}

/** Resolves to a person's id, to "" for `nobody`, or to null if cancelled. */
export async function pickPerson(box, title, { seated, nobody }) {
  const contents = (close) => [
    nameButtons(box, close, seated),
    newcomer(box, close),
    el(
      "div",
      { class: "row" },
      nobody && button(nobody, () => close("nobody")),
      button(_("Cancel"), () => close()),
    ),
  ];
  const picked = await popUp(title, contents, (show) => box.on("family", show));
  return picked === "nobody" ? "" : picked || null;
}

function details(box, id) {
  const hear = ({ currentTarget: { form } }) => {
    const [name, say] = ["name", "say"].map((field) => form.elements[field].value.trim());
    tryOut(box, [{ name, say, person: id, seat: "red" }]);
  };
  return [
    textField("name", _("Name"), NAME),
    el(
      "div",
      { class: "newcomer" },
      textField("say", _("How to say it"), NAME, _("Spell it as it sounds, if need be.")),
      button(art("sound"), hear, { "aria-label": _("Hear it") }),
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
      numberField("lag_ms", _("Big players wait (ms)"), { max: 1000, whole: false }),
      numberField("bonus", _("Bonus points"), { max: 1000, hint: _("For each escape.") }),
    ),
    el("details", {}, el("summary", {}, _("Cats Chase Mice")), cardSwitches()),
  ];
}

/** Resolves to whether they have been forgotten. */
async function forget(box, { id, name }) {
  const loss = _(
    "The name, its recording and their records are wiped from the box, for good. Their games stay for the others who played. A backup that you have downloaded still holds the name.",
  );
  const sure = await areYouSure(_("Forget {name}?", { name }), _("Forget"), loss);
  return sure && change(box, "forget", id);
}

/** Everything that the box keeps about one person. */
function editPerson(box, id) {
  const { name } = personWith(box, id);
  async function save({ name: to, ...rest }) {
    if (to !== undefined && !(await change(box, "rename", id, { to }))) return false;
    if (!Object.keys(rest).length) return true;
    if (!(await change(box, "change", id, rest))) return false;
    // Of a change to who is little, the box itself says so.
    const waits = !("little" in rest) && Object.keys(rest).some((key) => key !== "say");
    if (box.playing && waits) toast(_("Saved for the next game."));
    return true;
  }
  async function remove(close) {
    const kept = _(
      "Their past games are kept, with their name. To wipe the name too, choose Forget.",
    );
    const sure = await areYouSure(_("Remove {name}?", { name }), _("Remove"), kept);
    if (sure && (await change(box, "remove", id))) close();
  }
  formDialog(name, details(box, id), {
    follow: (show) => box.on("family", () => show(personWith(box, id))),
    save,
    extra: (close) => [
      button(_("Remove"), () => remove(close)),
      button(_("Forget"), async () => (await forget(box, { id, name })) && close()),
    ],
  });
}

/** The whole family, kept up to date. A tap on a name opens their details. */
export function familyList(box) {
  const node = el("div", { class: "stack" });
  box.on("family", () =>
    draw(
      node,
      nameButtons(box, (id) => editPerson(box, id)),
      newcomer(box),
    ),
  );
  return node;
}

/** Former members and guests, whose names the box still keeps. It is false if there are none. */
export function othersList(box) {
  const { others = [] } = box.family;
  const one = (person) =>
    button(el("bdi", {}, person.name), () => forget(box, person), {
      key: person.id,
      "aria-label": _("Forget {name}?", person),
    });
  return (
    others.length > 0 && [
      el("h2", {}, _("Former members and guests")),
      hint(_("Their games still bear their names. Tap a name to forget it.")),
      el("div", { class: "names" }, others.map(one)),
    ]
  );
}
