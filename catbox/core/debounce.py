"""From edges to moves: edges less than `settle` apart are one burst, a move or nothing."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from catbox.core.inputs import Edge, Lost, Stuck
from catbox.core.time import NEVER, SECOND, from_ms

FaultKind = Literal["chatter", "lost", "stuck"]


class Sensor(Struct, frozen=True, omit_defaults=True):
    settle_ms: float
    lag_ms: float = 0
    shadow: bool = False  # the bowl's shadow reads as a mouse


class Move(Struct, frozen=True, gc=False, array_like=True):
    """A burst of edges that ended at a new level, dated by its first edge less the lag."""

    at: int
    input: str
    on: bool


class Fault(Struct, frozen=True, gc=False, array_like=True):
    """From here the sensor cannot be trusted."""

    at: int
    input: str
    kind: FaultKind


class Mended(Struct, frozen=True, gc=False):
    """A faulty sensor has come to rest. How it got to this level is unknown, so is not judged."""

    at: int
    input: str
    on: bool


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
        self.first = self.last = 0
        self.settles = NEVER  # when the open burst ends, unless another edge comes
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
        self._bursting: dict[str, _Input] = {}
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
        horizon = upto - self._longest_lag
        for each in list(self._bursting.values()):
            if each.settles <= upto:
                self._end_burst(each)
            else:
                horizon = min(horizon, each.dated)
        self.horizon = horizon
        sensed, self._sensed = self._sensed, []
        return sensed

    def needs(self, horizon: int | None = None) -> int | None:
        """The next `upto` at which something settles, or the horizon may reach the one given."""
        times = [each.settles for each in self._bursting.values()]
        if self._waiting:
            times.append(min(map(by_time, self._waiting)) + 1)
        if horizon is not None and all(each.dated >= horizon for each in self._bursting.values()):
            times.append(horizon + self._longest_lag)
        return min(times, default=None)

    def reading(self, name: str) -> Reading:
        each = self._inputs[name]
        moving = name in self._bursting and each.changing and not each.fault
        return Reading(each.rested, each.rested != moving, each.fault)

    def rest(self, name: str, on: bool) -> None:
        """Take up an input whose edges went elsewhere for a while."""
        each = self._inputs[name]
        each.rested, each.raw, each.fault, each.settles = on, on, None, NEVER
        self._bursting.pop(name, None)

    def _take(self, upto: int) -> None:
        waiting = self._waiting
        waiting.sort(key=by_time)
        ready = bisect_left(waiting, upto, key=by_time)
        self._waiting = waiting[ready:]
        for event in waiting[:ready]:
            at, each = event.at, self._inputs[event.input]
            if at >= each.settles:
                self._end_burst(each)
            if not isinstance(event, Edge):
                self._distrust(each, event)
                continue
            if each.settles == NEVER:
                self._bursting[each.name] = each
                each.first, each.changing, each.turns = at, event.on != each.rested, []
            elif at - each.first >= CHATTER and not each.fault:
                self._sensed.append(Fault(each.dated, each.name, "chatter"))
                each.fault = "chatter"
            if event.on != each.raw and not each.fault:
                each.turns.append(at - each.lag)
            each.last, each.settles, each.raw = at, at + each.settle, event.on

    def _distrust(self, each: _Input, event: Lost | Stuck) -> None:
        since = each.dated if self._bursting.pop(each.name, None) else event.at - each.lag
        each.settles = NEVER
        if not each.fault:
            each.fault = "lost" if isinstance(event, Lost) else "stuck"
            self._sensed.append(Fault(since, each.name, each.fault))

    def _end_burst(self, each: _Input) -> None:
        del self._bursting[each.name]
        if each.fault:
            self._sensed.append(Mended(each.dated, each.name, each.raw))
        elif each.raw != each.rested:
            self._sensed.append(Move(each.dated, each.name, each.raw))
        elif each.turns:
            spells = tuple(zip(each.turns[::2], each.turns[1::2], strict=True))
            settled = each.settles - each.lag
            self.blips.append(Blip(each.dated, each.name, not each.raw, spells, settled))
        each.rested, each.fault, each.settles = each.raw, None, NEVER
