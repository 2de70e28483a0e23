// A hand to add up, with the running totals when the child needs help.

import { button, el } from "/static/dom.js";
import { _ } from "/static/language.js";
import { face, nameTag, title, woven } from "./pictures.js";

const HIGHEST = 36;

/** `answer` is given only on the device of the child who is asked. */
export function lesson({ sum, spread, players, awaited }, answer = null) {
  const [child, owner] = [sum.child, sum.owner].map((id) => players.find((each) => each.id === id));
  const heading =
    child === owner ? _("{name} adds up their own cards") : _("{name} adds up {other}'s cards");
  const step = (card, slot) =>
    el(
      "li",
      {},
      el("span", { role: "img", "aria-label": title(card) }, face(card)),
      el("b", { class: "display" }, sum.steps[slot] ?? (slot === 3 && "?")),
    );
  const number = (_item, total) =>
    button(total, () => answer(total), { disabled: !awaited.length });
  const group = { class: "numbers", role: "group", "aria-label": _("How many altogether?") };
  return [
    el(
      "h2",
      { "data-seat": child.id },
      woven(heading, { name: nameTag(child), other: el("bdi", {}, owner.name) }),
    ),
    el("ol", { class: "working" }, spread.hands[sum.owner].map(step)),
    answer && el("div", group, Array.from({ length: HIGHEST + 1 }, number)),
  ];
}
