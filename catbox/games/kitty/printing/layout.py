"""Where everything lies on the mat, in mm from its middle. Directions are hours of the clock."""

from dataclasses import dataclass

from catbox.core.errors import Refusal
from catbox.core.inputs import COLOURS

SMALLEST_BOWL, USUAL_BOWL, LARGEST_BOWL = 150, 180, 400

MOUSE_LENGTH, MOUSE_WIDTH = 48.0, 34.0
SENSOR_LENGTH, SENSOR_WIDTH = 28.0, 14.0  # a cased door contact, and its magnet
RUMP_GAP = 10.0  # between a mouse and the rim, so a bowl a little off centre still clears it
PAD_REACH = 20.0  # a pad runs this far each side of the rim: how far off centre the bowl may land
PAD_WIDTH, STRIP_WIDTH = 13.0, 5.0
BORDER = 36.0

MOUSE_HOURS = {colour: 2 * place or 12 for place, colour in enumerate(COLOURS)}
# Three pads, because a bowl on three cannot rock, and one lies nearly opposite every mouse:
# a bowl that is propped up on a mouse still reaches it.
PAD_HOURS = (1, 5, 9)


@dataclass(frozen=True)
class Layout:
    bowl: float  # across the rim

    def __post_init__(self) -> None:
        if not SMALLEST_BOWL <= self.bowl <= LARGEST_BOWL:
            raise Refusal(
                f"A bowl of {self.bowl:g} mm will not do. Measure across its rim in millimetres: "
                f"the mat takes {SMALLEST_BOWL} to {LARGEST_BOWL}."
            )

    @property
    def rim(self) -> float:
        return self.bowl / 2

    @property
    def sensor(self) -> float:
        """How far out each sensor is: under the middle of the mouse's round rump."""
        return self.rim - RUMP_GAP - MOUSE_WIDTH / 2

    @property
    def side(self) -> float:
        """The mat is a square."""
        return self.bowl + 2 * BORDER
