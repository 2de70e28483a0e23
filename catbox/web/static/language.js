// The box's language, with the same gettext calls as its Python. Importing this also translates
// the words that are in the page's HTML.

import catalogue from "./catalogue.js";

export const { language, languages } = catalogue;
/** For Intl and `lang`. */
export const locale = language === "en" ? "en-GB" : language.replace("_", "-");

const WORDED = ["aria-label", "title", "placeholder", "alt"];
const messages = new Map(Object.entries(catalogue.messages));

const filled = (template, values) =>
  values ? template.replace(/\{(\w+)\}/g, (_gap, name) => values[name]) : template;

/** _("{name} wins!", { name }) */
export const _ = (message, values = null) => filled(messages.get(message)?.[0] ?? message, values);

/** For words that mean two things in English. */
export const pgettext = (context, message, values = null) =>
  filled(messages.get(`${context}\u0004${message}`)?.[0] ?? message, values);

/** `n` chooses the form, and fills {n}. */
export function ngettext(one, many, n, values = {}) {
  const size = Math.abs(Math.round(n));
  const form = catalogue.plural[size < 100 ? size : 100 + (size % 100)];
  const template = messages.get(one)?.[form] ?? (size === 1 ? one : many);
  return filled(template, { n: number(n), ...values });
}

export const number = (n, options = {}) => n.toLocaleString(locale, options);

/** Ann, Ben and Cy */
export function listed(items) {
  if (items.length < 2) return items.join("");
  const first = items.slice(0, -1).join(pgettext("between the items of a list", ", "));
  return _("{first} and {last}", { first, last: items.at(-1) });
}

function translate(page) {
  const walker = page.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [, before, words, after] = node.data.match(/^(\s*)(.*?)(\s*)$/s);
    if (words) node.data = before + _(words.replace(/\s+/g, " ")) + after;
  }
  for (const name of WORDED) {
    for (const node of page.querySelectorAll(`[${name}]`)) {
      node.setAttribute(name, _(node.getAttribute(name)));
    }
  }
  page.documentElement.lang = locale;
  page.documentElement.dataset.translated = "true"; // until now, base.css has hidden it
}

translate(document);
