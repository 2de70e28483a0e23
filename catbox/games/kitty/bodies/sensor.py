"""One simulated sensor under its slot: where it lets go of a mouse, and the edges that it gives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import sqrt
from random import Random

from catbox.core.inputs import Edge
from catbox.core.time import from_ms
from catbox.games.kitty.bodies import assumed
from catbox.games.kitty.bodies.layout import MAGNET_REACH, Layout


@dataclass(frozen=True)
class FittedSensor:
    layout: Layout
    place: float  # how far out it really is
    reach: float
    hysteresis: float
    lag_ms: float

    @classmethod
    def typical(cls, layout: Layout) -> "FittedSensor":
        """The part that the mat is drawn for, right on its mark."""
        part = assumed.PARTS[layout.kind]
        reach = MAGNET_REACH.get(layout.kind, 0)
        return cls(layout, layout.sensor, reach, sum(part.hysteresis) / 2, sum(part.lag_ms) / 2)

    @classmethod
    def bought(cls, layout: Layout, random: Random) -> "FittedSensor":
        """Any part of its kind, fixed near its mark."""
        part = assumed.PARTS[layout.kind]
        return cls(
            layout,
            place=layout.sensor + random.uniform(*assumed.FITTING),
            reach=random.uniform(*part.reach),
            hysteresis=random.uniform(*part.hysteresis),
            lag_ms=random.uniform(*part.lag_ms),
        )

    @property
    def part(self) -> assumed.Part:
        return assumed.PARTS[self.layout.kind]

    def moved(self, outwards: float) -> "FittedSensor":
        return replace(self, place=self.place + outwards)

    def lets_go(self, random: Random, aside: float = 0, askew: float = 0) -> float:
        """Where the rump is on the slot's scale when this pull frees the sensor."""
        reach = self.reach + random.uniform(-1, 1) * self.part.wander
        if self.layout.magnetic:
            reach = sqrt(max(0, reach**2 - aside**2))
        else:
            reach += aside * askew
        return self.place + reach + self.layout.trigger - self.layout.rump

    def edges(self, name: str, at: int, on: bool, random: Random) -> Iterator[Edge]:
        """What the pin does when the sensor is covered or freed at this moment."""
        at += from_ms(self.lag_ms)
        yield Edge(at, name, on)
        if self.part.bounce_ms:
            bounce = from_ms(random.uniform(*self.part.bounce_ms))
            yield Edge(at + bounce // 2, name, not on)
            yield Edge(at + bounce, name, on)
