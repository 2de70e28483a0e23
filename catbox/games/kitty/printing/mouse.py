"""A mouse seen from above. It is drawn about its sensor, with its nose pointing down the page."""

from math import acos, degrees

from reportlab.pdfgen.canvas import Canvas

from catbox.games.kitty.printing.layout import (
    MOUSE_LENGTH,
    MOUSE_WIDTH,
    SENSOR_LENGTH,
    SENSOR_WIDTH,
)

RUMP = MOUSE_WIDTH / 2
NOSE = MOUSE_LENGTH - RUMP
INK = "#222222"
PAINTS = {
    "red": "#f0625d",
    "yellow": "#ffd93b",
    "green": "#5cc46c",
    "blue": "#5aa2f0",
    "purple": "#b583e0",
    "white": "#ffffff",
}


def draw_body(pen: Canvas, paint: str) -> None:
    """A round rump, and two straight sides that meet at the nose."""
    cheek = round(degrees(acos(RUMP / NOSE)))
    outline = pen.beginPath()
    outline.moveTo(0, -NOSE)
    outline.arcTo(-RUMP, -RUMP, RUMP, RUMP, cheek - 90, 360 - 2 * cheek)
    outline.close()
    pen.setFillColor(paint)
    pen.drawPath(outline, fill=1)
    pen.setFillColor(INK)


def draw_sensor(pen: Canvas, label: str) -> None:
    """It lies across the mouse: a magnet pulled off a reed sideways opens it just once."""
    pen.saveState()
    pen.setDash(1, 1)
    pen.rect(-SENSOR_LENGTH / 2, -SENSOR_WIDTH / 2, SENSOR_LENGTH, SENSOR_WIDTH)
    pen.restoreState()
    pen.circle(0, 0, 3)
    pen.lines([(-4.5, 0, 4.5, 0), (0, -4.5, 0, 4.5)])
    pen.setFont("Helvetica", 3)
    pen.drawCentredString(0, -11.5, label)


def draw_name(pen: Canvas, colour: str, height: float) -> None:
    """In words too, for a black-and-white printer and for colour-blind players."""
    pen.setFont("Helvetica-Bold", 4.5)
    pen.drawCentredString(0, height, colour)


def draw_face(pen: Canvas) -> None:
    for side in (-1, 1):
        pen.setFillColor("#ffd3dc")
        pen.circle(side * 7.5, -7, 5.5, fill=1)
        pen.setFillColor(INK)
        pen.circle(side * 3.2, -17, 1.2, fill=1)
        pen.lines([(side, -25, side * 5, -22.5), (side, -25.5, side * 4, -24.5)])
    pen.circle(0, 3.5 - NOSE, 1.6, fill=1)
