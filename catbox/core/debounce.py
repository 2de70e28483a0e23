"""From edges to moves: edges less than `settle` apart are one burst, a move or nothing."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple, final

from msgspec import Struct

from catbox.core.inputs import Edge, Lost, Stuck
from catbox.core.time import NEVER, SECOND, from_ms

FaultKind = Literal["chatter", "lost", "stuck"]


class Sensor(Struct, frozen=True, omit_defaults=True):
    settle_ms: float
    lag_ms: float = 0
    shadow: bool = False  # the bowl's shadow reads as a mouse


# Final, so that hot loops may ask `type(event) is Move`: a failing isinstance is slow on a Struct.
@final
class Move(Struct, frozen=True, gc=False, array_like=True):
    """A burst of edges that ended at a new level, dated by its first edge less the lag."""

    at: int
    input: str
    on: bool


@final
class Fault(Struct, frozen=True, gc=False, array_like=True):
    """From here the sensor cannot be trusted."""

    at: int
    input: str
    kind: FaultKind


@final
class Mended(Struct, frozen=True, gc=False):
    """A faulty sensor has come to rest. How it got to this level is unknown, so is not judged."""

    at: int
    input: str
    on: bool


@final
class Blip(Struct, frozen=True, gc=False):
    """A burst that ended where it began. As a rule that is nothing."""

    at: int
    input: str
    on: bool  # the level that it went to
    spells: tuple[tuple[int, int], ...]  # from when to when it was there
    settled: int

    def length_from(self, start: int) -> int:
        return sum(max(0, end - max(begin, start)) for begin, end in self.spells)


Sensed = Move | Fault | Mended


class Reading(NamedTuple):
    """How an input stands now."""

    on: bool  # where it last came to rest
    showing: bool  # the level to draw: a burst is taken for a move as soon as it begins
    fault: FaultKind | None


CHATTER = SECOND  # no hand keeps a sensor rattling for this long

by_time = attrgetter("at")


class _Input:
    def __init__(self, name: str, sensor: Sensor) -> None:
        self.name = name
        self.settle = from_ms(sensor.settle_ms)
        self.lag = from_ms(sensor.lag_ms)
        self.rested = self.raw = False  # the level before this burst, and now
        self.bursts = False  # a burst is open
        self.first = self.last = 0
        self.settles = 0  # when it ends, unless another edge comes
        self.turns: list[int] = []  # when the level changed in this burst
        self.changing = False  # the burst's first edge led away from the rested level
        self.fault: FaultKind | None = None

    @property
    def dated(self) -> int:
        """The date that the open burst will bear."""
        return (self.last if self.fault else self.first) - self.lag


class Debouncer:
    """Takes edges in any order, and gives up moves once no later edge can change them."""

    def __init__(self, sensors: Mapping[str, Sensor]) -> None:
        self._inputs = {name: _Input(name, sensor) for name, sensor in sensors.items()}
        self._bursting: list[_Input] = []  # as of the last `advance`
        self._waiting: list[Edge | Lost | Stuck] = []
        self._sensed: list[Sensed] = []
        self.blips: list[Blip] = []  # of the last `advance`
        self._longest_lag = max(0, *(each.lag for each in self._inputs.values()))
        self.horizon = -NEVER  # every move before this has been given up

    def add(self, events: Iterable[Edge | Lost | Stuck]) -> None:
        self._waiting.extend(events)

    def advance(self, upto: int) -> list[Sensed]:
        """All edges before `upto` have been added. The result is in order for each input."""
        self.blips = []
        if self._waiting:
            self._take(upto)
        horizon, self._bursting = upto - self._longest_lag, []
        for each in self._inputs.values():
            if each.bursts and each.settles <= upto:
                self._end_burst(each)
            elif each.bursts:
                self._bursting.append(each)
                horizon = min(horizon, each.dated)
        self.horizon = horizon
        sensed, self._sensed = self._sensed, []
        return sensed

    def needs(self, horizon: int | None = None) -> int | None:
        """The next `upto` at which something settles, or the horizon may reach the one given."""
        times = [each.settles for each in self._bursting]
        if self._waiting:
            times.append(min(map(by_time, self._waiting)) + 1)
        if horizon is not None and all(each.dated >= horizon for each in self._bursting):
            times.append(horizon + self._longest_lag)
        return min(times, default=None)

    def reading(self, name: str) -> Reading:
        each = self._inputs[name]
        moving = each.bursts and each.changing and not each.fault
        return Reading(each.rested, each.rested != moving, each.fault)

    def rest(self, name: str, on: bool) -> None:
        """Take up an input whose edges went elsewhere for a while."""
        each = self._inputs[name]
        each.rested, each.raw, each.fault, each.bursts = on, on, None, False
        self._bursting = [other for other in self._bursting if other.bursts]

    def _take(self, upto: int) -> None:
        waiting = self._waiting
        waiting.sort(key=by_time)
        ready = bisect_left(waiting, upto, key=by_time)
        self._waiting = waiting[ready:]
        inputs = self._inputs
        for event in waiting[:ready]:
            at, each = event.at, inputs[event.input]
            if each.bursts and at >= each.settles:
                self._end_burst(each)
            if not isinstance(event, Edge):
                self._distrust(each, event)
                continue
            on = event.on
            if not each.bursts:
                each.bursts = True
                each.first = at
                each.changing = on != each.rested
                each.turns = [] if on == each.raw else [at]
            elif each.fault:
                pass
            elif at - each.first >= CHATTER:
                self._sensed.append(Fault(each.dated, each.name, "chatter"))
                each.fault = "chatter"
            elif on != each.raw:
                each.turns.append(at)
            each.last = at
            each.settles = at + each.settle
            each.raw = on

    def _distrust(self, each: _Input, event: Lost | Stuck) -> None:
        since = each.dated if each.bursts else event.at - each.lag
        each.bursts = False
        if not each.fault:
            each.fault = "lost" if isinstance(event, Lost) else "stuck"
            self._sensed.append(Fault(since, each.name, each.fault))

    def _end_burst(self, each: _Input) -> None:
        if each.fault:
            self._sensed.append(Mended(each.dated, each.name, each.raw))
            each.fault = None
        elif each.raw != each.rested:
            self._sensed.append(Move(each.first - each.lag, each.name, each.raw))
        elif each.turns:
            turns = [at - each.lag for at in each.turns]
            spells = tuple(zip(turns[::2], turns[1::2], strict=True))
            settled = each.settles - each.lag
            self.blips.append(Blip(each.dated, each.name, not each.raw, spells, settled))
        each.rested, each.bursts = each.raw, False
