// Tells the box what happened on the virtual mat and when, all by this browser's own clock.

const MARGIN_MS = 40; // a touch may reach the page this long after it happened

export class Reporter {
  #box;
  #voice;
  #onCall;
  #edges = [];
  #sync = null;
  #call = null; // booked, but not yet heard
  #answer;

  /** `onCall` is given each number as it is heard, and when its bell is due, if it has one. */
  constructor(box, voice, onCall) {
    [this.#box, this.#voice, this.#onCall] = [box, voice, onCall];
    box.on("role", ({ role, sent, received }) => {
      [this.#edges, this.#call] = [[], null];
      if (role === "mat") this.#report([sent, received]);
    });
    box.on("ask", ({ upto }) => this.#answerAt(upto + MARGIN_MS));
    box.on("call", (event) => this.#sound(event));
    box.on("hush", () => {
      this.#call = null;
    });
  }

  /** `at` is the event's own time stamp, not when its handler ran. */
  edge(input, on, at = performance.now()) {
    this.#edges.push([at, input, on]);
    this.#report();
  }

  #sound({ id, number, sent, received, bell_ms: bell, bell: clip }) {
    this.#sync = [sent, received];
    const heardAt = this.#voice.call(number, bell, clip);
    if (heardAt) return this.#await({ id, number, bell, heardAt });
    // With no sound, showing the number is the call.
    requestAnimationFrame(() => {
      const shown = performance.now();
      this.#await({ id, number, bell, heardAt: () => shown });
    });
  }

  #await(call) {
    this.#call = call;
    const look = () => {
      if (this.#call !== call) return;
      const wait = call.heardAt() - performance.now();
      if (wait <= 0) this.#report();
      if (this.#call) setTimeout(look, Math.max(1, wait));
    };
    look();
  }

  #answerAt(due) {
    clearTimeout(this.#answer);
    const wait = Math.max(0, Math.ceil(due - performance.now())) + 1;
    const expected = performance.now() + wait;
    this.#answer = setTimeout(() => {
      // After a stall, touches may be queued behind this timer: let them through first.
      if (performance.now() - expected > MARGIN_MS) this.#answerAt(due);
      else this.#report(this.#sync, performance.now() - MARGIN_MS);
    }, wait);
  }

  /** Only an answer promises anything: two fingers' events can arrive out of order. */
  #report(sync = this.#sync, upto = 0) {
    if (this.#voice.role !== "mat") return;
    const [call, at] = [this.#call, this.#call?.heardAt()];
    const now = performance.now();
    const sounded = at <= now ? [call.id, at] : null;
    const edges = this.#edges.splice(0);
    this.#box.send({ type: "report", now, upto: Math.max(0, upto), edges, sync, sounded });
    this.#sync = null;
    if (sounded) {
      this.#call = null;
      this.#onCall(call.number, call.bell ? at + call.bell : null);
    }
  }
}
