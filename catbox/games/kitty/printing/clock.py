"""The clock face: the rim, the hours, the slots, the pads, and places for the die and buttons."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from catbox.core.language import pgettext
from catbox.games.kitty.bodies.layout import (
    MAGNET_LENGTH,
    MAGNET_WIDTH,
    PAD_REACH,
    PAD_WIDTH,
    SCALE,
    STRIP_WIDTH,
    Layout,
)
from catbox.games.kitty.printing.buttons import button_name, draw_button
from catbox.games.kitty.printing.mouse import draw_body, name_colour
from catbox.games.kitty.printing.pen import INK, PAINTS, dashed, disc, label, moved

_COPPER = "#f2c9a0"
HOLE_WIDTH, HOLE_LENGTH = 11.0, 12.0  # long, so that a sensor can be moved
_CORNERS = {"die": (-1, 1), "pick": (1, 1), "undo": (-1, -1), "start": (1, -1)}
_CORNER_INSET, _CORNER_RADIUS = 19, 12  # a 24 mm arcade button, or a disc of seven pixels


def draw_clock(pen: Canvas, layout: Layout) -> None:
    """Drawn about the pen's origin."""
    pen.setStrokeColor(INK)
    for pad in layout.pads:
        with _at(pen, pad, layout.rim):
            _draw_pad(pen)
    with moved(pen):
        pen.setLineWidth(0.8)
        pen.circle(0, 0, layout.rim)
    for colour, bearing in layout.slots.items():
        with _at(pen, bearing, layout.rump):
            _draw_slot(pen, layout, colour)
    for bearing in layout.slots.values():
        with _at(pen, bearing, layout.sensor):
            _draw_sensor(pen, layout)
    paints = {bearing: PAINTS[colour] for colour, bearing in layout.slots.items()}
    for hour in range(1, 13):
        bearing = 30 * hour % 360
        with _at(pen, bearing, layout.rim + PAD_REACH + 8):
            pen.rotate(bearing + 180)
            if bearing in paints:
                disc(pen, paints[bearing], 0, 0, 6.5)
            label(pen, 0, 0, str(hour), 8, bold=True)
    reach = layout.side / 2 - _CORNER_INSET
    for name, (right, up) in _CORNERS.items():
        with moved(pen, right * reach, up * reach):
            _draw_corner(pen, name)
    disc(pen, INK, 0, 0, 1.5)


@contextmanager
def _at(pen: Canvas, bearing: float, distance: float) -> Iterator[None]:
    """Move out from the middle and face it, as the player at that bearing does."""
    with moved(pen, turn=-bearing), moved(pen, 0, distance, turn=180):
        yield


def _draw_pad(pen: Canvas) -> None:
    pen.rect(-PAD_WIDTH / 2, -PAD_REACH, PAD_WIDTH, 2 * PAD_REACH)
    for left, strip in ((-PAD_WIDTH / 2, "A"), (PAD_WIDTH / 2 - STRIP_WIDTH, "B")):
        pen.setFillColor(_COPPER)
        pen.rect(left, -PAD_REACH, STRIP_WIDTH, 2 * PAD_REACH, fill=1)
        label(pen, left + STRIP_WIDTH / 2, 5 - PAD_REACH, strip)
    # Translators: two copper strips on the mat, which the bowl's rim lands on.
    label(pen, 0, PAD_REACH + 2.5, pgettext("on the mat", "pad"), width=PAD_WIDTH)


def _draw_slot(pen: Canvas, layout: Layout, colour: str) -> None:
    mouse = layout.mouse
    draw_body(pen, mouse, PAINTS[colour])
    name_colour(pen, mouse, colour, mouse.length / 5)
    pen.setLineWidth(0.15)
    for mark in range(SCALE + 1):
        half = 9 if mark % 5 == 0 else 6.5  # it shows on both sides of the tail
        pen.line(-half, -mark, half, -mark)
        for side in (-1, 1) if mark % 5 == 0 else ():
            pen.setFillColor("#ffffff")  # or the circle would strike out its own number
            pen.rect(side * 11.3 - 1.9, -mark - 1.6, 3.8, 3.2, stroke=0, fill=1)
            label(pen, side * 11.3, -mark, str(mark), 2.6)


def _draw_sensor(pen: Canvas, layout: Layout) -> None:
    if layout.magnetic:  # it lies across: a magnet pulled off a reed sideways opens it just once
        with dashed(pen):
            pen.rect(-MAGNET_LENGTH / 2, -MAGNET_WIDTH / 2, MAGNET_LENGTH, MAGNET_WIDTH)
        label(pen, 0, -4.8, pgettext("on the mat", "sensor beneath"), 2.4, width=MAGNET_LENGTH)
    else:
        pen.setFillColor("#dddddd")
        with dashed(pen):
            pen.rect(-HOLE_WIDTH / 2, -HOLE_LENGTH / 2, HOLE_WIDTH, HOLE_LENGTH, fill=1)
        label(pen, 0, -4.3, pgettext("on the mat", "cut out"), 2.4, width=HOLE_WIDTH - 1)
        pen.lines([(side * HOLE_WIDTH / 2, 0, side * 7.5, 0) for side in (-1, 1)])
    pen.lines([(-2.5, 0, 2.5, 0), (0, -2.5, 0, 2.5)])


def _draw_corner(pen: Canvas, name: str) -> None:
    if name == "die":
        disc(pen, "#ffffff", 0, 0, _CORNER_RADIUS)
        for place, paint in enumerate(PAINTS.values()):
            with _at(pen, 60 * place, 7.5):
                disc(pen, paint, 0, 0, 2.5)
    else:
        draw_button(pen, name, _CORNER_RADIUS)
    # Translators: the singular of dice.
    words = pgettext("on the mat", "die") if name == "die" else button_name(name)
    label(pen, 0, -_CORNER_RADIUS - 3.5, words, 3.5, bold=True, width=2 * _CORNER_INSET - 6)
