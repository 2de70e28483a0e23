// The players' hands on the virtual mat. One press pulls a mouse away or drops the bowl;
// putting things back is done for them.

import { Reporter } from "./reporter.js";
import { COLOURS } from "./words.js";

const BACK_AFTER_MS = 700; // for a mouse that ran on the wrong number
const WIGGLE_MS = 150;

const inputOf = (seat) => (seat === "cat" ? "bowl" : seat);
const atRest = (input) => input !== "bowl";

export const peopleOf = (view) => view.players.filter((player) => !player.bot);

export class Hands {
  levels = {}; // of the inputs that are moved from rest
  call = null; // heard here, and not yet in the box's view
  bell = false; // it has rung for the latest number
  moved = false; // somebody has pressed in the throw under way
  #ringing;
  #view = null;
  #voice;
  #reporter;
  #changed;

  constructor(box, voice, changed) {
    [this.#voice, this.#changed] = [voice, changed];
    this.#reporter = new Reporter(box, voice, (number, bellAt) => {
      [this.call, this.bell] = [number, false];
      clearTimeout(this.#ringing);
      if (bellAt) this.#ringing = setTimeout(() => this.#ring(), bellAt - performance.now());
      changed();
    });
  }

  /** Put just these people's mice on the mat, and leave the bots to place their own. */
  lay(people, bots) {
    this.levels = {};
    for (const colour of COLOURS) {
      if (!bots.includes(colour)) this.#reporter.edge(colour, people.includes(colour));
    }
    if (!bots.includes("cat")) this.#reporter.edge("bowl", false);
  }

  press(id, at) {
    const player = this.#view?.players.find((each) => each.id === id);
    if (!player || player.retired || this.#view.phase !== "call" || this.#voice.role !== "mat")
      return;
    const input = inputOf(player.seat);
    if (input in this.levels) return;
    this.levels[input] = !atRest(input);
    this.moved = true;
    this.#reporter.edge(input, !atRest(input), at);
    if (input !== "bowl" && (this.call ?? this.#view.call) !== 1) {
      setTimeout(() => this.#putBack(input), BACK_AFTER_MS);
    }
    this.#changed();
  }

  follow(view) {
    this.#view = view;
    if (view.call || view.phase !== "call") this.call = null;
    if (view.phase !== "call") this.moved = this.bell = false;
    if (this.#voice.role !== "mat") this.levels = {};
    if (!["call", "verdict"].includes(view.phase)) {
      for (const input of Object.keys(this.levels)) this.#putBack(input);
    }
    for (const player of peopleOf(view)) {
      const input = inputOf(player.seat);
      if (view.sensors[input].on !== atRest(input)) {
        if (["gather", "offer"].includes(view.phase) && !player.retired)
          this.#reporter.edge(input, atRest(input));
      } else if (view.phase === "check" && view.awaited.includes(input)) {
        // The box suspects a stuck sensor, even of a player who has just gone out.
        this.#reporter.edge(input, !atRest(input));
        setTimeout(() => this.#reporter.edge(input, atRest(input)), WIGGLE_MS);
      }
    }
  }

  /** It is shown as well, for a screen with no sound. */
  #ring() {
    this.bell = true;
    this.#changed();
  }

  #putBack(input) {
    if (!(input in this.levels)) return;
    delete this.levels[input];
    this.#reporter.edge(input, atRest(input));
    queueMicrotask(this.#changed);
  }
}
