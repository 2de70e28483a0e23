"""A mouse seen from above, with its rump at the origin and its nose pointing up the page."""

from reportlab.pdfgen.canvas import Canvas

from catbox.core.lines import colour_name
from catbox.games.kitty.mat import NOSE_WIDTH, Mouse
from catbox.games.kitty.printing.pen import INK, disc, label, moved

_PINK = "#ffd3dc"


def draw_body(pen: Canvas, mouse: Mouse, paint: str) -> None:
    side = mouse.haunch
    outline = pen.beginPath()
    outline.moveTo(-NOSE_WIDTH / 2, mouse.length)
    outline.lineTo(-side, mouse.shoulder)
    outline.arcTo(-side, 0, side, 2 * side, 180, 180)
    outline.lineTo(side, mouse.shoulder)
    outline.lineTo(NOSE_WIDTH / 2, mouse.length)
    outline.close()
    pen.setFillColor(paint)
    pen.drawPath(outline, fill=1)


def name_colour(pen: Canvas, mouse: Mouse, colour: str, up: float) -> None:
    """In words too, for a black-and-white printer and for colour-blind players."""
    label(pen, 0, up, colour_name(colour), mouse.width / 7.5, bold=True, width=mouse.width * 0.6)


def draw_face(pen: Canvas, mouse: Mouse) -> None:
    usual = Mouse()
    size = min(mouse.width / usual.width, mouse.length / usual.length, 1.3)
    with moved(pen, 0, mouse.length, scale=size):
        for side in (-1, 1):
            disc(pen, _PINK, side * 9, -21, 6.5)
            disc(pen, INK, side * 4, -10.5, 1.3)
            pen.lines([(side * 2, -4, side * 7.5, -3), (side * 2, -4.5, side * 8.5, -6)])
        disc(pen, INK, 0, -3, 2)
