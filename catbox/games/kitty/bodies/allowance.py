"""What it is worth in time when a sensor lets go before or after the circle."""

from math import sqrt

from catbox.games.kitty.bodies.assumed import PULL
from catbox.games.kitty.bodies.layout import RUN

USUAL_PULL = sum(PULL) / 2


def travel_ms(distance: float, pull: float) -> float:
    """How long a mouse takes to go so many mm from rest, at a pull in m/s²."""
    return sqrt(2000 * max(0, distance) / pull)


def allowance_ms(lets_go_mm: float, pull: float = USUAL_PULL) -> float:
    """How long after its rump crosses the circle a mouse gets to this place on the scale."""
    return travel_ms(lets_go_mm, pull) - travel_ms(RUN, pull)


def remainder_ms(lets_go_mm: float) -> float:
    """What no allowance can mend: the gentlest pull differs most from the usual one."""
    return allowance_ms(lets_go_mm, min(PULL)) - allowance_ms(lets_go_mm)
