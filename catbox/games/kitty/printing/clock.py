"""The top of the mat: the circle, the hours, the lanes, and places for the die and buttons."""

from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from catbox.core.language import pgettext
from catbox.games.kitty.mat import (
    BUTTON_HOLE,
    CORNER_INSET,
    FOAM_WIDTH,
    MAGNET_LENGTH,
    MAGNET_WIDTH,
    NOSE_WIDTH,
    SENSOR_HOLE,
    WIRE_HOLE,
    Layout,
    Strip,
)
from catbox.games.kitty.printing.buttons import button_name, draw_button
from catbox.games.kitty.printing.mouse import draw_body, name_colour
from catbox.games.kitty.printing.pen import INK, PAINTS, dashed, disc, label, moved

FOAM, TAPE, HOLE = "#d9f0f7", "#f2c9a0", "#cccccc"


def draw_clock(pen: Canvas, layout: Layout) -> None:
    """Drawn about the pen's origin."""
    pen.setStrokeColor(INK)
    with moved(pen):
        pen.setLineWidth(0.8)
        pen.circle(0, 0, layout.rim)
    paints = {bearing: PAINTS[colour] for colour, bearing in layout.slots.items()}
    for hour in range(1, 13):
        bearing = 30.0 * hour % 360
        with facing_in(pen, bearing, layout.rim + 26):
            pen.rotate(bearing + 180)
            if bearing in paints:
                disc(pen, paints[bearing], 0, 0, 8)
            label(pen, 0, 0, str(hour), 10, bold=True)
    for colour, bearing in layout.slots.items():
        with facing_in(pen, bearing, layout.rump):
            draw_body(pen, layout.mouse, PAINTS[colour])
            name_colour(pen, layout.mouse, colour, -layout.run - 9)
        if layout.nose_stop:
            with facing_in(pen, bearing, layout.nose_stop):
                _draw_foam(pen, NOSE_WIDTH, FOAM_WIDTH)
    for strip in layout.strips:
        _draw_strip(pen, strip)
    for sensor in layout.sensors:
        with facing_in(pen, sensor.bearing, sensor.out):
            _draw_sensor(pen, layout)
    for name, at in layout.corners.items():
        with moved(pen, *at):
            _draw_corner(pen, name)
    disc(pen, INK, 0, 0, 1.5)


@contextmanager
def facing_in(pen: Canvas, bearing: float, out: float) -> Iterator[None]:
    """Move out from the middle and face it, as the player at that bearing does."""
    with moved(pen, turn=-bearing), moved(pen, 0, out, turn=180):
        yield


def _draw_foam(pen: Canvas, length: float, width: float, tape: str = "") -> None:
    pen.setFillColor(TAPE if tape else FOAM)
    pen.rect(-length / 2, -width / 2, length, width, fill=1)
    words = pgettext("on the mat", "foam")
    if tape:
        words = pgettext("on the mat", "foam, with tape {letter} on top", letter=tape)
    label(pen, 0, 0, words, width=length - 2)


def _draw_strip(pen: Canvas, strip: Strip) -> None:
    with moved(pen, *strip.at, turn=90 - strip.bearing):
        _draw_foam(pen, strip.length, FOAM_WIDTH, strip.tape)
    if strip.tape:
        disc(pen, HOLE, *strip.wire_hole, WIRE_HOLE / 2)


def _draw_sensor(pen: Canvas, layout: Layout) -> None:
    if layout.magnetic:  # it lies across: a magnet pulled off a reed sideways opens it just once
        with dashed(pen):
            pen.rect(-MAGNET_LENGTH / 2, -MAGNET_WIDTH / 2, MAGNET_LENGTH, MAGNET_WIDTH)
        label(pen, 0, -4.8, pgettext("on the mat", "sensor beneath"), 2.4, width=MAGNET_LENGTH)
    else:
        disc(pen, HOLE, 0, 0, SENSOR_HOLE / 2)
    pen.lines([(-2.5, 0, 2.5, 0), (0, -2.5, 0, 2.5)])


def _draw_corner(pen: Canvas, name: str) -> None:
    radius = BUTTON_HOLE / 2
    if name == "die":
        disc(pen, "#ffffff", 0, 0, radius)
        disc(pen, HOLE, 0, 0, WIRE_HOLE)
        for place, paint in enumerate(PAINTS.values()):
            with facing_in(pen, 60 * place, 7.5):
                disc(pen, paint, 0, 0, 2.5)
    else:
        draw_button(pen, name, radius)
    label(pen, 0, -radius - 3.5, corner_name(name), 3.5, bold=True, width=2 * CORNER_INSET - 6)


def corner_name(name: str) -> str:
    # Translators: the singular of dice.
    return pgettext("on the mat", "die") if name == "die" else button_name(name)
