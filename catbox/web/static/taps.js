// A double tap acts once, on every control of every page.
//
// Its second half lands on whatever is under the finger by then: the same button, that button
// turned into its opposite, or a dialog's "Yes". So it is the place that goes dead, from the tap
// until the box has answered and there has been time to see the result.

const SETTLE_MS = 400;
const REACH = 30; // pixels that a finger strays between the two halves
const CONTROLS = "button, a, summary, input:is([type=checkbox], [type=radio])";

let last = null;

const isLive = (tap, at) => tap && (tap.waits > 0 || at < tap.until);

/** Whether a tap on `control` would be ignored. `point` is [x, y], or null for a key. */
export function isEcho(control, point, at = performance.now()) {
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
  // Pads act when they are touched, and each touch counts.
  const control = event.target.closest?.(CONTROLS);
  if (!control || control.closest("[data-unguarded]")) return;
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

addEventListener("click", tapped, true);
addEventListener("keydown", keyed, true);
