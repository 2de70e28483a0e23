// Building pages. Strings only ever become text nodes, so a name can never be markup.

import { _ } from "./language.js";
import "./taps.js";

export const $ = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** el("button", {class: "go", onclick}, "Start"). Children that are false or null are left out. */
export const el = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Copy a file of SVG symbols into the page. Returns a function from a symbol's id to its href.

Browsers ask the server again for each <use> of an outside file, so its picture would come late. */
export function symbolsOf(url, prefix) {
  fetch(url)
    .then((response) => response.text())
    .then((text) => {
      const own = text
        .replaceAll(' id="', ` id="${prefix}-`)
        .replaceAll('href="#', `href="#${prefix}-`);
      const file = new DOMParser().parseFromString(own, "image/svg+xml").documentElement;
      document.body.append(fill(file, { class: "unseen", "aria-hidden": "true" }, []));
    })
    .catch(() => setTimeout(() => symbolsOf(url, prefix), 2000));
  return (name) => `#${prefix}-${name}`;
}

export const symbol = symbolsOf("/static/art.svg", "art");

/** A decoration from art.svg, in a seat's colour if one is given. */
export const art = (name, seat) =>
  svg(
    "svg",
    { class: "art", "aria-hidden": "true", "data-seat": seat },
    svg("use", { href: symbol(name) }),
  );

/** A sentence in which *this* is bold and `this` is code. Not for one that holds a name. */
export const styled = (sentence) =>
  sentence
    .split(/(\*.+?\*|`.+?`)/)
    .map((part, index) =>
      index % 2 ? el(part[0] === "*" ? "strong" : "code", {}, part.slice(1, -1)) : part,
    );

/** Writing the same words again would make a screen reader repeat them. */
export function write(node, text) {
  if (node.textContent !== String(text)) node.textContent = text;
}

const drawn = new WeakMap();

/** Replace a node's children only when `data` has changed, which spares focus and animations. */
export function redraw(node, data, build) {
  const fingerprint = JSON.stringify(data);
  if (drawn.get(node) === fingerprint) return;
  drawn.set(node, fingerprint);
  node.replaceChildren(...[build(data)].flat().filter(Boolean));
}

export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const note = document.body.appendChild(el("p", { id: "toast", role: "alert" }));
let fading;

export function toast(text) {
  // Outside an open dialog it would be dimmed, and unknown to a screen reader.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  note.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => note.replaceChildren(), 2500 + 50 * text.length);
}

/** Show a dialog until it is closed. Resolves to the value that it was closed with. */
export function popUp(title, build) {
  const dialog = el("dialog", { "aria-label": title });
  const close = (value = "") => dialog.close(value);
  dialog.append(el("div", { class: "stack" }, el("h2", {}, title), build(close)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      if (dialog.contains(note)) document.body.append(note);
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}

/** Ask before anything is thrown away. The keyboard starts on "No". */
export const areYouSure = (question, yes, detail = "") =>
  popUp(question, (close) => [
    detail && el("p", {}, detail),
    el(
      "div",
      { class: "row" },
      el("button", { onclick: () => close() }, _("No")),
      el("button", { class: "go", onclick: () => close("yes") }, yes),
    ),
  ]);

/** What this browser remembers. Where storage is forbidden, it lasts as long as the page. */
export const memory = {
  spare: {},
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`catbox.${name}`)) ?? this.spare[name];
    } catch {
      return this.spare[name];
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`catbox.${name}`, JSON.stringify(value));
    } catch {
      this.spare[name] = value;
    }
  },
};

/** How much fits depends on the screen, the font, the language and the names, so measure it. */
export function shrinkToFit(node) {
  for (let tenths = 10; tenths >= 3; tenths -= 1) {
    node.style.setProperty("--fit", tenths / 10);
    if (node.offsetHeight <= node.parentNode.clientHeight) return;
  }
}
