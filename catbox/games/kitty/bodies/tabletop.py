"""One throw with bodies: hands pull mice and drop a bowl, and the sensors say what they can.

The truth comes from where the bodies are, and owes nothing to the sensors or the referee.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import cos, radians, sin, sqrt, tau
from operator import attrgetter
from random import Random
from typing import NamedTuple

from catbox.core.inputs import BOWL, CAT, Edge
from catbox.core.time import NEVER, from_ms
from catbox.games.kitty.bodies import assumed
from catbox.games.kitty.bodies.allowance import travel_ms
from catbox.games.kitty.bodies.layout import Layout
from catbox.games.kitty.bodies.sensor import FittedSensor

Change = tuple[int, bool]  # when, and whether the sensor is then covered


class Outcome(NamedTuple):
    edges: list[Edge]  # in order of time
    landing: int | None
    # When each rump crossed the bowl's rim, or would have if the bowl had not stopped it.
    # It is NEVER for a mouse that lay still, and -NEVER for one that lay across the rim.
    crossings: dict[str, int]
    captured: frozenset[str]  # wholly inside the bowl when it landed
    pinned: frozenset[str]  # under its rim, which is an escape


class _Bowl(NamedTuple):
    landing: int = NEVER
    lifted: int = NEVER
    shade: int = 0  # how long before the landing its shadow falls
    contacts: tuple[int, ...] = ()  # touching and leaving the pads by turns
    off_centre: float = 0
    bearing: float = 0


@dataclass
class Tabletop:
    layout: Layout
    sensors: dict[str, FittedSensor]

    @classmethod
    def typical(cls, layout: Layout) -> "Tabletop":
        """A mat that needs no setting up."""
        return cls(layout, dict.fromkeys(layout.slots, FittedSensor.typical(layout)))

    @classmethod
    def home_made(cls, layout: Layout, random: Random) -> "Tabletop":
        """A mat as a parent first builds it."""
        return cls(layout, {seat: FittedSensor.bought(layout, random) for seat in layout.slots})

    def throw(
        self,
        starts: Mapping[str, int | None],
        random: Random,
        *,
        off_centre: float = 0,
        hold: int | None = None,
        fidgets: Mapping[str, int] | None = None,
    ) -> Outcome:
        """`starts` is when the hand at each seat starts to move, or None if it never does.

        The mice begin on their slots and the bowl in the air, and nothing is put back. The bowl
        lands `off_centre` mm from the middle, and stays down unless it is lifted after `hold`.
        `fidgets` is when a mouse is nudged, well before it is pulled.
        """
        bowl = _drop(starts.get(CAT), off_centre, hold, random)
        edges: list[Edge] = []
        crossings, pinned = {}, set()
        for seat, start in starts.items():
            if seat == CAT:
                continue
            sensor = self.sensors[seat]
            mouse = _Mouse(sensor, self.layout.slots[seat], start, bowl, random)
            crossings[seat] = mouse.reaches(mouse.rim) if mouse.home < mouse.rim else -NEVER
            if crossings[seat] <= bowl.landing < mouse.reaches(mouse.clear):
                pinned.add(seat)
            changes = [*mouse.fidget(fidgets[seat], random)] if fidgets and seat in fidgets else []
            changes += mouse.flight()
            for at, on in changes:
                edges += sensor.edges(seat, at, on, random)
        tilt = from_ms(random.uniform(*assumed.TILT_MS)) if pinned else 0
        edges += (Edge(at + tilt, BOWL, turn % 2 == 0) for turn, at in enumerate(bowl.contacts))
        return Outcome(
            sorted(edges, key=attrgetter("at")),
            bowl.landing if bowl.contacts else None,
            crossings,
            captured=frozenset(seat for seat, at in crossings.items() if at > bowl.landing),
            pinned=frozenset(pinned),
        )


def _drop(start: int | None, off_centre: float, hold: int | None, random: Random) -> _Bowl:
    if start is None:
        return _Bowl()
    fall_ms = random.uniform(*assumed.DROP_MS)
    contacts = [start + from_ms(fall_ms)]
    if random.random() < assumed.REBOUNDS:
        for span in (assumed.FIRST_CONTACT_MS, assumed.REBOUND_MS):
            contacts.append(contacts[-1] + from_ms(random.uniform(*span)))
    lifted = NEVER
    if hold is not None:
        contacts.append(lifted := contacts[-1] + hold)
    shade = from_ms(fall_ms * (1 - sqrt(1 - random.uniform(*assumed.SHADOW) / assumed.DROP)))
    return _Bowl(contacts[0], lifted, shade, tuple(contacts), off_centre, random.uniform(0, tau))


class _Mouse:
    """One mouse in one throw. Every place is that of its rump, on the slot's scale."""

    def __init__(
        self, sensor: FittedSensor, bearing: float, start: int | None, bowl: _Bowl, random: Random
    ) -> None:
        layout, body = sensor.layout, sensor.layout.mouse
        self._sensor, self._start, self._bowl = sensor, start, bowl
        self._pull = random.uniform(*assumed.PULL)
        aside = random.uniform(*assumed.OUT_OF_PLACE)
        self._lets_go = sensor.lets_go(random, aside, random.uniform(*assumed.ASKEW))
        # The box waits for a mouse that it cannot feel, so its player pushes it in.
        self.home = min(random.uniform(*assumed.OUT_OF_PLACE), self._lets_go - sensor.hysteresis)

        turn = bowl.bearing - radians(bearing)
        across = aside - bowl.off_centre * sin(turn)
        middle = bowl.off_centre * cos(turn) - layout.rump
        # Where the round rump first touches the rim from inside, and where the nose is clear of it.
        self.rim = middle + sqrt((layout.rim - body.haunch) ** 2 - across**2) + body.haunch
        self.clear = self.rim + body.length

    def reaches(self, place: float) -> int:
        """When it would get there, with no bowl in the way."""
        if self._start is None:
            return NEVER
        return self._start + from_ms(travel_ms(place - self.home, self._pull))

    def fidget(self, at: int, random: Random) -> Iterator[Change]:
        """Out and back at a steady speed."""
        tug, half = random.uniform(*assumed.FIDGET), random.uniform(*assumed.FIDGET_MS) / 2
        slack = self._lets_go - self.home
        if tug > slack:
            yield at + from_ms(half * slack / tug), False
            yield at + from_ms(half * (2 - (slack - self._sensor.hysteresis) / tug)), True

    def flight(self) -> Iterator[Change]:
        bowl, freed = self._bowl, self._freed()
        if self._sensor.part.shadow and bowl.contacts:
            dark = bowl.landing - bowl.shade
            if freed < dark:
                yield freed, False
                yield dark, True
            freed = max(freed, bowl.lifted + bowl.shade)
        if freed < NEVER:
            yield freed, False

    def _freed(self) -> int:
        """A trapped mouse gets as far as the rim, and a pinned one stops dead."""
        bowl, freed = self._bowl, self.reaches(self._lets_go)
        trapped = self.home < self.rim and self.reaches(self.rim) > bowl.landing
        if freed <= bowl.landing or (trapped and self._lets_go <= self.rim):
            return freed
        return max(freed, bowl.lifted + from_ms(travel_ms(self._lets_go - self.rim, self._pull)))
