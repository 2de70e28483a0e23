"""The plan of the mat, in mm from its middle and degrees clockwise from twelve.

The PDF, the cutting file, the drawings and the benchmark's bodies are all made from it.
"""

from dataclasses import dataclass
from math import ceil, copysign, cos, dist, floor, hypot, radians, sin, tan
from typing import Any, ClassVar, NamedTuple

from catbox.core.errors import Refusal
from catbox.core.inputs import COLOURS, OUTER
from catbox.core.language import N_
from catbox.devices.pins.settings import SensorKind
from catbox.games.kitty.rules.settings import Rules

USUAL_BOWL, LARGEST_BOWL = 220, 400
SHORTEST_MOUSE, LONGEST_MOUSE = 25, 120
NARROWEST_MOUSE, WIDEST_MOUSE = 16, 70

RUN, SHORTEST_RUN = 30, 10  # from a resting rump to the circle; less if the bowl is small
MAGNET_RUN = 20  # a reed must reach the magnet at rest, and still let go near the circle
NOSE_WIDTH = 16.0  # a straight edge uncovers a sensor at one place, however the mouse lies
MAGNET_LENGTH, MAGNET_WIDTH, MAGNET_HEIGHT = 28.0, 14.0, 9.0  # a door contact's, in its case
SHOULDER = 16.0  # the straight part of a mouse's side, where the magnet lies
CLEARANCE = 1.0  # round each mouse
PLAY = 8.0  # a lane is wider than its mouse by one or two times this
FOAM_WIDTH = 10.0
FOAM_REACH = 36.0  # past the circle: how far off centre the bowl may land
BORDER = 40.0
SENSOR_HOLE, WIRE_HOLE, BUTTON_HOLE, FOOT = 12.0, 2.5, 24.0, 22.0  # across
CORNERS = {"die": (-1, 1), "pick": (1, 1), "undo": (-1, -1), "start": (1, -1)}
CORNER_INSET = 19.0
# An infrared eye stands 7 mm above its own board, and sees best from 2 to 3 mm.
BOARD, SPACER, EYE = 3.0, 6.0, 7.0

Point = tuple[float, float]


def point(bearing: float, out: float, aside: float = 0) -> Point:
    """So far out along a bearing, and so far clockwise of it. Twelve o'clock is +y."""
    turn = radians(bearing)
    return out * sin(turn) + aside * cos(turn), out * cos(turn) - aside * sin(turn)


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

    def outline(self, steps: int = 12) -> list[Point]:
        """Its corners, with the rump at the origin and the nose along y."""
        side, nose = self.haunch, NOSE_WIDTH / 2
        turns = (radians(180 * step / steps) for step in range(steps + 1))
        rump = [(-side * cos(turn), side - side * sin(turn)) for turn in turns]
        snout = [(side, self.shoulder), (nose, self.length), (-nose, self.length)]
        return [*rump, *snout, (-side, self.shoulder)]


class Sensor(NamedTuple):
    name: str
    bearing: float
    out: float

    @property
    def at(self) -> Point:
        return point(self.bearing, self.out)


class Strip(NamedTuple):
    """A length of foam beside a lane. The rim lands when it joins a tape A to a tape B."""

    bearing: float
    aside: float
    start: float
    end: float
    tape: str  # "A", "B", or "" for bare foam

    @property
    def at(self) -> Point:
        return point(self.bearing, (self.start + self.end) / 2, self.aside)

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def wire_hole(self) -> Point:
        return point(self.bearing, self.end - 6, self.aside + copysign(8, self.aside))


class Hole(NamedTuple):
    at: Point
    across: float


