// A tap lands on what it was aimed at, and a double tap acts once, on every control of every page.
//
// The second half of a double tap lands on whatever is under the finger by then: the same button,
// that button turned into its opposite, or a dialog's "Yes". So it is the place that goes dead,
// from the tap until the box has answered and there has been time to see the result.

const SETTLE_MS = 400;
const REACH = 30; // pixels that a finger strays between the two halves
const CONTROLS = "button, a, summary, input:is([type=checkbox], [type=radio])";
const LONGEST_HOLD_MS = 1000; // a finger that rests on a button does not stop the page for ever

let last = null;
let pointed = null; // the control under the pointer
let held = null; // the one that a finger is down on
let holding;
const waiting = new Map(); // for each part of the page, its latest change that waits for the finger

const controlOf = ({ target }) => target.closest?.(CONTROLS);

/** Make a change to `node` now, or once the finger that is down on a control in it has lifted. */
export function whenLetGo(node, change) {
  waiting.delete(node);
  if (held && node.contains(held)) waiting.set(node, change);
  else change();
}

function letGo() {
  const changes = [...waiting.values()];
  held = null;
  waiting.clear();
  for (const change of changes) change();
}

/** Make a change, and scroll so that the control under the pointer has not moved. */
export function anchored(change) {
  const top = () => pointed?.offsetParent && pointed.getBoundingClientRect().top;
  const before = top();
  change();
  const after = top();
  if (before && after) (pointed.closest("dialog") ?? window).scrollBy(0, after - before);
}

const isLive = (tap, at) => tap && (tap.waits > 0 || at < tap.until);

/** Whether a tap on `control` would be ignored. `point` is [x, y], or null for a key. */
export function isEcho(control, point, at = performance.now()) {
  if (control.closest("[data-unguarded]")) return false; // such as a pad, where each touch counts
  if (control.ariaBusy === "true") return true;
  if (!isLive(last, at)) return false;
  if (control === last.control) return true;
  if (!point || !last.point) return !point && !last.point;
  return Math.hypot(point[0] - last.point[0], point[1] - last.point[1]) <= REACH;
}

/** Keep the tap that led to `work` from being repeated until it is done. Resolves as it does. */
export async function busy(work) {
  const tap = last;
  if (!isLive(tap, performance.now())) return work;
  tap.waits += 1;
  tap.control.ariaBusy = "true";
  try {
    return await work;
  } finally {
    tap.waits -= 1;
    tap.until = performance.now() + SETTLE_MS;
    if (!tap.waits) tap.control.ariaBusy = null;
  }
}

function tapped(event) {
  // Its own handler draws at once, and overtakes what was waiting.
  held = null;
  letGoIn(0);
  const control = controlOf(event);
  if (!control) return;
  const point = event.detail ? [event.clientX, event.clientY] : null;
  // By the event's own time, since a slow phone may get to it late.
  if (isEcho(control, point, event.timeStamp)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { control, point, until: performance.now() + SETTLE_MS, waits: 0 };
  }
}

/** Any other key shows that the next press is meant. A held key is one press. */
function keyed(event) {
  if (!["Enter", " "].includes(event.key)) last = null;
  else if (event.repeat && event.target.closest?.(CONTROLS)) event.preventDefault();
}

function letGoIn(ms) {
  clearTimeout(holding);
  holding = setTimeout(letGo, ms);
}

addEventListener("click", tapped, true);
addEventListener("keydown", keyed, true);
addEventListener("pointerover", (event) => {
  pointed = controlOf(event);
});
addEventListener("pointerout", () => {
  pointed = null;
});
addEventListener("pointerdown", (event) => {
  letGo();
  held = controlOf(event);
  if (held?.closest("[data-unguarded]")) held = null;
  letGoIn(LONGEST_HOLD_MS);
});
addEventListener("pointerup", () => letGoIn(100)); // a touch's click comes a moment later
addEventListener("pointercancel", letGo);
