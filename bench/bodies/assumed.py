"""Every figure that the bodies assume. None was measured at a real table.

A pair is a range, from which a value is drawn evenly. Lengths are in mm and times in ms.
"""

from typing import NamedTuple

from catbox.devices.pins.settings import SensorKind

Range = tuple[float, float]

# Young adults answering one tone of two (OpenNeuro ds003690). Equal players make the most close
# finishes, which is the hardest case.
MEDIAN_REACTION_MS, REACTION_SPREAD = 390, 0.24

# A child with a mouse
SET_DOWN = 3.5  # standard deviation on each axis, so 5 mm out in all
ASKEW = 5  # degrees, likewise
CROOKED = 10  # degrees by which the pull strays from straight out, likewise
PULL = (10, 30)  # m/s²
STRENGTH = (2, 4)  # N, the most that the tail is pulled with
STROKE = (150, 250)
NOTICES_MS = (100, 200)  # that the mouse is held
LETS_GO, TUGS = 0.25, 0.25  # of children who notice; the rest keep pulling
TUG_MS = (50, 100)  # slack for this long, then taut for as long

# The Cat with the bowl
DROP, DROP_MS = 100, (40, 100)
LEAN = 2  # degrees, standard deviation about each axis
PRESS = (8, 22)  # N
LIFTS, LIFTS_AFTER_MS = 0.1, (20, 50)  # the share of landings that are not held down
LIFT = (10, 30)  # m/s²
HAND_KG, BOWL_KG = 0.4, 0.1
ARM_N_PER_M, WRIST_NM_PER_RAD = 500, 1.5

# Things
MOUSE_KG, MAGNET_KG = 0.006, 0.008
FRICTION = 0.35  # of card on paper, and of tape on card
RIM_WIDTH = 4
FOAM_FRICTION = 0.8
FOAM_CRUSHED_N, FOAM_FLAT = 1.1, 0.25  # to crush a strip under the rim, and the share then left
DENT_TO_CONDUCT = 0.5  # of the foam under a tape
CONTACT_BOUNCE_MS = (0.5, 4)

# The parent
FITTING = (-1.5, 1.5)  # how far from its mark a sensor ends up, on each axis


class Part(NamedTuple):
    """A kind of sensor. Each one of the kind has its own reach, hysteresis and lag."""

    reach: Range  # how far from it the mouse's edge, or its magnet, is when it lets go
    hysteresis: Range  # how far back the mouse must then come
    sees_up_to: float = 0  # the height at which it still sees a mouse, or the bowl's rim
    lag_ms: Range = (0, 0)
    bounce_ms: Range | None = None
    shadow: Range | None = None  # the rim's height when it goes dark


PARTS: dict[SensorKind, Part] = {
    "infrared": Part(reach=(-1.5, 1.5), hysteresis=(0.1, 0.5), sees_up_to=12),
    "reed": Part(reach=(10, 20), hysteresis=(2, 5), bounce_ms=(0.5, 1)),
    "hall": Part(reach=(7, 13), hysteresis=(1, 3)),
    "light": Part(reach=(-2, 2), hysteresis=(0.2, 1), lag_ms=(20, 30), shadow=(10, 25)),
    "switch": Part(reach=(-1, 1), hysteresis=(0.5, 1.5), bounce_ms=(1, 8)),
}
