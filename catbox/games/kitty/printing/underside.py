"""The finished mat from below, with the pin of each part, and the steps that make it."""

from collections.abc import Mapping

from reportlab.pdfgen.canvas import Canvas

from catbox.core.inputs import BOWL, OUTER, seat_of
from catbox.core.language import N_, pgettext
from catbox.games.kitty.mat import FOOT, MAGNET_LENGTH, MAGNET_WIDTH, Layout, Point, point
from catbox.games.kitty.printing.clock import HOLE, TAPE, corner_name, facing_in
from catbox.games.kitty.printing.pen import INK, PAINTS, dashed, disc, label, moved

_BOARD, _CORK = "#f3ead6", "#d9b382"
_MODULE_LENGTH, _MODULE_WIDTH = 32, 14  # a sensor's circuit board, with its eye at one end

_JOIN = N_("Join the mat's sheets, glue them to a board 3 mm thick, and make every grey hole.")
_FOAM = N_(
    "Stick soft foam, 10 mm wide and 15 mm tall, on each strip and at each nose. Lay conductive "
    "tape along the top of strips A and B, with a bared wire under it."
)
_FEET = N_("Turn the board over, and glue a cork upright at each foot.")
_EYES = N_(
    "Glue two scraps of the board beside each big hole, one on the other, and tape a sensor to "
    "them. It must look up through the hole from 2 mm below the surface."
)
_UNDER = N_("Tape a sensor under each of its marks, across the lane.")
_WIRES = N_(
    "With the Pi unplugged, wire each part to the pin shown. Join the A tapes to their pin through "
    "a 1000 ohm resistor, and the B tapes to ground. Sensor boards take 3.3V and ground, never 5V."
)
_RIM = N_("Run conductive tape round the edge of the bowl, in one piece.")


def steps(layout: Layout) -> tuple[str, ...]:
    return _JOIN, _FOAM, _FEET, _UNDER if layout.magnetic else _EYES, _WIRES, _RIM


def draw_underside(pen: Canvas, layout: Layout, pins: Mapping[str, int]) -> None:
    """About the pen's origin, turned over from left to right."""
    pen.setStrokeColor(INK)
    pen.setFillColor(_BOARD)
    pen.rect(-layout.side / 2, -layout.side / 2, layout.side, layout.side, fill=1)
    with dashed(pen):
        pen.circle(0, 0, layout.rim)
    for at in map(_turned, layout.feet):
        disc(pen, _CORK, *at, FOOT / 2)
        label(pen, *at, pgettext("under the mat", "foot"), 4.5, width=FOOT - 2)
    for sensor in layout.sensors:
        swing = 180 if sensor.name in OUTER.values() else 0  # from pointing at the middle
        if not swing and not layout.magnetic and sensor.out < _MODULE_LENGTH + 8:
            swing = 120  # or the boards would meet there
        with facing_in(pen, -sensor.bearing, sensor.out):
            pen.rotate(swing)
            _draw_module(pen, layout, PAINTS[seat_of(sensor.name)])
            pen.translate(0, 0 if layout.magnetic else 17)
            pen.rotate(0 if layout.magnetic else 90)
            turn = sensor.bearing + 180 + swing + 90 * (not layout.magnetic)
            pen.rotate(180 * (90 < turn % 360 < 270))  # so that it is not upside down
            label(pen, 0, 0, _pin(pins, sensor.name), 5, bold=True, width=19)
    for strip in layout.strips:
        if strip.tape:
            disc(pen, TAPE, *_turned(strip.wire_hole), 2.5)
            words = f"A: {_pin(pins, BOWL)}" if strip.tape == "A" else "B: GND"
            beside = point(strip.bearing, strip.end - 22, strip.aside * 1.7)
            label(pen, *_turned(beside), words, 4.5, bold=True)
    for name, at in layout.corners.items():
        x, y = _turned(at)
        disc(pen, "#ffffff", x, y, 14)
        label(pen, x, y + 3.5, corner_name(name), 5, width=24)
        label(pen, x, y - 3.5, _pin(pins, name), 5, bold=True, width=24)


def _turned(at: Point) -> Point:
    return -at[0], at[1]


def _pin(pins: Mapping[str, int], name: str) -> str:
    return f"GPIO{pins[name]}" if name in pins else ""


def _draw_module(pen: Canvas, layout: Layout, paint: str) -> None:
    pen.setFillColor(paint)
    if layout.magnetic:
        pen.rect(-MAGNET_LENGTH / 2, -MAGNET_WIDTH / 2, MAGNET_LENGTH, MAGNET_WIDTH, fill=1)
    else:
        with moved(pen):
            pen.setFillColor("#ffffff")  # the spacer
            pen.rect(-_MODULE_WIDTH / 2 - 2, 8, _MODULE_WIDTH + 4, 14, fill=1)
        pen.rect(-_MODULE_WIDTH / 2, -4, _MODULE_WIDTH, _MODULE_LENGTH, fill=1)
        with dashed(pen):
            disc(pen, HOLE, 0, 0, 3.5)
