"""The referee against the printed rule, on simulated mats whose mice and bowl have bodies.

Each mat is built from random parts, set up by `catbox setup`'s own measuring on simulated pins,
and then played on. The referee sees only the edges.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import log
from pathlib import Path
from random import Random
from statistics import fmean

from msgspec.structs import replace

from bench.figures import Figure
from catbox.app.setup.fairness import Fairness
from catbox.app.setup.simulated_mat import SimulatedMat
from catbox.app.setup.simulated_parent import SimulatedParent
from catbox.core.inputs import BOWL, CAT, COLOURS, Edge
from catbox.core.time import MS, NEVER, SECOND, from_ms, to_ms
from catbox.devices.pins.settings import Input, SensorKind
from catbox.games.kitty.bodies.assumed import PARTS
from catbox.games.kitty.bodies.layout import Layout
from catbox.games.kitty.bodies.tabletop import Outcome, Tabletop
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import Verdict
from catbox.settings.model import Settings

MATS, THROWS = 10, 200  # five mice race in a throw, so 10,000 races
AGREEMENT, WIDEST_WRONG_MS, FAVOUR_MS = 0.99, 10, 3
OFF_CENTRE = (5, 10)  # mm

# Young adults answering one tone of two (OpenNeuro ds003690). Equal players make the most close
# finishes, which is the hardest case.
MEDIAN_REACTION_MS, SPREAD = 390, 0.24
QUICK_SLAMS, QUICK_SLAM_MS = 0.1, (20, 70)  # assumed, as is
FIDGETS = 0.2
ROLL, FIDGET, ONE = 1 * SECOND, 2 * SECOND, 4 * SECOND
RULES = Rules(wobble_ms=150)  # as in live play


@dataclass
class Tally:
    races: int = 0
    wrong: list[float] = field(default_factory=list)  # each one's true margin, in ms
    # By mat and seat: how much earlier than the truth each escape was dated.
    gains: dict[tuple[int, str], list[float]] = field(default_factory=lambda: defaultdict(list))

    def add(self, mat: int, seat: str, truth: Outcome, verdicts: list[Verdict]) -> None:
        assert truth.landing is not None
        self.races += 1
        crossed = truth.crossings[seat]
        right = "captured" if seat in truth.captured else "escaped"
        if [verdict.ruling for verdict in verdicts] != [right]:
            self.wrong.append(
                float("inf") if crossed == -NEVER else abs(truth.landing - crossed) / MS
            )
        elif right == "escaped" and crossed != -NEVER:
            self.gains[mat, seat].append(to_ms(crossed - verdicts[0].at))

    @property
    def agreement(self) -> float:
        return 1 - len(self.wrong) / self.races

    @property
    def widest_wrong(self) -> float:
        return max(self.wrong, default=0)

    @property
    def favour(self) -> float:
        """The most that any seat of any mat gains or loses on average, against the Cat."""
        return max(abs(fmean(gains)) for gains in self.gains.values())

    @property
    def spread(self) -> float:
        """The most that a seat gains on another of its mat."""
        by_mat = defaultdict(list)
        for (mat, _), gains in self.gains.items():
            by_mat[mat].append(fmean(gains))
        return max(max(seats) - min(seats) for seats in by_mat.values())

    def __str__(self) -> str:
        widest = f"up to {self.widest_wrong:.1f} ms"
        if still := self.wrong.count(float("inf")):
            widest = f"{still} of them under the rim at rest"
        return f"{self.agreement:.2%} agree; {len(self.wrong)} wrong, {widest}"


def set_up(top: Tabletop, inputs: Mapping[str, Input], random: Random) -> dict[str, Input]:
    """Moves the mat's sensors as `catbox setup` says, and gives the settings that it would save."""
    pins = SimulatedMat.wired_as(Settings(inputs=dict(inputs)))
    parent = SimulatedParent(pins, top.sensors, random)
    fairness = Fairness(inputs, pins.probe, parent)
    for seat in inputs:
        fairness.slide(seat)
    if fairness.photoresistors:
        parent.cover_die()
        fairness.time_lags(parent.flash)
    return {seat: replace(inputs[seat], **found) for seat, found in fairness.inputs().items()}


def judged(setup: Setup, die: str, edges: list[Edge]) -> tuple[Verdict, ...]:
    timeline = Timeline(setup, COLOURS)
    timeline.add([*(Edge(0, seat, True) for seat in COLOURS), Edge(0, BOWL, False)])
    timeline.add([Roll(ROLL, die), Call(ONE, 1), *edges])
    timeline.stop(None)
    return timeline.card.throws[0].verdicts


def play(
    kind: SensorKind,
    *,
    measured: bool = True,
    off_centre: float = 0,
    mats: int = MATS,
    throws: int = THROWS,
    seed: int = 0,
) -> Tally:
    tally = Tally()
    for mat in range(mats):
        random = Random(f"{seed}/{kind}/{mat}")
        top = Tabletop.home_made(Layout(kind=kind), random)
        inputs = dict.fromkeys(COLOURS, Input(sensor=kind))
        if measured:
            inputs = set_up(top, inputs, random)
        setup = Settings(game=RULES, inputs=inputs).kitty
        for _ in range(throws):
            die = random.choice(COLOURS)
            racing = [seat for seat in COLOURS if seat != die]
            starts = {
                seat: ONE + from_ms(random.lognormvariate(log(MEDIAN_REACTION_MS), SPREAD))
                for seat in (CAT, *racing)
            }
            quick = random.random() < QUICK_SLAMS
            truth = top.throw(
                {die: None} | starts,
                random,
                off_centre=off_centre,
                hold=from_ms(random.uniform(*QUICK_SLAM_MS)) if quick else SECOND,
                fidgets={seat: FIDGET for seat in COLOURS if random.random() < FIDGETS},
            )
            verdicts = judged(setup, die, truth.edges)
            for seat in racing:
                tally.add(mat, seat, truth, [each for each in verdicts if each.seat == seat])
    return tally


def measure(scratch: Path) -> Iterator[Figure]:
    for kind in PARTS:
        tally = play(kind)
        yield Figure(
            f"{kind}: {tally.races:,} races after set-up",
            str(tally),
            f"{AGREEMENT:.0%}, and none over {WIDEST_WRONG_MS} ms",
            tally.agreement >= AGREEMENT and tally.widest_wrong <= WIDEST_WRONG_MS,
        )
        yield Figure(
            "  the most that a seat is favoured",
            f"{tally.favour:.1f} ms against the Cat, {tally.spread:.1f} ms against another seat",
            f"at most {FAVOUR_MS} ms",
            max(tally.favour, tally.spread) <= FAVOUR_MS,
        )
        rough = play(kind, measured=False)
        yield Figure("  before set-up", f"{rough}; seats differ by {rough.spread:.1f} ms")
        for mm in OFF_CENTRE:
            yield Figure(f"  with the bowl {mm} mm off centre", str(play(kind, off_centre=mm)))
