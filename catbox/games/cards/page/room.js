// What the TV and the phones have in common: the heading, the prompt and the voice.

import { stayAwake } from "/static/awake.js";
import { $, draw } from "/static/dom.js";
import { _ } from "/static/language.js";
import { Voice } from "/static/voice.js";

function progress({ phase, round, rules }, secondsLeft) {
  if (phase === "lobby" || phase === "offer") return _("Cats Chase Mice");
  if (rules.match === "rounds")
    return _("Round {number} of {total}", { number: round, total: rules.rounds });
  if (secondsLeft === null) return _("Round {number}", { number: round });
  if (secondsLeft <= 0) return _("Time is up");
  return _("Round {number} · {minutes} min", {
    number: round,
    minutes: Math.ceil(secondsLeft / 60),
  });
}

/** Returns the voice, which a page may also use for words of its own. */
export function furnish(box) {
  let ticking;
  stayAwake();
  box.on("scene", ({ game, public: view, received, age_ms: age }) => {
    clearInterval(ticking);
    $("main").dataset.phase = game === "cards" ? view.phase : "elsewhere";
    if (game !== "cards") return draw($("#progress"), _("Cats Chase Mice"));
    const timed = view.seconds_left !== null;
    const left = () =>
      timed ? view.seconds_left - (performance.now() - received + age) / 1000 : null;
    const tick = () => draw($("#progress"), progress(view, left()));
    tick();
    if (timed) ticking = setInterval(tick, 1000);
    draw($("#prompt"), view.prompt);
  });

  const voice = new Voice(box);
  let wanted = false;
  const showWanted = (on) => {
    wanted = on;
    $("#sound").setAttribute("aria-pressed", String(on));
  };
  $("#sound").onclick = () => (wanted ? voice.giveBack() : voice.take());
  box.on("role", ({ role }) => showWanted(Boolean(role)));
  box.on("hello", () => wanted && !voice.role && voice.take()); // after the box has been away
  return voice;
}
