// The Cat's secret choice. Every key looks the same when pressed, in case a mouse is peeping.
// The Cat claims the keypad for one phone, and the box then takes numbers from no other.

import { el, redraw } from "/static/dom.js";
import { _ } from "/static/language.js";

export class Keypad {
  #box;
  #open;
  #cat;
  #call;
  #keys = Array.from({ length: 12 }, (_item, index) =>
    el("button", { onclick: () => this.#pick(index + 1) }, index + 1),
  );
  #pad = el("div", { class: "keypad", role: "group", "aria-label": _("Next number") }, this.#keys);
  #above = el("div", { class: "stack" });
  #below = el("div", { class: "stack" });
  node = el("div", { class: "stack" }, this.#above, this.#pad, this.#below);

  /** An `open` keypad, on a screen that the players share, works without being claimed. */
  constructor(box, { open = false } = {}) {
    [this.#box, this.#open] = [box, open];
  }

  /** Whose it is: "mine", "free", or another phone's, which is "here" or "away". */
  stateOf(cat) {
    return cat.id in this.#box.scene.private ? "mine" : (this.#box.seats?.seats[cat.id] ?? "free");
  }

  show(view) {
    const cat = view.players.find(({ seat }) => seat === "cat");
    [this.#cat, this.#call] = [cat, view.call_number];
    const state = this.stateOf(cat);
    const usable = state === "mine" || (state === "free" && this.#open);
    this.#pad.hidden = !usable;
    for (const key of this.#keys) key.disabled = !view.picking;
    redraw(this.#above, [state, cat.name, usable && view.picking], () =>
      this.#heading(state, cat.name, usable, view.picking),
    );
    this.#below.hidden = state !== "mine";
    redraw(this.#below, cat.id, (id) =>
      el("button", { onclick: () => this.#box.free(id) }, _("Use another phone")),
    );
  }

  #heading(state, name, usable, picking) {
    const hint = (words) => el("p", { class: "hint", role: "status" }, words);
    if (usable) {
      const advice = picking ? _("Hide your phone! Pick 1 to pounce.") : _("Wait for the mice.");
      return [el("h2", {}, _("Cat, pick a number")), !this.#open && hint(advice)];
    }
    if (state === "here") return el("h2", {}, _("{name} has the keypad", { name }));
    return [
      el("h2", {}, _("The Cat picks the numbers")),
      state === "away" && hint(_("The phone that had the keypad has gone.")),
      el(
        "button",
        { class: "go", onclick: () => this.#claim() },
        _("I'm {name}: use this phone", { name }),
      ),
    ];
  }

  async #claim() {
    const { id } = this.#cat;
    if (this.stateOf(this.#cat) === "away" && !(await this.#box.free(id))) return;
    await this.#box.claim(id);
  }

  #pick(number) {
    const holder = this.stateOf(this.#cat) === "mine" ? this.#cat.id : undefined;
    this.#box.command("kitty", { do: "pick", number, call: this.#call }, holder);
  }
}
