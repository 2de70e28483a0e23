// Building and drawing pages. Strings only ever become text nodes, so a name can never be markup.

import { fitNames } from "./fit.js";
import { _ } from "./language.js";
import { anchored, whenLetGo } from "./taps.js";

/** @type {(selector: string) => HTMLElement & Partial<HTMLInputElement>} */
export const $ = (selector) => document.querySelector(selector);

const drawnWith = new WeakMap(); // the attributes that each element was last given
const keys = new WeakMap(); // what tells each node from its siblings

/** Only what differs from last time is set, so whatever else has marked the element stays. */
function setAttributes(node, attributes) {
  const before = drawnWith.get(node) ?? {};
  drawnWith.set(node, attributes);
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name] ?? false;
    if (name === "key" || value === (before[name] ?? false)) continue;
    if (name.startsWith("on")) node[name] = value || null;
    else if (name === "style") for (const each in value) node.style.setProperty(each, value[each]);
    else if (name === "checked") node.checked = value;
    else if (name === "value" && node.matches("input, textarea, select")) {
      if (node !== document.activeElement) node.value = value === false ? "" : value;
    } else if (value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

/** A child with no `key` is known by its place, counting the places that were left empty. */
const nodesOf = (children, path = "") =>
  children.flatMap((child, index) => {
    if (Array.isArray(child)) return nodesOf(child, `${path}${index}.`);
    if (!child && child !== 0) return [];
    const node = child instanceof Node ? child : new Text(child);
    keys.set(node, `${node.nodeName} ${drawnWith.get(node)?.key ?? `#${path}${index}`}`);
    return node;
  });

function fill(node, attributes, children) {
  node.append(...nodesOf(children));
  return setAttributes(node, attributes ?? {});
}

/** el("button", {class: "go", onclick}, "Start"). Children that are false or null are left out.

@template {keyof HTMLElementTagNameMap} Tag
@param {Tag} tag
@returns {HTMLElementTagNameMap[Tag]} */
export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (words, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, words);

export const hint = (...words) => el("p", { class: "hint" }, words);

/** Words for a screen reader alone. */
export const unseen = (...words) => el("span", { class: "unseen" }, words);

/** Somebody's name, which is made smaller where it would be cut short or broken. */
export const nameText = (name) => el("bdi", { class: "fit" }, name);

/** classes({ won: true, lost: false }) is "won". */
export const classes = (wanted) =>
  Object.keys(wanted)
    .filter((name) => wanted[name])
    .join(" ");

function patch(parent, wanted) {
  const old = [...parent.childNodes].filter((node) => keys.has(node));
  const spare = new Map(old.map((node) => [keys.get(node), node]));
  const kept = wanted.map((node) => {
    const twin = spare.get(keys.get(node)) ?? node;
    spare.delete(keys.get(node));
    if (twin === node) return node;
    if (node instanceof Text) {
      if (twin.data !== node.data) twin.data = node.data;
      return twin;
    }
    patch(twin, [...node.childNodes]);
    return setAttributes(twin, drawnWith.get(node));
  });
  for (const node of old) if (!kept.includes(node)) node.remove();
  for (const [index, node] of kept.entries()) {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  }
}

/** Make `parent` hold these children, by changing what it holds as little as possible.

Call it with newly made elements whenever the state may have changed. An element with the same tag
and `key` as before stays in the page, with its focus, its typing and its animation. */
export function draw(parent, ...children) {
  whenLetGo(parent, () => {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    for (const node of [...parent.childNodes]) if (!keys.has(node)) node.remove();
    anchored(() => {
      patch(parent, nodesOf(children));
      fitNames(parent);
    });
    if (focused?.isConnected && focused !== document.activeElement) focused.focus();
  });
}

/** Draw a part of the page that is hidden while it has no contents. */
export function section(node, contents) {
  node.hidden = !contents;
  draw(node, contents);
}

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
export const art = (name, seat = null) =>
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

export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const note = document.body.appendChild(el("p", { id: "toast", role: "alert" }));
let fading;

/** How much of the buttons in view the toast hides. The main ones count for most. */
function hiddenBy({ left, right, top, bottom }, within) {
  return [...within.querySelectorAll("button, .button")].reduce((sum, control) => {
    const box = control.getBoundingClientRect();
    const across = Math.min(right, box.right) - Math.max(left, box.left);
    const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    const weight = control.matches(".go, #actions *, #pads *") ? 100 : 1;
    return sum + weight * Math.max(0, across) * Math.max(0, down);
  }, 0);
}

/** Say something for a few seconds, as high on the screen as it can be without hiding a button. */
export function toast(text) {
  // Outside an open dialog it would be dimmed, and unknown to a screen reader.
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  within.append(note);
  note.textContent = text;
  const { left, right, height } = note.getBoundingClientRect();
  const tops = Array.from({ length: 20 }, (_item, n) => 8 + (n * (innerHeight - height - 16)) / 19);
  const costs = tops.map((top) => hiddenBy({ left, right, top, bottom: top + height }, within));
  note.style.top = `${tops[costs.indexOf(Math.min(...costs))]}px`;
  clearTimeout(fading);
  fading = setTimeout(() => note.replaceChildren(), 2500 + 50 * text.length);
}

/** Show a dialog until it is closed. Resolves to the value that it was closed with.

`build(close, news)` makes its contents. For a dialog that changes, `follow(show)` calls `show(news)`
whenever they must be built again, and returns how to stop. */
export function popUp(title, build, follow = null) {
  const contents = el("div", { class: "stack" });
  const dialog = el("dialog", { "aria-label": title }, contents);
  const close = (value = "") => dialog.close(value);
  const show = (news) => draw(contents, el("h2", {}, title), build(close, news));
  show();
  const stop = follow?.(show);
  document.body.append(dialog);
  dialog.showModal();
  fitNames(dialog);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      stop?.();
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
      button(_("No"), () => close()),
      button(yes, () => close("yes"), { class: "go" }),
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
