// The Cat's secret choice. Every key looks the same when pressed, in case a mouse is peeping.

import { el } from "/static/dom.js";

export const keypad = (box) =>
  el(
    "div",
    { class: "keypad", role: "group", "aria-label": "Next number" },
    Array.from({ length: 12 }, (_, index) =>
      el(
        "button",
        {
          onclick: () => box.command("kitty", { do: "pick", number: index + 1 }),
        },
        index + 1,
      ),
    ),
  );
