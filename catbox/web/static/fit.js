// How much fits depends on the screen, the font, the language and the names, so it is measured.

const SMALLEST_NAME = 0.5; // a word that would have to be smaller still is broken instead

/** Make the words of `node` smaller until it is no taller than its parent. */
export function shrinkToFit(node) {
  for (let tenths = 10; tenths >= 3; tenths -= 1) {
    node.style.setProperty("--fit", tenths / 10);
    if (node.offsetHeight <= node.parentNode.clientHeight) return;
  }
}

/** Make each name smaller until its longest word fits, so that none is cut short or broken. */
export function fitNames(within) {
  const names = [...within.querySelectorAll("bdi.fit")];
  for (const { style } of names) style.fontSize = style.overflowWrap = "";
  const shares = names.map((name) => name.clientWidth / name.scrollWidth);
  for (const [index, { style }] of names.entries()) {
    if (shares[index] < 1) style.fontSize = `${Math.max(SMALLEST_NAME, 0.96 * shares[index])}em`;
    if (shares[index] < SMALLEST_NAME / 0.96) style.overflowWrap = "anywhere";
  }
}

addEventListener("resize", () => fitNames(document));
document.fonts.addEventListener("loadingdone", () => fitNames(document));
