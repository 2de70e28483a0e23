// A hand to add up, with the running totals when the child needs help.

import { el, redraw } from "/static/dom.js";
import { _ } from "/static/language.js";
import { face, nameTag, title, woven } from "./pictures.js";

const HIGHEST = 36;

/** `answer` is given only on the device of the child who is asked. */
export function showLesson(node, { sum, spread, players, awaited }, answer) {
  node.hidden = !sum;
  if (!sum) return redraw(node, null, () => []);
  const [child, owner] = [sum.child, sum.owner].map((id) => players.find((each) => each.id === id));
  const cards = spread.hands[sum.owner];
  const asking = Boolean(answer) && awaited.length > 0;
  redraw(node, [sum, cards, asking, Boolean(answer)], () => [
    el(
      "h2",
      { "data-seat": child.id },
      woven(
        child === owner ? _("{name} adds up their own cards") : _("{name} adds up {other}'s cards"),
        { name: nameTag(child), other: el("bdi", {}, owner.name) },
      ),
    ),
    el(
      "ol",
      { class: "working" },
      cards.map((card, slot) =>
        el(
          "li",
          {},
          el("span", { role: "img", "aria-label": title(card) }, face(card)),
          el("b", { class: "display" }, sum.steps[slot] ?? (slot === 3 && "?")),
        ),
      ),
    ),
    answer &&
      el(
        "div",
        { class: "numbers", role: "group", "aria-label": _("How many altogether?") },
        Array.from({ length: HIGHEST + 1 }, (_blank, total) =>
          el("button", { disabled: !asking, onclick: () => answer(total) }, total),
        ),
      ),
  ]);
}
