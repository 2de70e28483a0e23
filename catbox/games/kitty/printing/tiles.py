"""Sharing a square picture out among as few sheets as will hold it."""

from math import ceil
from typing import NamedTuple

from catbox.devices.paper import MARGIN, Paper

OVERLAP = 10.0  # printed on both of two neighbours, for the glue
FOOTER = 18.0  # for the ruler and the caption


class Tile(NamedTuple):
    """One sheet's part of the picture, measured from the picture's top left corner."""

    row: int
    column: int
    left: float
    top: float
    width: float
    height: float


def tile(side: float, paper: Paper) -> tuple[Paper, list[Tile]]:
    """The paper, upright or turned, and its tiles in reading order."""
    ways = [(way, _tiles(side, way)) for way in (paper, paper.turned())]
    return min(ways, key=lambda way: len(way[1]))


def _tiles(side: float, paper: Paper) -> list[Tile]:
    return [
        Tile(row, column, left, top, width, height)
        for row, (top, height) in enumerate(_spans(side, paper.height - 2 * MARGIN - FOOTER))
        for column, (left, width) in enumerate(_spans(side, paper.width - 2 * MARGIN))
    ]


def _spans(side: float, room: float) -> list[tuple[float, float]]:
    """Equal lengths, so that no sheet holds a mere sliver."""
    count = ceil((side - OVERLAP) / (room - OVERLAP))
    step = (side - OVERLAP) / count
    return [(place * step, step + OVERLAP) for place in range(count)]
