"""Shares the mat out among as few sheets as will hold it, with no seam across a hole."""

from math import ceil
from typing import NamedTuple

from catbox.devices.paper import MARGIN, Paper
from catbox.games.kitty.mat import WIRE_HOLE, Layout

OVERLAP = 10.0  # printed on both of two neighbours, for the glue
FOOTER = 18.0  # for the ruler and the caption
_CLEAR = 2  # between a seam and a hole


class Tile(NamedTuple):
    """One sheet's part of the mat, measured from the mat's top left corner."""

    row: int
    column: int
    left: float
    top: float
    width: float
    height: float


def tile(layout: Layout, paper: Paper) -> tuple[Paper, list[Tile]]:
    """The paper, upright or turned, and its tiles in reading order."""
    ways = [(way, _tiles(layout, way)) for way in (paper, paper.turned())]
    return min(ways, key=lambda way: len(way[1]))


def _tiles(layout: Layout, paper: Paper) -> list[Tile]:
    side = layout.side
    holes = [(*at, across / 2 + _CLEAR) for at, across in layout.holes if across > WIRE_HOLE]
    down = [(side / 2 - y, radius) for _, y, radius in holes]
    along = [(side / 2 + x, radius) for x, _, radius in holes]
    return [
        Tile(row, column, left, top, width, height)
        for row, (top, height) in enumerate(_spans(side, paper.height - 2 * MARGIN - FOOTER, down))
        for column, (left, width) in enumerate(_spans(side, paper.width - 2 * MARGIN, along))
    ]


def _spans(side: float, room: float, holes: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Lengths that are as equal as the holes allow, so that no sheet holds a mere sliver."""
    spans, start = [], 0.0

    def sheets_from(place: float) -> int:
        return ceil((side - place - OVERLAP) / (room - OVERLAP))

    def cost(seam: float) -> tuple[int, int, int, float]:
        even = start + (side - start - OVERLAP) / sheets_from(start)
        cut = sum(abs(at - seam) < radius for at, radius in holes)
        lapped = sum(seam - radius < at < seam + OVERLAP + radius for at, radius in holes)
        return cut, lapped, sheets_from(seam), abs(seam - even)

    while side - start > room:
        seam = min((start + step for step in range(50, int(room - OVERLAP) + 1)), key=cost)
        spans.append((start, seam + OVERLAP - start))
        start = seam
    return [*spans, (start, side - start)]
