"""Learning one input: its pin from what changes, its polarity from which way, and its bounce."""

from collections.abc import Callable, Collection
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple

from catbox.app.setup.probe import GLANCE, Change, Probe
from catbox.core.time import MS, SECOND, from_ms, to_ms
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import Input, Pull

ROUNDS = 3
REST = 400 * MS
PATIENCE = 20 * SECOND
SAFETY = 1.5  # `settle` is this much longer than the longest gap in a bounce
FUMBLE = 3  # a gap of this many usual `settle`s is a hand's doing, not a contact's


class Puzzle(Exception):
    """The pins did not do what was asked. The message has the cause and the cure."""


class Learnt(NamedTuple):
    pin: int
    active: Literal["low", "high"]
    pull: Pull
    bounce_ms: float
    settle_ms: int
    also_moved: frozenset[int]


class Learner:
    """`ask(name, on)` has someone put a thing down or lift it."""

    def __init__(
        self, probe: Probe, pulls: dict[int, Pull], ask: Callable[[str, bool], None]
    ) -> None:
        self._probe, self._ask = probe, ask
        # A switch shows only against a pull away from its other wire, so try each both ways.
        opposite: dict[int, Pull] = {pin: "down" if pulls[pin] == "up" else "up" for pin in pulls}
        self._ways = (pulls, opposite)
        self._empty: list[dict[int, bool]] = []

    def survey(self) -> None:
        """Note what every pin reads with nothing on the mat."""
        self._empty = []
        for pulls in self._ways:
            self._probe.watch(pulls)
            self._empty.append(dict(self._probe.high))

    def learn(self, name: str, expected: int, taken: Collection[int]) -> Learnt:
        """`expected` settles a tie between pins. Those in `taken` belong to something else."""
        self._probe.watch(self._ways[0])
        self._ask(name, True)
        pin, first = self._find(expected, taken)
        high, also_moved = self._probe.high[pin], self._moved() - {pin}
        moves = [first]
        for on in [False, True] * (ROUNDS - 1) + [False]:
            self._ask(name, on)
            moves.append(self._await(pin, high == on))

        usual = Input().timing(name).settle_ms
        bursts = [burst for move in moves for burst in _bursts(move, from_ms(FUMBLE * usual))]
        gap = max((b - a for burst in bursts for a, b in pairwise(burst)), default=0)
        return Learnt(
            pin,
            "high" if high else "low",
            self._probe.pulls[pin],
            bounce_ms=to_ms(max((burst[-1] - burst[0] for burst in bursts), default=0)),
            settle_ms=ceil(max(usual, SAFETY * to_ms(gap))),
            also_moved=also_moved,
        )

    def _moved(self) -> frozenset[int]:
        empty = self._empty[self._ways.index(self._probe.pulls)]
        return frozenset(pin for pin, high in self._probe.high.items() if high != empty[pin])

    def _find(self, expected: int, taken: Collection[int]) -> tuple[int, list[int]]:
        """The one pin that has come to rest at a new level, and the times of its edges."""
        changes: list[Change] = []
        for _ in range(PATIENCE // REST):
            before, lately = self._moved(), self._probe.listen(REST)
            changes += lately
            moved = self._moved().difference(taken)
            rested = (moved & before) - {change.pin for change in lately}
            if expected in rested or len(rested) == 1:
                pin = expected if expected in rested else min(rested)
                return pin, [change.at for change in changes if change.pin == pin]
            if rested:
                raise Puzzle(
                    f"{_listed(rested)} changed together. Move one thing at a time, "
                    "and look for wires that touch."
                )
            if not moved:
                self._try_both_pulls(taken)
        raise Puzzle(self._why_none(changes, taken))

    def _try_both_pulls(self, taken: Collection[int]) -> None:
        """Stay with the first pulls, unless only the opposite ones show a change."""
        usual, opposite = self._ways
        self._probe.watch(opposite)
        shows = self._moved().difference(taken)
        self._probe.watch(usual)
        if shows - self._moved():
            self._probe.watch(opposite)

    def _why_none(self, changes: list[Change], taken: Collection[int]) -> str:
        if stirred := {change.pin for change in changes}.difference(taken):
            return (
                f"{_listed(stirred)} stirred but did not stay. "
                "Look for a loose wire, or a sensor that is only just in reach."
            )
        if self._moved():
            return (
                f"Only {_listed(self._moved())} changed, which belongs to something else. "
                "Use the right place on the mat, and give each sensor a pin of its own."
            )
        return "No pin changed. Check both its wires, and that the sensor is close enough."

    def _await(self, pin: int, high: bool) -> list[int]:
        """The times of a pin's edges until it rests at this level."""
        times: list[int] = []
        for _ in range(PATIENCE // GLANCE):
            times += [change.at for change in self._probe.glance() if change.pin == pin]
            if (
                times
                and self._probe.high[pin] == high
                and self._probe.clock.now() > times[-1] + REST
            ):
                return times
        raise Puzzle(
            f"{pin_name(pin)} changed at first, but then did not follow. "
            "Look for a loose wire, or a sensor that sticks."
        )


def _bursts(times: list[int], apart: int) -> list[list[int]]:
    bursts: list[list[int]] = []
    for at in times:
        if not bursts or at - bursts[-1][-1] >= apart:
            bursts.append([])
        bursts[-1].append(at)
    return bursts


def _listed(pins: Collection[int]) -> str:
    return " and ".join(map(pin_name, sorted(pins)))
