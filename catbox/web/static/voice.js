// The box's voice, in this browser.

import { sleep, toast } from "./dom.js";
import { _ } from "./language.js";
import { busy } from "./taps.js";

const CALLS = [...Array.from({ length: 12 }, (_item, index) => index + 1), "fx_bell", "fx_bowl"];
const HEAD_ROOM = 0.06; // seconds: a sound that is booked any sooner may start late
const SILENT_WORD_MS = 400; // time to read a word that cannot be played

export const spoken = (words) => ({ method: "POST", body: JSON.stringify({ words }) });

let speaker;
let sample;

/** Browsers allow sound only after a tap or a key, so call this from one. */
export function wakeSpeaker() {
  speaker ??= new AudioContext({ latencyHint: "interactive" });
  // Or else an iPhone's silent switch mutes the game.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  speaker.resume().catch(() => {});
  return speaker;
}

/** Play the box's answer on this device alone, in place of the last. With none, fall silent. */
export async function playSample(response = null) {
  const buffer = response && (await wakeSpeaker().decodeAudioData(await response.arrayBuffer()));
  sample?.stop();
  sample = buffer && new AudioBufferSourceNode(speaker, { buffer });
  sample?.connect(speaker.destination);
  sample?.start();
}

export class Voice {
  role = null; // "voice" or "mat", while the box speaks through this page
  #box;
  #context;
  #gain;
  #calls = {};
  #loading = null; // the latest fetch of the calls
  #playing = new Set();
  #queue = Promise.resolve();
  #hushes = 0;

  constructor(box) {
    this.#box = box;
    box.on("role", ({ role }) => {
      this.role = role;
      if (!role) this.hush();
    });
    box.on("offline", () => {
      this.role = null;
      this.hush();
    });
    // A new "hello" may follow a restart, or an event that was missed.
    for (const type of ["recordings", "language", "hello"]) {
      box.on(type, () => this.#loading && this.#loadCalls());
    }
    box.on("volume", () => this.#setVolume());
    box.on("hush", () => this.hush());
    box.on("speak", async ({ id, words }) => {
      await this.say(words);
      box.send({ type: "said", id });
    });
  }

  /** Call it from a tap. */
  wake() {
    this.#context = wakeSpeaker();
    if (this.#gain) return;
    this.#gain = this.#context.createGain();
    this.#gain.connect(this.#context.destination);
    this.#setVolume();
  }

  /** Speak for the box, whose own speaker then keeps quiet. Call it from a tap. */
  async take(role = "voice") {
    this.wake();
    // What is sent while the line is down is lost, and the tap would do nothing.
    if (!(await this.#box.soon("hello", () => this.#box.online))) return false;
    if (!(await this.#box.control())) return false;
    if (role === "mat") await busy(this.#loadCalls());
    this.#box.send({ type: "take", role });
    return true;
  }

  giveBack() {
    this.#box.send({ type: "take", role: null });
  }

  /** Say clip keys, numbers and names on this device, after whatever it is saying now. */
  say(words) {
    this.wake();
    const hushes = this.#hushes;
    const loading = this.#load("voice", spoken(words));
    this.#queue = this.#queue.then(async () => {
      const sound = await loading;
      if (hushes !== this.#hushes) return;
      if (!sound || !this.#audible) return sleep(SILENT_WORD_MS * words.length);
      const source = this.#play(sound, 0);
      const ended = new Promise((done) => {
        source.onended = done;
      });
      await Promise.race([ended, sleep(1000 * sound.duration + 500)]);
    });
    return this.#queue;
  }

  hush() {
    this.#hushes += 1;
    for (const source of this.#playing) source.stop();
  }

  /** Sound a number, and the clip `bell` `bellMs` after its first sample, unless that is 0.

  Returns a function that tells when the number began, by `performance.now`; null if mute. */
  call(number, bellMs, bell) {
    this.hush();
    if (!this.#calls[number] || (bellMs && !this.#calls[bell]) || !this.#audible) return null;
    const booked = this.#context.currentTime + HEAD_ROOM;
    this.#play(this.#calls[number], booked);
    const begins = Math.max(booked, this.#context.currentTime);
    if (bellMs) this.#play(this.#calls[bell], begins + bellMs / 1000);
    return () => this.#heardAt(begins);
  }

  get #audible() {
    return this.#context.state === "running";
  }

  /** The output's own time stamp is the more exact, but WebKit's can be out by many seconds. */
  #heardAt(moment) {
    const { currentTime, baseLatency, outputLatency } = this.#context;
    const ahead = moment - currentTime + (outputLatency || baseLatency || 0);
    const estimate = performance.now() + 1000 * ahead;
    const { performanceTime, contextTime } = this.#context.getOutputTimestamp?.() ?? {};
    const stamped = performanceTime + 1000 * (moment - contextTime);
    return performanceTime && Math.abs(stamped - estimate) < 1000 ? stamped : estimate;
  }

  #play(buffer, when) {
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    this.#playing.add(source);
    source.addEventListener("ended", () => this.#playing.delete(source));
    source.connect(this.#gain);
    source.start(when);
    return source;
  }

  /** All are fetched beforehand, and changed together, so that no number is slower than another. */
  async #loadCalls() {
    const load = (call) =>
      call > 0 ? this.#load(`calls/${call}`) : this.#load("voice", spoken([call]));
    const loading = Promise.all(CALLS.map(load));
    this.#loading = loading;
    const sounds = await loading;
    for (const [index, call] of CALLS.entries()) {
      if (this.#loading === loading) this.#calls[call] = sounds[index] ?? this.#calls[call];
      else this.#calls[call] ??= sounds[index];
    }
  }

  async #load(path, options) {
    try {
      const response = await this.#box.fetch(path, options);
      return await this.#context.decodeAudioData(await response.arrayBuffer());
    } catch {
      return null;
    }
  }

  #setVolume() {
    if (this.#gain) this.#gain.gain.value = ((this.#box.volume?.percent ?? 80) / 100) ** 2;
  }
}

/** Say some words on this device alone, whoever is the box's voice. Call it from a tap. */
export async function tryOut(box, words) {
  wakeSpeaker();
  try {
    if (!(await box.control())) return;
    const response = await busy(box.fetch("voice", spoken(words)));
    response.ok ? await playSample(response) : toast((await response.json()).error);
  } catch {
    toast(_("That could not be played. Check that the box is on."));
  }
}
