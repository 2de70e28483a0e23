"""The clock face: the rim, the hours, a place for each mouse and the pads of the bowl switch."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from catbox.games.kitty.printing import mouse
from catbox.games.kitty.printing.layout import (
    MOUSE_HOURS,
    PAD_HOURS,
    PAD_REACH,
    PAD_WIDTH,
    STRIP_WIDTH,
    Layout,
)

_COPPER = "#f2c9a0"


def draw_clock(pen: Canvas, layout: Layout) -> None:
    """Drawn about the pen's origin."""
    pen.setStrokeColor(mouse.INK)
    for hour in PAD_HOURS:
        with _at(pen, hour, layout.rim):
            _draw_pad(pen)
    for colour, hour in MOUSE_HOURS.items():
        with _at(pen, hour, layout.sensor):
            mouse.draw_body(pen, mouse.PAINTS[colour])
            mouse.draw_sensor(pen, "sensor")
            mouse.draw_name(pen, colour, 9.5)
            _draw_tail(pen, layout.rim - layout.sensor + PAD_REACH)
    paints = {hour: mouse.PAINTS[colour] for colour, hour in MOUSE_HOURS.items()}
    for hour in range(1, 13):
        with _at(pen, hour, layout.rim + PAD_REACH + 8):
            pen.rotate(30 * hour)
            _draw_hour(pen, hour, paints.get(hour))
    pen.saveState()
    pen.setLineWidth(1.2)
    pen.circle(0, 0, layout.rim)
    pen.restoreState()
    pen.setFillColor(mouse.INK)
    pen.circle(0, 0, 1.5, fill=1)


@contextmanager
def _at(pen: Canvas, hour: int, distance: float) -> Iterator[None]:
    """Move out towards an hour, with "up" pointing away from the middle."""
    pen.saveState()
    pen.rotate(-30 * hour)
    pen.translate(0, distance)
    yield
    pen.restoreState()


def _draw_pad(pen: Canvas) -> None:
    pen.rect(-PAD_WIDTH / 2, -PAD_REACH, PAD_WIDTH, 2 * PAD_REACH)
    pen.setFont("Helvetica", 3)
    for left, label in ((-PAD_WIDTH / 2, "A"), (PAD_WIDTH / 2 - STRIP_WIDTH, "B")):
        pen.setFillColor(_COPPER)
        pen.rect(left, -PAD_REACH, STRIP_WIDTH, 2 * PAD_REACH, fill=1)
        pen.setFillColor(mouse.INK)
        pen.drawCentredString(left + STRIP_WIDTH / 2, PAD_REACH - 6, label)
    pen.drawCentredString(0, -PAD_REACH - 3.5, "pad")


def _draw_tail(pen: Canvas, end: float) -> None:
    pen.setDash(2, 1.5)
    pen.line(0, mouse.RUMP, 0, end)


def _draw_hour(pen: Canvas, hour: int, paint: str | None) -> None:
    if paint:
        pen.setFillColor(paint)
        pen.circle(0, 0, 6.5, fill=1)
    pen.setFillColor(mouse.INK)
    pen.setFont("Helvetica-Bold", 8)
    pen.drawCentredString(0, -2.8, str(hour))
