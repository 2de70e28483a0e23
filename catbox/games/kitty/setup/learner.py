"""Learning one input: its pin from what changes, its polarity from which way, and its bounce."""

from collections.abc import Callable, Collection
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple

from catbox.core.errors import Refusal
from catbox.core.language import N_
from catbox.core.time import MS, SECOND, from_ms, to_ms
from catbox.devices.pins.header import pin_name
from catbox.devices.pins.settings import Input, Pull
from catbox.games.kitty.setup.probe import GLANCE, Change, Probe

REST = 400 * MS
PATIENCE = 20 * SECOND
TOGETHER = 5 * MS  # no mouse leaves two sensors so nearly at once
SAFETY = 1.5  # `settle` is this much longer than the longest gap in a bounce
FUMBLE = 3  # a gap of this many usual `settle`s is a hand's doing, not a contact's

_TOGETHER = N_("{pins} changed together. Move one thing at a time, and look for wires that touch.")
_STIRRED = N_(
    "{pins} stirred but did not stay. Look for a loose wire, or a sensor that barely reaches."
)
_TAKEN = N_(
    "Only {pins} changed, which belongs to something else. "
    "Use the right place on the mat, and give each sensor a pin of its own."
)
_NONE = N_("No pin changed. Check its wires, and turn its dial or move it closer.")
_STUCK = N_(
    "{pins} changed at first, but then did not follow. "
    "Look for a loose wire, or a sensor that sticks."
)


class PinTrouble(Refusal):
    """The pins did not do what was asked."""


class Learnt(NamedTuple):
    pin: int
    active: Literal["low", "high"]
    pull: Pull
    settle_ms: int


class Learner:
    """Finds a part's pin by watching while `ask(name, on)` has it put down or taken away."""

    def __init__(
        self, probe: Probe, pulls: dict[int, Pull], ask: Callable[[str, bool], None]
    ) -> None:
        self._probe, self._ask = probe, ask
        # A switch shows only against a pull away from its other wire, so try each both ways.
        opposite: dict[int, Pull] = {pin: "down" if pulls[pin] == "up" else "up" for pin in pulls}
        self._ways = (pulls, opposite)
        self._empty: list[dict[int, bool]] = []
        self._noisy: set[int] = set()
        self.also_moved: set[int] = set()  # while the last thing that was learnt was down

    def survey(self) -> None:
        """Note what every pin reads with nothing on the mat."""
        self._empty = []
        for pulls in self._ways:
            self._probe.watch(pulls)
            self._empty.append(dict(self._probe.high))
        self._noisy = {change.pin for change in self._probe.listen(REST)}

    def learn(
        self, name: str, expected: Collection[int], taken: Collection[int], most: int = 1
    ) -> list[Learnt]:
        """Up to `most` sensors, in the order in which the thing leaves them.

        The `expected` pins settle a tie. Those in `taken` belong to something else.
        """
        self._probe.watch(self._ways[0])
        self._ask(name, True)
        rested, down = self._find(taken)
        rested = _at_most(most, rested, expected)
        self.also_moved = self._moved() - rested
        self._ask(name, False)
        restless = {change.pin for change in down if change.at > self._probe.clock.now() - REST}
        others = self._probe.high.keys() - {*taken, *self._noisy, *restless, *self.also_moved}
        up = self._await_clear(rested | others if most > 1 else rested)
        left = {change.pin: change.at for change in up}
        passed = left.keys() - rested  # a mouse crosses its outer sensor on its way out
        pins = sorted(
            _at_most(most, set(left), rested | (passed & {*expected})), key=left.__getitem__
        )
        if any(left[second] - left[first] < TOGETHER for first, second in pairwise(pins)):
            raise PinTrouble(_TOGETHER, pins=_listed(pins))
        return [self._learnt(name, pin, [*down, *up]) for pin in pins]

    def _learnt(self, name: str, pin: int, changes: list[Change]) -> Learnt:
        usual = Input().timing(name).settle_ms
        times = [change.at for change in changes if change.pin == pin]
        gaps = (b - a for a, b in pairwise(times) if b - a < from_ms(FUMBLE * usual))
        settle_ms = ceil(max(usual, SAFETY * to_ms(max(gaps, default=0))))
        active: Literal["low", "high"] = "low" if self._probe.high[pin] else "high"
        return Learnt(pin, active, self._probe.pulls[pin], settle_ms)

    def _moved(self) -> set[int]:
        empty = self._empty[self._ways.index(self._probe.pulls)]
        return {pin for pin, high in self._probe.high.items() if high != empty[pin]} - self._noisy

    def _find(self, taken: Collection[int]) -> tuple[set[int], list[Change]]:
        """The pins that have come to rest at a new level, and all that changed meanwhile."""
        changes: list[Change] = []
        for _ in range(PATIENCE // REST):
            before, lately = self._moved(), self._probe.listen(REST)
            changes += lately
            moved = self._moved().difference(taken)
            if rested := (moved & before) - {change.pin for change in lately}:
                return rested, changes
            if not moved:
                self._try_both_pulls(taken)
        if stirred := {change.pin for change in changes}.difference(taken):
            raise PinTrouble(_STIRRED, pins=_listed(stirred))
        raise (
            PinTrouble(_TAKEN, pins=_listed(self._moved())) if self._moved() else PinTrouble(_NONE)
        )

    def _try_both_pulls(self, taken: Collection[int]) -> None:
        """Stay with the first pulls, unless only the opposite ones show a change."""
        usual, opposite = self._ways
        self._probe.watch(opposite)
        shows = self._moved().difference(taken)
        self._probe.watch(usual)
        if shows - self._moved():
            self._probe.watch(opposite)

    def _await_clear(self, pins: set[int]) -> list[Change]:
        """What these pins do, until they all rest as they did on the empty mat."""
        changes: list[Change] = []
        for _ in range(PATIENCE // GLANCE):
            changes += [change for change in self._probe.glance() if change.pin in pins]
            quiet = changes and self._probe.clock.now() > max(changes).at + REST
            if quiet and not self._moved() & pins:
                return changes
        raise PinTrouble(_STUCK, pins=_listed(self._moved() & pins or {max(changes).pin}))


def _at_most(most: int, pins: set[int], preferred: Collection[int]) -> set[int]:
    if len(pins) <= most:
        return pins
    if not 0 < len(kept := pins.intersection(preferred)) <= most:
        raise PinTrouble(_TOGETHER, pins=_listed(pins))
    return kept


def _listed(pins: Collection[int]) -> str:
    return ", ".join(map(pin_name, sorted(pins)))
