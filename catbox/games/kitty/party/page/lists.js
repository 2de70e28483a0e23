// Each class list as the box read it, with the means to put its columns and rows right.

import { areYouSure, button, el, hint } from "/static/dom.js";
import { formDialog, textField, tick } from "/static/forms.js";
import { _ } from "/static/language.js";
import { littleBadge } from "./parts.js";

/** `ask(what, fields)` sends the box a command. */
function changeRow(row, ask) {
  const forget = async (close) => {
    const question = _("Forget {name}?", { name: row.spoken || row.cells[0] });
    const detail = _("Their name and results go for good, on every mat.");
    const sure = await areYouSure(question, _("Forget"), detail);
    if (sure && (await ask("forget_child", { name: row.id }))) close();
  };
  const fields = [
    hint(el("bdi", {}, row.cells.filter(Boolean).join(" · "))),
    textField("spoken", _("Spoken name"), { maxlength: 24 }),
    textField("printed", _("Name on the certificate"), { maxlength: 72 }),
    tick("plays", _("Plays at the party")),
    tick("little", _("Little"), _("The big players wait for the bell.")),
  ];
  formDialog(_("Change this row"), fields, {
    follow(show) {
      show({ ...row, plays: !row.left_out });
      return () => {};
    },
    save: (changes) => ask("change", { name: row.id, ...changes }),
    extra: (close) => button(_("Forget"), () => forget(close)),
  });
}

function columnChoice(list, place, words, ask) {
  const onchange = ({ target }) => {
    const columns = list.columns.map((kind, n) => (n === place ? target.value : kind));
    ask("columns", { list: list.id, columns });
  };
  const label = _("Column {number}", { number: place + 1 });
  const options = Object.entries(words).map(([value, text]) => el("option", { value }, text));
  const choice = el(
    "select",
    { value: list.columns[place], "aria-label": label, onchange },
    options,
  );
  return el("th", { scope: "col" }, choice);
}

function tableRow(row, list, ask) {
  const names = row.left_out
    ? [el("b", {}, _("Left out")), el("small", {}, row.left_out)]
    : [
        el("bdi", { class: "display" }, row.spoken, row.little && [" ", littleBadge()]),
        row.printed !== row.spoken && el("small", {}, el("bdi", {}, row.printed)),
      ];
  const cell = (kind, n) => el("td", { class: !kind && "unused" }, el("bdi", {}, row.cells[n]));
  return el(
    "tr",
    { key: row.id, class: row.left_out && "left-out" },
    el(
      "th",
      { scope: "row" },
      button(names, () => changeRow(row, ask)),
    ),
    list.columns.map(cell),
  );
}

function classList(list, words, ask) {
  const discard = async () => {
    const detail = _("Anyone on it who has begun a heat stays.");
    if (await areYouSure(_("Take this list away?"), _("Take it away"), detail))
      await ask("discard", { list: list.id });
  };
  const oneName = list.rows.length === 1 && list.columns.length === 1;
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, _("Spoken, and printed")),
    list.columns.map((_kind, place) => columnChoice(list, place, words, ask)),
  );
  const rows = list.rows.map((row) => tableRow(row, list, ask));
  return el(
    "div",
    { key: list.id, class: "stack list" },
    list.notes.map((note) => el("p", { class: "problem" }, note)),
    el(
      "div",
      { class: "wide" },
      el("table", {}, !oneName && el("thead", {}, head), el("tbody", {}, rows)),
    ),
    list.rows.length > 1 && button(_("Take this list away"), discard),
  );
}

export const classLists = ({ lists, columns }, ask) => [
  hint(_("Tap a row to change a name, leave it out or mark a child as little.")),
  lists.map((list) => classList(list, columns, ask)),
];
