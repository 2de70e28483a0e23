"""Where everything lies on the mat, in mm from its middle and degrees clockwise from twelve.

The PDF is drawn from this, and the simulator's bodies move by it.
"""

from dataclasses import dataclass
from math import ceil, cos, radians, sin

from catbox.core.errors import Refusal
from catbox.core.inputs import COLOURS
from catbox.devices.pins.settings import SensorKind

USUAL_BOWL, LARGEST_BOWL = 180, 400
SHORTEST_MOUSE, LONGEST_MOUSE = 25, 120
NARROWEST_MOUSE, WIDEST_MOUSE = 16, 70

RUN = 10.0  # from a mouse's rump to the circle, for every seat
SCALE = 25  # the scale at a slot counts from the rump, so the circle is at RUN
NOSE_WIDTH = 16.0  # a straight edge uncovers a sensor at one place, however the mouse lies
MAGNET_LENGTH, MAGNET_WIDTH, MAGNET_HEIGHT = 28.0, 14.0, 9.0  # a door contact's, in its case
SHOULDER = 16.0  # the straight part of a mouse's side, where the magnet lies
PAD_REACH = 20.0  # a pad runs this far each side of the rim: how far off centre the bowl may land
PAD_WIDTH, STRIP_WIDTH = 13.0, 5.0
BORDER = 36.0
CLEARANCE = 1.0  # round each mouse

# How far past a typical sensor the magnet is when it lets go. The other kinds watch the nose.
MAGNET_REACH: dict[SensorKind, float] = {"reed": 15.0, "hall": 10.0}


def aim(kind: SensorKind) -> float:
    """Where on the scale a sensor should let go.

    The bowl's shadow falls just before it lands, so a photoresistor has to be freed just before.
    """
    return RUN - 2 if kind == "light" else RUN


# By the number of mice. A bowl on three pads cannot rock, and one that is propped up on a mouse
# still reaches a pad on the far side. No three of the gaps between four mice surround the middle.
_PADS = {
    1: (60, 180, 300),
    2: (90, 225, 315),
    3: (60, 180, 300),
    4: (45, 135, 225, 315),
    5: (36, 180, 324),
    6: (30, 150, 270),
}


@dataclass(frozen=True)
class Mouse:
    """Seen from above: a round rump, straight sides, and a snout that tapers to a blunt nose."""

    length: float = 48.0  # without the tail
    width: float = 34.0

    def __post_init__(self) -> None:
        if not SHORTEST_MOUSE <= self.length <= LONGEST_MOUSE:
            raise Refusal(
                f"A mouse {self.length:g} mm long will not do. Measure from nose to rump in "
                f"millimetres, without the tail: the mat takes {SHORTEST_MOUSE} to {LONGEST_MOUSE}."
            )
        widest = min(WIDEST_MOUSE, self.length)
        if not NARROWEST_MOUSE <= self.width <= widest:
            raise Refusal(
                f"A mouse {self.width:g} mm wide will not do. Measure across its body in "
                f"millimetres: at this length the mat takes {NARROWEST_MOUSE} to {widest:g}."
            )

    @property
    def haunch(self) -> float:
        """The radius of the rump."""
        return self.width / 2

    @property
    def shoulder(self) -> float:
        """From the rump to where the snout begins."""
        return self.haunch + min(SHOULDER, 0.6 * (self.length - self.haunch))

    @property
    def magnet(self) -> float:
        """From the rump to the middle of the magnet."""
        return (self.haunch + self.shoulder) / 2

    @property
    def holds_a_magnet(self) -> bool:
        return self.width >= MAGNET_LENGTH + 4 and self.shoulder - self.haunch >= SHOULDER


@dataclass(frozen=True)
class Layout:
    bowl: float = USUAL_BOWL  # across the inside of the rim
    mouse: Mouse = Mouse()
    mice: int = len(COLOURS)
    kind: SensorKind = "infrared"

    def __post_init__(self) -> None:
        if self.mice not in _PADS:
            raise Refusal(f"The mat takes 1 to {len(COLOURS)} mice, not {self.mice}.")
        if not self.smallest_bowl <= self.bowl <= LARGEST_BOWL:
            raise Refusal(
                f"A bowl of {self.bowl:g} mm will not do. Measure across its rim in millimetres: "
                f"with these mice the mat takes {self.smallest_bowl} to {LARGEST_BOWL}."
            )
        if self.magnetic and not self.mouse.holds_a_magnet:
            raise Refusal(
                "These mice are too small to close a magnet in safely. "
                "Use infrared sensors, which need none, or mice of at least 44 by 32 mm."
            )

    @property
    def rim(self) -> float:
        return self.bowl / 2

    @property
    def side(self) -> float:
        """The mat is a square."""
        return self.bowl + 2 * BORDER

    @property
    def slots(self) -> dict[str, float]:
        """Each mouse's bearing."""
        return {COLOURS[place]: 360 * place / self.mice for place in range(self.mice)}

    @property
    def pads(self) -> tuple[int, ...]:
        return _PADS[self.mice]

    @property
    def rump(self) -> float:
        """How far out a resting mouse ends."""
        return self.rim - RUN

    @property
    def magnetic(self) -> bool:
        return self.kind in MAGNET_REACH

    @property
    def trigger(self) -> float:
        """From a mouse's rump to the part of it that the sensor watches."""
        return self.mouse.magnet if self.magnetic else self.mouse.length

    @property
    def sensor(self) -> float:
        """How far out each sensor is, so that it lets go as the rump crosses the circle."""
        return self.rump + aim(self.kind) - self.trigger - MAGNET_REACH.get(self.kind, 0)

    @property
    def smallest_bowl(self) -> int:
        """The least at which each mouse is clear of its neighbours and of the pads."""
        mouse = self.mouse
        wedge = radians(180 / max(self.mice, 2))
        corners = ((mouse.length, NOSE_WIDTH / 2), (mouse.shoulder, mouse.haunch))
        rims = [
            RUN + ahead + (aside * cos(wedge) + CLEARANCE) / sin(wedge) for ahead, aside in corners
        ]
        slots = self.slots.values()
        gap = radians(min(abs((pad - at + 180) % 360 - 180) for pad in self.pads for at in slots))
        rims.append(PAD_REACH + (mouse.haunch + CLEARANCE + PAD_WIDTH / 2 * cos(gap)) / sin(gap))
        return ceil(2 * max(rims))
