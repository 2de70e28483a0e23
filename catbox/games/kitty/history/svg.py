"""The little that our pictures need of SVG. Everything written through here stays text."""

import html
import re
from collections.abc import Iterable
from math import ceil, floor, log10

INK, FAINT, RULE, PAPER = "#33261c", "#6b5a4b", "#e6dac6", "#fffaf0"
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def escape(text: str) -> str:
    """Text made safe for XML, which cannot write some characters at all."""
    return html.escape(_NOT_XML.sub("\ufffd", text))


def shape(tag: str, **attributes: str | float) -> str:
    return f"<{tag}{_attributes(attributes)}/>"


def label(words: str, x: float, y: float, **attributes: str | float) -> str:
    return f"<text{_attributes({'x': x, 'y': y, **attributes})}>{escape(words)}</text>"


def name_label(name: str, x: float, y: float, room: int, **attributes: str | float) -> str:
    """A name in bold, squeezed to fit if it is long."""
    if sum(15 if letter in "MWmw@" or letter > "\u2000" else 10 for letter in name) > room:
        attributes |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    return label(name, x, y, font_weight="bold", **attributes)


def picture(title: str, summary: str, width: int, height: float, parts: Iterable[str]) -> str:
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height:g}"'
            f' width="{width}" height="{height:g}" font-family="system-ui, sans-serif"'
            f' font-size="14" fill="{INK}">',
            f"<title>{escape(title)}</title><desc>{escape(summary)}</desc>",
            shape("rect", width=width, height=height, rx=12, fill=PAPER),
            label(title, 20, 34, font_size=19, font_weight="bold"),
            *parts,
            "</svg>\n",
        )
    )


def ticks(low: float, high: float, most: int = 8) -> range:
    """Round whole numbers to mark an axis with."""
    rough = max((high - low) / most, 1)
    power = 10 ** floor(log10(rough))
    step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
    return range(ceil(low / step) * step, floor(high) + 1, step)


def _attributes(attributes: dict[str, str | float]) -> str:
    return "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 1)}"'
        for key, value in attributes.items()
    )
