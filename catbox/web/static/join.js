// The QR code that brings a phone to the box.

import { draw, el, hint, styled, svg } from "./dom.js";
import { _ } from "./language.js";

function qr(rows, url) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  const label = { role: "img", "aria-label": _("QR code for {url}", { url }) };
  return svg("svg", { class: "qr", viewBox, ...label }, svg("path", { d: squares.join("") }));
}

function invitation({ url, code, qr: rows }) {
  const words = (...lines) => el("div", {}, el("h2", {}, _("Join by phone")), lines);
  if (!url) {
    const advice = _(
      "Only this computer can see the box. To let phones in, start it with {option}.",
      { option: "`--listen 0.0.0.0`" },
    );
    return words(hint(styled(advice)));
  }
  const parts = url.replace("http://", "").split(/(?=[:/])/);
  const address = el(
    "p",
    { class: "address" },
    parts.map((part) => [part, el("wbr")]),
  );
  const inThrees = code && _("Code {code}", { code: `${code.slice(0, 3)} ${code.slice(3)}` });
  return [qr(rows, url), words(address, code && el("p", { class: "display code" }, inThrees))];
}

/** Keep `node` filled with the way to the page at `path`. Only a controller sees the code. */
export function showJoin(box, node, path = "/phone") {
  node.classList.add("join");
  box.on("hello", async () => {
    const response = await box.fetch(`join?path=${path}`).catch(() => null);
    const join = response?.ok && (await response.json().catch(() => null));
    if (join) draw(node, invitation(join));
  });
}
