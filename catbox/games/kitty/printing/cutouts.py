"""The pieces that the mice are made of, and how to put them together."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from catbox.core.language import N_, pgettext
from catbox.games.kitty.mat import MAGNET_HEIGHT, MAGNET_LENGTH, MAGNET_WIDTH, Layout, Mouse
from catbox.games.kitty.printing.mouse import draw_body, draw_face, name_colour
from catbox.games.kitty.printing.pen import PAINTS, dashed, label, moved, polygon

# The box round a magnet, with room for the card. Its lids and the belly's wings each lap by LAP.
BOX_LENGTH, BOX_WIDTH, BOX_HEIGHT = MAGNET_LENGTH + 2, MAGNET_WIDTH + 2, MAGNET_HEIGHT + 1
LAP = BOX_WIDTH
_GLUE = "#e6e6e6"

_TAIL = N_("Glue 25 cm of thin black cord on top of each belly as a tail.")
_PLAIN_STEPS = (
    N_(
        "Glue this sheet to stiff white card, and cut out a back and a belly for each mouse. "
        "Cut the nose straight: the sensor watches that edge."
    ),
    _TAIL,
    N_(
        "Glue on layers of corrugated card until the mouse is 12 mm thick, or it can slip under "
        "the rim. Then glue on the back."
    ),
    N_("For mice that you own, glue a belly under each one, level with its rump."),
)
_MAGNET_STEPS = (
    N_(
        "Glue these sheets to thin card. Cut along the solid lines, and fold along the dashed ones."
    ),
    N_(
        "Leave each magnet in its plastic case, and glue it into a box. Fold the four lids over "
        "it, ends first, and glue all of each grey part."
    ),
    _TAIL,
    N_("Glue the box on its place, then fold both wings over it and glue them."),
    N_("Pack the nose and the rump with corrugated card, glue on the back, and tape all round."),
)
WARNING = N_(
    "Swallowed magnets can kill. Check the mice before each game, and keep them from "
    "under-threes. Infrared sensors need no magnets."
)


class Piece(NamedTuple):
    """It is drawn about the middle of its bottom edge."""

    width: float
    height: float
    draw: Callable[[Canvas], None]


def steps(layout: Layout) -> tuple[str, ...]:
    if layout.magnetic:
        return _MAGNET_STEPS
    shade = (N_("Colour each belly's underside black."),) if layout.kind == "light" else ()
    return _PLAIN_STEPS + shade


def pieces(layout: Layout) -> Iterator[Piece]:
    mouse = layout.mouse
    wings = 2 * _wing(mouse) if layout.magnetic else 0
    for colour in layout.slots:
        yield Piece(mouse.width, mouse.length, partial(_draw_back, mouse, colour))
        yield Piece(mouse.width + wings, mouse.length, partial(_draw_belly, layout))
    for _ in layout.slots if layout.magnetic else ():
        flaps = 2 * (BOX_HEIGHT + LAP)
        yield Piece(BOX_LENGTH + flaps, BOX_WIDTH + flaps, _draw_box)


def _wing(mouse: Mouse) -> float:
    """Up the side of the box, and over it to past the middle."""
    return BOX_HEIGHT + 1 + mouse.haunch + LAP / 2


def _draw_back(mouse: Mouse, colour: str, pen: Canvas) -> None:
    draw_body(pen, mouse, PAINTS[colour])
    draw_face(pen, mouse)
    name_colour(pen, mouse, colour, min(mouse.haunch * 0.7, mouse.length / 4))


def _draw_belly(layout: Layout, pen: Canvas) -> None:
    mouse = layout.mouse
    draw_body(pen, mouse, "#ffffff")
    label(pen, 0, 5, pgettext("part of a paper mouse", "tail"), width=mouse.width * 0.6)
    if not layout.magnetic:
        label(
            pen,
            0,
            mouse.length / 2,
            pgettext("part of a paper mouse", "belly"),
            width=mouse.width * 0.6,
        )
        return
    with moved(pen, 0, mouse.magnet):
        for turn in (0, 180):
            with moved(pen, turn=turn), moved(pen, mouse.haunch, 0, turn=-90):
                _draw_flap(pen, BOX_WIDTH, BOX_HEIGHT + 1, _wing(mouse))
        pen.setFillColor(_GLUE)
        pen.rect(-BOX_LENGTH / 2, -BOX_WIDTH / 2, BOX_LENGTH, BOX_WIDTH, stroke=0, fill=1)
        label(pen, 0, 0, pgettext("part of a paper mouse", "box"), width=BOX_LENGTH - 2)


def _draw_box(pen: Canvas) -> None:
    with moved(pen, 0, BOX_WIDTH / 2 + BOX_HEIGHT + LAP):
        for turn in (0, 90, 180, 270):
            across, out = (BOX_WIDTH, BOX_LENGTH) if turn % 180 else (BOX_LENGTH, BOX_WIDTH)
            with moved(pen, turn=turn), moved(pen, 0, out / 2):
                _draw_flap(pen, across, BOX_HEIGHT, BOX_HEIGHT + LAP)
        label(pen, 0, 0, pgettext("part of a paper mouse", "magnet"), width=BOX_LENGTH - 2)


def _draw_flap(pen: Canvas, width: float, wall: float, length: float) -> None:
    """Upwards from its hinge: a wall, and then a lid to glue."""
    side = width / 2
    with moved(pen):
        pen.setStrokeColor(_GLUE)
        polygon(pen, _GLUE, (-side, wall), (side, wall), (side, length), (-side, length))
        pen.setStrokeColor("#ffffff")
        pen.setLineWidth(0.6)
        pen.line(-side, 0, side, 0)  # rubs out the line to cut along, where there is one
    pen.lines([(-side, 0, -side, length), (-side, length, side, length), (side, length, side, 0)])
    with dashed(pen):
        pen.lines([(-side, 0, side, 0), (-side, wall, side, wall)])
