"""The referee against the printed rule, with mice and a bowl that have bodies.

The truth is who lies wholly under the bowl. The referee sees only the sensors' edges.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, inf
from pathlib import Path
from random import Random

import msgspec

from bench.bodies import sensing
from bench.bodies.hands import Motion, throws
from bench.figures import Figure
from catbox.core.inputs import Edge
from catbox.core.time import SECOND, to_ms
from catbox.devices.pins.settings import Input
from catbox.games.kitty.mat import Layout, Mouse, Sensor, Strip
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import Throw

RACES = 5000
SEED = "report"  # the mat and the rulings were chosen on "design"
RIGHT = {0: 0.998, 10: 0.99, 15: 0.97}  # by the scatter of the Cat's aim, in mm
FELT, ASKS, LONGER_MS = 0.999, 1 / 20, 500
USUAL_SCATTER = 10
ROLL, ONE = 1 * SECOND, 4 * SECOND


class OneSensor(Layout):
    """The usual mat, with its outer sensors left out."""

    @property
    def sensors(self) -> list[Sensor]:
        return super().sensors[: self.mice]


class ThreePads(OneSensor):
    """The mat that catbox used to print: thin mice close to the circle, three pads and no lanes."""

    thickness, foam_height = 8, 3
    run, lane = 10, inf

    @property
    def strips(self) -> list[Strip]:
        return [Strip(bearing, 0, self.rim - 20, self.rim + 20, "AB") for bearing in (30, 150, 270)]


# Mats in one group differ only in their sensors, so they are judged on the same throws.
SAME_BODIES = {
    "one sensor a mouse": OneSensor(),
    "photoresistors": Layout(kind="light"),
    "lever switches": Layout(kind="switch"),
}
OTHER_BODIES = (
    {"reeds": Layout(kind="reed"), "Hall switches": Layout(kind="hall")},
    {"a shop set: 120 mm bowl, four small mice": Layout(120, Mouse(40, 24), 4)},
    {"a 180 mm bowl": Layout(180)},
    {"a 180 mm mat with three pads and no lanes": ThreePads(180)},
)


@dataclass
class Tally:
    layout: Layout
    throws: int = 0
    races: int = 0
    right: int = 0  # a race that the box asks about is wrong
    felt: int = 0
    asks: int = 0
    longer_ms: float = 0  # the most that the second look has put off a verdict

    def add(self, motion: Motion, dice: Random) -> None:
        """Each throw is on a new mat, built from random parts and not measured."""
        layout = self.layout
        edges = list(sensing.edges(layout, sensing.fit(layout, dice), motion, ONE, dice))
        rules = Rules().for_live_play()
        throw, known = judged(layout, rules, motion.frozen, edges)
        _, sooner = judged(layout, msgspec.structs.replace(rules, look_ms=0), motion.frozen, edges)
        self.throws += 1
        self.felt += throw.landing is not None
        self.asks += any(verdict.unsure for verdict in throw.verdicts)
        self.longer_ms = max(self.longer_ms, to_ms(known - sooner))
        for seat in layout.slots.keys() - {motion.frozen}:
            said = [(each.ruling, each.unsure) for each in throw.verdicts if each.seat == seat]
            self.races += 1
            self.right += said == [("captured" if seat in motion.caught else "escaped", False)]

    @property
    def share(self) -> float:
        return self.right / self.races

    def __str__(self) -> str:
        return (
            f"{self.share:.2%} of {self.races:,} races right; "
            f"{self.felt:,} of {self.throws:,} landings felt; {self.asks} asks"
        )


def judged(layout: Layout, rules: Rules, die: str, edges: list[Edge]) -> tuple[Throw, int]:
    """The throw, and when a live box would have known it."""
    timings = {name: Input(sensor=layout.kind).timing(name) for name in layout.slots}
    timeline = Timeline(Setup(rules, sensors=timings), list(layout.slots))
    timeline.add([Roll(ROLL, die), Call(ONE, 1), *edges])
    now = ONE
    while not timeline.card.throws:
        if (needed := timeline.needs()) is None:
            raise RuntimeError(f"the throw was called off: {timeline.called_off}")
        timeline.advance(now := max(now, needed))
    return timeline.card.throws[0], now


def play(
    layouts: list[Layout], scatter: float, races: int = RACES, seed: str = SEED
) -> list[Tally]:
    """The first layout gives the bodies."""
    tallies, first = [Tally(layout) for layout in layouts], layouts[0]
    dice = Random(f"{seed}/parts")
    for motion in throws(first, scatter, ceil(races / (first.mice - 1)), f"{seed}/{scatter}"):
        for tally in tallies:
            tally.add(motion, dice)
    return tallies


def measure(scratch: Path) -> Iterator[Figure]:
    usual: list[Tally] = []
    others: dict[str, Tally] = {}
    for scatter, least in RIGHT.items():
        also = SAME_BODIES if scatter == USUAL_SCATTER else {}
        tally, *rest = play([Layout(), *also.values()], scatter)
        usual.append(tally)
        others |= dict(zip(also, rest, strict=True))
        measure = f"the usual mat, at a scatter of {scatter} mm"
        yield Figure(measure, str(tally), f"{least:.1%}", tally.share >= least)
    felt = min(tally.felt / tally.throws for tally in usual)
    yield Figure("  landings felt, at the worst", f"{felt:.1%}", f"{FELT:.1%}", felt >= FELT)
    asks = max(tally.asks / tally.throws for tally in usual)
    yield Figure("  throws with an ask, at the worst", f"{asks:.1%}", f"{ASKS:.0%}", asks <= ASKS)
    ms = max(tally.longer_ms for tally in usual)
    yield Figure("  the look puts a verdict off by", f"{ms:.0f} ms", "0.5 s", ms <= LONGER_MS)
    for name, tally in others.items():
        yield Figure(name, str(tally))
    for group in OTHER_BODIES:
        for name, tally in zip(group, play([*group.values()], USUAL_SCATTER), strict=True):
            yield Figure(name, str(tally))
