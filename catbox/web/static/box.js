// A page's line to the box: the event stream, which mends itself, and requests that count once.

import { areYouSure, draw, el, memory, sleep, toast } from "./dom.js";
import { _ } from "./language.js";
import { followLanguage } from "./languages.js";
import { busy } from "./taps.js";
import { askForCode, unlockFromLink } from "./unlock.js";

const PING_MS = 5000;
const PATIENCE_MS = 8000;
const RETRY_MS = [250, 500, 1000, 2000];
// A late listener is told the latest of these.
const STANDING = ["hello", "scene", "seats", "volume", "family"];
const IDLE = ["lobby", "offer", "over"]; // the phases, in any game, in which nobody is playing
const SHUT_OUT = 4401; // the stream's close code for a device that is no longer let in

const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** With `seats`, the page is sent the private views of the seats that this device holds. */
export const connect = ({ seats = false } = {}) => new Box(seats);

class Box {
  hello = null;
  scene = null;
  seats = null;
  volume = null;
  family = null;
  online = false;
  #listeners = {};
  #socket;
  #seated;
  #failures = 0;
  #awaitingPong = false;
  #retry;
  #banner = document.body.appendChild(el("p", { id: "offline", role: "status" }));

  constructor(seated) {
    this.#seated = seated;
    this.on("notice", ({ text }) => toast(text));
    this.on("error", ({ error }) => toast(error));
    followLanguage(this);
    unlockFromLink().then(() => this.#open());
    setInterval(() => this.#checkPulse(), PING_MS);
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#socket) this.online ? this.#checkPulse() : this.#open();
    });
  }

  /** Listen for one type of event, or for "offline". Returns a function that stops listening. */
  on(type, listener) {
    this.#listeners[type] ??= new Set();
    this.#listeners[type].add(listener);
    if (STANDING.includes(type) && this[type]) listener(this[type]);
    return () => this.#listeners[type].delete(listener);
  }

  /** Resolves once `holds()`, which is tried now and at each event of that type. */
  async until(type, holds) {
    let stop = () => {};
    if (!holds())
      await new Promise((done) => {
        stop = this.on(type, () => holds() && done(true));
      });
    stop();
  }

  /** As `until`, but resolves to whether it came true in good time. */
  soon(type, holds) {
    return Promise.race([this.until(type, holds), sleep(PATIENCE_MS)]).then(holds);
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Ask for the code, unless this device has control. Resolves to whether it now has. */
  async control() {
    await this.until("hello", () => this.hello);
    if (this.hello.control) return true;
    if (!(await askForCode())) return false;
    this.#greet();
    await this.until("hello", () => this.hello.control);
    return true;
  }

  /** Whether anybody is in the middle of a game, of any kind. */
  get playing() {
    return Boolean(this.scene) && !IDLE.includes(this.scene.public.phase);
  }

  /** For a TV: `show` each scene of this game, and go to another game's TV when that is played. */
  televise(game, show) {
    this.on("scene", (scene) => {
      if (scene.game === game) show(scene);
      else location.replace(`${this.hello.games[scene.game].page}tv`);
    });
  }

  /** Who holds a seat: "mine", "here" on another screen, "away" on one that has gone, or "free". */
  seatState(player) {
    return player in this.scene.private ? "mine" : (this.seats?.seats[player] ?? "free");
  }

  /** @type {(path: string, options?: RequestInit & {patience?: number}) => Promise<Response>} */
  fetch(path, { headers = {}, patience = 15000, ...options } = {}) {
    const [key, timer] = [memory.get("key"), new AbortController()];
    if (key) headers = { ...headers, Authorization: `Bearer ${key}` };
    setTimeout(() => timer.abort(), patience);
    return fetch(`/api/v1/${path}`, { ...options, signal: timer.signal, headers });
  }

  // Each of these resolves to the box's answer, or shows why there is none and resolves to null.

  get(path) {
    return this.#ask(path, {});
  }

  async post(path, body = {}) {
    if (!(await this.control())) return null;
    const headers = { "Idempotency-Key": randomKey(), "Catbox-Run": this.hello.run };
    return busy(this.#ask(path, { method: "POST", headers, body: JSON.stringify(body) }));
  }

  command(game, command, player = null) {
    const token = player ? this.#token(game, player) : undefined;
    return this.post(`games/${game}/commands`, { command, token });
  }

  /** Switch the box to that game. It asks first if people are playing the other. */
  async host(game) {
    if (this.playing && this.scene.game !== game) {
      const kept = _("It is kept, and you can carry on with it later.");
      if (!(await areYouSure(_("Stop the game that is being played?"), _("Stop it"), kept)))
        return null;
    }
    const answer = await this.post("host", { game });
    if (answer) await busy(this.until("scene", () => this.scene?.game === game));
    return answer;
  }

  /** Take a seat for this screen, from one that has gone if need be. */
  async claim(player) {
    const state = this.seatState(player);
    if (state === "mine" || (state === "away" && !(await this.free(player)))) return;
    const answer = await this.post("seats/claim", { player });
    if (answer) {
      memory.set("tokens", { ...memory.get("tokens"), [`${answer.game}/${player}`]: answer.token });
      this.#greet();
    }
  }

  free(player) {
    return this.post("seats/free", { player, token: this.#token(this.scene.game, player) });
  }

  #token(game, player) {
    return memory.get("tokens")?.[`${game}/${player}`] ?? "";
  }

  async #ask(path, options) {
    for (const wait of RETRY_MS) {
      try {
        const response = await this.fetch(path, options);
        const answer = await response.json();
        if (response.ok) return answer;
        if (response.status === 401 && !options.method) location.reload(); // to ask to be let in
        toast(answer.error);
        return null;
      } catch {
        await sleep(wait);
      }
    }
    toast(_("The box cannot be reached. Check that it is on."));
    return null;
  }

  #greet() {
    const tokens = this.#seated ? Object.values(memory.get("tokens") ?? {}).slice(-32) : [];
    this.send({ type: "hello", key: memory.get("key"), tokens });
  }

  #open() {
    this.#hangUp();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/stream`);
    this.#socket = socket;
    socket.onopen = () => this.#greet();
    socket.onclose = ({ code }) => (code === SHUT_OUT ? location.reload() : this.#lose());
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#awaitingPong = false;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #hear(event) {
    this.#awaitingPong = false;
    if (event.type === "hello" && event.reply) {
      this.online = true;
      this.#failures = 0;
      draw(this.#banner, "");
    }
    if (!this.online) return; // until then, the box took us for a stranger
    event.received = performance.now();
    if (STANDING.includes(event.type)) this[event.type] = event;
    this.#tell(event.type, event);
  }

  #tell(type, event) {
    for (const listener of [...(this.#listeners[type] ?? [])]) listener(event);
  }

  #lose() {
    this.#hangUp();
    this.online = false;
    draw(this.#banner, _("Looking for the box…"));
    this.#tell("offline", {});
    this.#retry = setTimeout(() => this.#open(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
  }

  /** A phone that has slept may hold a socket that looks open and is dead. */
  #checkPulse() {
    if (!this.#socket || this.#socket.readyState > WebSocket.OPEN) return;
    if (this.#awaitingPong) return this.#lose();
    this.#awaitingPong = true;
    this.send({ type: "ping" });
  }
}
