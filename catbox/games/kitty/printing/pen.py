"""Small conveniences for drawing."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from reportlab.pdfgen.canvas import Canvas

from catbox.devices.lettering import fitted

INK = "#222222"
PAINTS = {
    "red": "#f0625d",
    "yellow": "#ffd93b",
    "green": "#5cc46c",
    "blue": "#5aa2f0",
    "purple": "#b583e0",
    "white": "#ffffff",
}


@contextmanager
def moved(
    pen: Canvas, x: float = 0, y: float = 0, turn: float = 0, scale: float = 1
) -> Iterator[None]:
    """Draw about another origin. Whatever is set on the pen meanwhile is then forgotten."""
    pen.saveState()
    pen.translate(x, y)
    pen.rotate(turn)
    pen.scale(scale, scale)
    yield
    pen.restoreState()


def label(
    pen: Canvas,
    x: float,
    y: float,
    words: str,
    size: float = 3,
    *,
    bold: bool = False,
    width: float = inf,
    height: float = 0,
) -> None:
    """Centred on a point, both ways. It wraps if there is the height, and shrinks to fit."""
    text = fitted(words, size, width, height, bold=bold)
    pen.setFillColor(INK)
    pen.setFont(text.font, text.size)
    top = y - 0.35 * text.size + (len(text.lines) - 1) * text.leading / 2
    for row, line in enumerate(text.lines):
        pen.drawCentredString(x, top - row * text.leading, line)


def polygon(pen: Canvas, paint: str, *corners: tuple[float, float]) -> None:
    path = pen.beginPath()
    path.moveTo(*corners[0])
    for corner in corners[1:]:
        path.lineTo(*corner)
    path.close()
    pen.setFillColor(paint)
    pen.drawPath(path, fill=1)


def disc(pen: Canvas, paint: str, x: float, y: float, radius: float) -> None:
    pen.setFillColor(paint)
    pen.circle(x, y, radius, fill=1)


@contextmanager
def dashed(pen: Canvas) -> Iterator[None]:
    with moved(pen):
        pen.setDash(1.2, 1)
        yield
