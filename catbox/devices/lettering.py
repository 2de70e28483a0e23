"""Words for a PDF, in a font that has their letters and at a size that fits."""

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple, cast

from reportlab.pdfbase.pdfmetrics import getFont, registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from catbox.core.errors import Refusal, quoted

LEADING = 1.2
# Plain and bold, looked for among the system's fonts: Debian's, then a Mac's. ReportLab cannot
# embed Noto CJK, whose outlines are not TrueType.
SYSTEM_FONTS = (
    ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    ("wqy-microhei.ttc", "wqy-microhei.ttc"),
    ("Arial Unicode.ttf", "Arial Unicode.ttf"),
)
# After a space, or before a Chinese character: never before the punctuation that follows one.
_BREAK = re.compile(r"(?<= )|(?=[\u3040-\u9fff])")
_PLAIN_SPACES = str.maketrans("\u202f", "\u00a0")  # French has a narrow one, which fonts lack


class Text(NamedTuple):
    font: str
    size: float
    lines: list[str]

    @property
    def leading(self) -> float:
        return self.size * LEADING


def fitted(
    words: str,
    size: float,
    width: float,
    height: float = 0,
    *,
    bold: bool = False,
    font: str | None = None,
) -> Text:
    """As large as fits, up to `size`, and with no height on one line. `font` is a first choice."""
    words = words.translate(_PLAIN_SPACES)
    if not (font and _has_letters(font, words)):
        font = _font_for(words, bold)
    while True:
        text = Text(font, size, _wrapped(words, font, size, width))
        narrow = all(stringWidth(line, font, size) <= width for line in text.lines)
        if narrow and len(text.lines) <= max(1, height / text.leading):
            return text
        size *= 0.96


def _wrapped(words: str, font: str, size: float, width: float) -> list[str]:
    lines = [""]
    for piece in _BREAK.split(words):
        if lines[-1] and stringWidth((lines[-1] + piece).rstrip(" "), font, size) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip(" ") for line in lines]


def _font_for(words: str, bold: bool) -> str:
    with suppress(UnicodeEncodeError):
        words.encode("cp1252")  # which is what every PDF reader's own fonts hold
        return "Helvetica-Bold" if bold else "Helvetica"
    for files in SYSTEM_FONTS:
        if _is_installed(files[bold]) and _has_letters(files[bold], words):
            return files[bold]
    raise Refusal(
        f"No font here can print {quoted(words)}. "
        "Run: sudo apt install fonts-dejavu-core fonts-wqy-microhei, or add --language en."
    )


@cache
def _is_installed(file: str) -> bool:
    try:
        registerFont(TTFont(file, file))
    except TTFError:
        return False
    return True


def _has_letters(font: str, words: str) -> bool:
    letters = cast(TTFont, getFont(font)).face.charToGlyph
    return all(ord(letter) in letters for letter in words)
