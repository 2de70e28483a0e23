// Fails on any CSS that Chromium 94 lacks, by MDN's tables. Televisions of 2023 have that version.
// What stands in @supports may be newer.
// tsconfig.json does the same for JavaScript. Usage: node tools/check_css.mjs FOLDER

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse, walk } from "css-tree";

const OLDEST = 94;
const NEVER_ON_A_TV = ["certificates.css"];
const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Whether the feature is there with no prefix, flag or other name. */
function supported({ __compat: { support } }) {
  const plain = ({ prefix, flags, alternative_name: other }) => !(prefix || flags || other);
  return [support.chrome].flat().some((way) => plain(way) && version(way) <= OLDEST);
}

const version = (way) => Number(String(way.version_added).replace("≤", ""));

/** Functions are filed under the types that they give, at any depth. */
const named = (tree, name) =>
  Object.entries(tree).flatMap(([key, branch]) =>
    key === "__compat" ? [] : key === name ? [branch] : named(branch, name),
  );

function unit(name) {
  const { length } = css.types;
  const size = { d: "dynamic", l: "large", s: "small" }[name.match(/^([dls])v/)?.[1]];
  if (size) return length[`viewport_percentage_units_${size}`];
  return name.startsWith("cq") ? length.container_query_length_units : length[name];
}

/** The entries of the tables that a node may stand for. One of them must be supported. */
function features({ type, name, property, unit: measure }, declaration) {
  const entries = {
    Atrule: () => [css["at-rules"][name]],
    Declaration: () => [css.properties[property]],
    Dimension: () => [unit(measure)],
    FeatureRange: () => [css["at-rules"].media.range_syntax],
    Function: () => named(css.types, name),
    Identifier: () => [css.properties[declaration?.property]?.[name]],
    NestingSelector: () => [css.selectors.nesting],
    PseudoClassSelector: () => [css.selectors[name]],
    PseudoElementSelector: () => [css.selectors[name]],
  };
  return (entries[type]?.() ?? []).filter((entry) => entry?.__compat);
}

function check(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) check(path);
    if (!path.endsWith(".css") || NEVER_ON_A_TV.includes(entry.name)) continue;
    const options = { positions: true, parseCustomProperty: true };
    walk(parse(readFileSync(path, "utf8"), options), function (node) {
      if (node.type === "Atrule" && node.name === "supports") return walk.skip;
      const found = features(node, this.declaration);
      if (!found.length || found.some(supported)) return;
      const what = node.property ?? node.unit ?? node.name ?? node.type;
      console.error(`${path}:${node.loc.start.line}: Chromium ${OLDEST} lacks ${what}.`);
      process.exitCode = 1;
    });
  }
}

check(process.argv[2]);