@dataclass(frozen=True)
class Layout:
    bowl: float = USUAL_BOWL  # across the inside of the rim
    mouse: Mouse = Mouse()
    mice: int = len(COLOURS)
    kind: SensorKind = "infrared"

    # A thinner mouse slips under a rim that rebounds. The foam is taller still, so that the rim
    # meets it even on a mouse's back.
    thickness: ClassVar[float] = 12
    foam_height: ClassVar[float] = 15

    def __post_init__(self) -> None:
        if not 1 <= self.mice <= len(COLOURS):
            raise Refusal(f"The mat takes 1 to {len(COLOURS)} mice, not {self.mice}.")
        if not self.smallest_bowl <= self.bowl <= LARGEST_BOWL:
            raise Refusal(
                N_(
                    "A bowl of {bowl} mm will not do. Measure across its rim in millimetres: "
                    "with these mice the mat takes {least} to {most}."
                ),
                bowl=f"{self.bowl:g}",
                least=self.smallest_bowl,
                most=LARGEST_BOWL,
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
        ends = (point(s.bearing, s.end, s.aside + copysign(10, s.aside)) for s in self.strips)
        return max(self.bowl + 2 * BORDER, *(2 * ceil(max(map(abs, end))) for end in ends))

    @property
    def slots(self) -> dict[str, float]:
        """Each mouse's bearing."""
        return {COLOURS[place]: 360 * place / self.mice for place in range(self.mice)}

    @property
    def magnetic(self) -> bool:
        return self.kind in ("reed", "hall")

    @property
    def run(self) -> float:
        """How far inside the circle a mouse rests, so that a crooked bowl still covers it."""
        usual = MAGNET_RUN if self.magnetic else RUN
        covers_sensor = 0.625 * self.mouse.length
        return floor(min(usual, covers_sensor, self.rim - self._tightest))

    @property
    def rump(self) -> float:
        """How far out a resting mouse ends."""
        return self.rim - self.run

    @property
    def smallest_bowl(self) -> int:
        return ceil(2 * (self._tightest + SHORTEST_RUN))

    @property
    def sensors(self) -> list[Sensor]:
        """The inner one lets go as the rump crosses the circle; the outer is under a trapped mouse.

        A photoresistor has no outer one, since under the bowl all is dark.
        """
        mouse, slots = self.mouse, self.slots.items()
        if self.magnetic:
            inner = self.run + mouse.magnet - 2
        else:  # a photoresistor must be freed before the bowl's shadow falls
            inner = mouse.length + (1 if self.kind == "light" else -1)
        sensors = [Sensor(colour, bearing, self.rim - inner) for colour, bearing in slots]
        if self.kind != "light":
            outer = self.rim - round(0.375 * mouse.length)
            sensors += [Sensor(OUTER[colour], bearing, outer) for colour, bearing in slots]
        return sensors

    @property
    def lane(self) -> float:
        """Its width: enough for a crookedly pulled mouse to slew round without jamming.

        It is narrow enough to keep a trapped mouse over its sensors.
        """
        mouse = self.mouse
        slewed = mouse.haunch + hypot(mouse.length - mouse.haunch, NOSE_WIDTH / 2)
        return min(max(ceil(slewed), mouse.width + PLAY), mouse.width + 2 * PLAY)

    @property
    def strips(self) -> list[Strip]:
        """The walls of the lanes. With four mice or more, one wall of each needs a tape."""
        aside, end = (self.lane + FOAM_WIDTH) / 2, self.rim + FOAM_REACH
        meet = (aside + FOAM_WIDTH / 2) / tan(self._wedge)
        start = ceil(max(meet + CLEARANCE, self.rump - self.mouse.length / 2))
        strips = []
        for place, bearing in enumerate(self.slots.values()):
            left, right = ("", "AB"[place % 2]) if self.mice >= 4 else ("B", "A")
            strips += [Strip(bearing, -aside, start, end, left)]
            strips += [Strip(bearing, aside, start, end, right)]
        return strips

    @property
    def nose_stop(self) -> float | None:
        """How far out the middle of the foam at each nose is, unless the noses all but meet."""
        face = self.rump - self.mouse.length - CLEARANCE
        fits = face - FOAM_WIDTH >= NOSE_WIDTH / 2 / tan(self._wedge)
        return face - FOAM_WIDTH / 2 if fits else None

    @property
    def corners(self) -> dict[str, Point]:
        """Where the buttons and the die are."""
        reach = self.side / 2 - CORNER_INSET
        return {name: (right * reach, up * reach) for name, (right, up) in CORNERS.items()}

    @property
    def feet(self) -> list[Point]:
        """One under the circle at each tape, to take the slam, and one in each corner with room."""
        taped = [point(s.bearing, self.rim - 3, s.aside) for s in self.strips if s.tape]
        beside = BUTTON_HOLE / 2 + FOOT / 2 + 5
        corners = [(x - copysign(beside, x), y) for x, y in self.corners.values()]
        others = [*self.holes, *(Hole(at, FOOT) for at in taped)]
        return taped + [
            foot for foot in corners if all(dist(foot, at) > (FOOT + d) / 2 for at, d in others)
        ]

    @property
    def holes(self) -> list[Hole]:
        """All that is cut through the board. A magnet is felt through it."""
        holes = [] if self.magnetic else [Hole(each.at, SENSOR_HOLE) for each in self.sensors]
        holes += [Hole(strip.wire_hole, WIRE_HOLE) for strip in self.strips if strip.tape]
        for name, at in self.corners.items():
            holes.append(Hole(at, 2 * WIRE_HOLE if name == "die" else BUTTON_HOLE))
        return holes

    @property
    def settings(self) -> list[str]:
        """The `set` rows of a trace from this mat."""
        if self.kind == "light":
            return [f"inputs.{colour}.sensor=light" for colour in self.slots]
        return [f"game.look_ms={Rules().for_live_play().look_ms:g}"]

    def as_json(self) -> dict[str, Any]:
        def placed(at: Point) -> dict[str, float]:
            return {"x_mm": round(at[0], 2) + 0.0, "y_mm": round(at[1], 2) + 0.0}  # never -0.0

        mouse = self.mouse
        return {
            "bowl_mm": self.bowl,
            "run_mm": self.run,
            "sensors": [{"name": each.name, **placed(each.at)} for each in self.sensors],
            "settings": self.settings,
            "side_mm": self.side,
            "mouse_mm": {"length": mouse.length, "width": mouse.width, "height": self.thickness},
            "foam_mm": {"width": FOAM_WIDTH, "height": self.foam_height},
            "strips": [
                {**placed(s.at), "bearing": s.bearing, "length_mm": s.length, "tape": s.tape}
                for s in self.strips
            ],
            "feet": [placed(foot) for foot in self.feet],
        }

    @property
    def _wedge(self) -> float:
        """Half the angle that each mouse has to itself."""
        return radians(180 / max(self.mice, 2))

    @property
    def _tightest(self) -> float:
        """The least that a rump can be from the middle, with each mouse clear of the next."""
        mouse, wedge = self.mouse, self._wedge
        corners = ((mouse.length, NOSE_WIDTH / 2), (mouse.shoulder, mouse.haunch))
        return max(
            ahead + (aside * cos(wedge) + CLEARANCE) / sin(wedge) for ahead, aside in corners
        )
