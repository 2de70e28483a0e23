// The Cat's secret choice. No key looks different once pressed, in case a mouse is peeping.
// The Cat claims the keypad for one phone, and the box then takes numbers from no other.

import { button, el } from "/static/dom.js";
import { _ } from "/static/language.js";

const status = (words) => el("p", { class: "hint", role: "status" }, words);

/** A `shared` keypad, on the screen that is the mat, works without being claimed. */
export function keypad(box, { shared = false } = {}) {
  const { players, picking, hours, call_number: call } = box.scene.public;
  const { id, name } = players.find(({ seat }) => seat === "cat");
  const state = box.seatState(id);
  if (state === "here") return el("h2", {}, _("{name} has the keypad", { name }));
  if (state === "away" || (state === "free" && !shared)) {
    return [
      el("h2", {}, _("The Cat picks the numbers")),
      state === "away" && status(_("The phone that had the keypad has gone.")),
      button(_("I'm {name}: use this phone", { name }), () => box.claim(id), { class: "go" }),
    ];
  }
  const mine = state === "mine";
  const key = (number) => {
    const pick = () => box.command("kitty", { do: "pick", number, call }, mine && id);
    return button(number, pick, { disabled: !picking });
  };
  const group = { class: "keypad", role: "group", "aria-label": _("Next number") };
  return [
    el("h2", {}, _("Cat, pick a number")),
    !shared && status(picking ? _("Hide your phone! Pick 1 to pounce.") : _("Wait for the mice.")),
    el("div", group, hours.map(key)),
    mine && button(_("Use another phone"), () => box.free(id)),
  ];
}
