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
        self.rested = False  # the level before the open burst
        self.burst: list[Edge] = []  # its edges, or of a faulty input only the last
        self.fault: FaultKind | None = None

    @property
    def dated(self) -> int:
        """The date that the open burst will bear."""
        return self.burst[0].at - self.lag

    @property
    def settles(self) -> int:
        """When the open burst ends, unless another edge comes."""
        return self.burst[-1].at + self.settle

    def blip(self) -> Blip | None:
        turns, level = [], self.rested
        for edge in self.burst:
            if edge.on != level:  # two edges of one level can follow each other
                turns.append(edge.at - self.lag)
                level = edge.on
        spells = tuple(zip(turns[::2], turns[1::2], strict=True))
        settled = self.settles - self.lag
        return Blip(self.dated, self.name, not level, spells, settled) if spells else None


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
            if not each.burst:
                continue
            if each.burst[-1].at + each.settle <= upto:
                self._end_burst(each)
            else:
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
        moving = bool(each.burst) and each.burst[0].on != each.rested and not each.fault
        return Reading(each.rested, each.rested != moving, each.fault)

    def rest(self, name: str, on: bool) -> None:
        """Take up an input whose edges went elsewhere for a while."""
        each = self._inputs[name]
        each.rested, each.fault, each.burst = on, None, []
        self._bursting = [other for other in self._bursting if other.burst]

    def _take(self, upto: int) -> None:
        waiting = self._waiting
        waiting.sort(key=by_time)
        self._waiting, inputs = [], self._inputs
        if waiting[-1].at >= upto:
            ready = bisect_left(waiting, upto, key=by_time)
            waiting, self._waiting = waiting[:ready], waiting[ready:]
        for event in waiting:
            each = inputs[event.input]
            burst = each.burst
            if burst and event.at - burst[-1].at >= each.settle:
                self._end_burst(each)
            if not isinstance(event, Edge):
                self._distrust(each, event)
            elif not burst or not (each.fault or event.at - burst[0].at >= CHATTER):
                burst.append(event)
            else:
                self._find_fault(each, each.dated, "chatter")
                burst[:] = [event]

    def _distrust(self, each: _Input, event: Lost | Stuck) -> None:
        since = each.dated if each.burst else event.at - each.lag
        self._find_fault(each, since, "lost" if isinstance(event, Lost) else "stuck")
        each.burst.clear()

    def _find_fault(self, each: _Input, since: int, kind: FaultKind) -> None:
        if not each.fault:
            each.fault = kind
            self._sensed.append(Fault(since, each.name, kind))

    def _end_burst(self, each: _Input) -> None:
        burst = each.burst
        on = burst[-1].on
        if each.fault:
            self._sensed.append(Mended(each.dated, each.name, on))
            each.fault = None
        elif on != each.rested:
            self._sensed.append(Move(burst[0].at - each.lag, each.name, on))
        elif blip := each.blip():
            self.blips.append(blip)
        each.rested = on
        burst.clear()
