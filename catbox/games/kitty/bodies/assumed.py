"""Every figure that the simulator assumes. None was measured on a real mat.

A pair is a range, from which a value is drawn evenly. Lengths are in mm and times in ms.
"""

from typing import NamedTuple

from catbox.devices.pins.settings import SensorKind

Range = tuple[float, float]

# The mice
PULL = (10, 30)  # m/s², held steady
OUT_OF_PLACE = (-3, 3)  # along the slot, and across it
ASKEW = (-0.09, 0.09)  # radians: five degrees
FIDGET = (1, 6)  # a tug outwards, and back
FIDGET_MS = (60, 140)

# The bowl
DROP = 100  # the height that it is held at
DROP_MS = (40, 100)  # from the Cat's first move to the landing
REBOUNDS = 0.5  # of landings
FIRST_CONTACT_MS = (2, 8)
REBOUND_MS = (10, 50)
TILT_MS = (0, 3)  # how much later a bowl that lands on a mouse reaches a pad
SHADOW = (5, 15)  # the rim's height when a photoresistor goes dark

# The parent
FITTING = (-2, 2)  # how far from its mark a sensor is first fixed
MOVING = (-1, 1)  # and how far from the right place it is moved to
OVERSHOOT = (0, 0.6)  # of a slow slide, once the box has said stop
MISREADING = (-0.5, 0.5)  # of the scale, which is then rounded to a whole mm
SLIDE = 2  # mm a second
FLASH_MS = (-1, 1)  # the error in timing a photoresistor by one flash of the die


class Part(NamedTuple):
    """A kind of sensor. Each one of the kind has its own reach, hysteresis and lag."""

    reach: Range  # how far past it the nose or the magnet is when it lets go
    hysteresis: Range  # how far back the mouse must then come
    wander: float  # the most that its reach differs from one pull to the next
    lag_ms: Range = (0, 0)  # a pure delay, so even a glimpse of light gets through
    bounce_ms: Range | None = None
    shadow: bool = False


PARTS: dict[SensorKind, Part] = {
    "infrared": Part(reach=(-1.5, 1.5), hysteresis=(0.1, 0.5), wander=0.3),
    "reed": Part(reach=(10, 20), hysteresis=(2, 5), wander=0.5, bounce_ms=(0.5, 1)),
    "hall": Part(reach=(7, 13), hysteresis=(1, 3), wander=0.3),
    "light": Part(reach=(-2, 2), hysteresis=(0.2, 1), wander=0.7, lag_ms=(20, 30), shadow=True),
    "switch": Part(reach=(-1, 1), hysteresis=(0.5, 1.5), wander=0.5, bounce_ms=(1, 8)),
}
