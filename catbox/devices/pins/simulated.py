"""Simulated pins, for bots, the keyboard and the virtual mat, and hands that plan moves on them."""

import threading
from collections.abc import Callable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count

from catbox.core.inputs import Drained, Edge
from catbox.core.interfaces import Source
from catbox.devices.pins.settings import Wire


class SimPins(Source):
    """Dates an edge as a kernel would: when it happened, not when it is drained."""

    name = "simulated"

    def __init__(self, wires: Mapping[str, Wire], now: Callable[[], int]) -> None:
        self.wires, self._now = wires, now
        self._levels = dict.fromkeys(wires, False)
        self._edges = [Edge(now(), name, False) for name in wires]
        self._moving = threading.Lock()
        self._wake: Callable[[], None] = lambda: None

    def drive(self, name: str, on: bool, at: int | None = None) -> None:
        """Put a mouse on, the bowl down or a button in, or the reverse. Safe from any thread.

        An edge dated before the watermark counts as lost, so whoever dates one in the past must
        either run inline or hold the watermark back with a source of its own.
        """
        with self._moving:
            if name in self.wires and self._levels[name] != on:
                self._levels[name] = on
                self._edges.append(Edge(self._now() if at is None else at, name, on))
                self._wake()

    def is_on(self, name: str) -> bool:
        return self._levels.get(name, False)

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        self._wake = wake
        return ()

    def drain(self, now: int) -> Drained:
        with self._moving:
            edges, self._edges = self._edges, []
        return Drained(edges, now)


class Hands:
    """Moves that are planned ahead, and made on the pins when their time comes."""

    def __init__(self, pins: SimPins) -> None:
        self._pins = pins
        self._plans: list[tuple[int, int, str, bool]] = []
        self._order = count()
        self._ends: dict[str, tuple[int, bool]] = {}  # each input's last planned edge

    def move(self, name: str, on: bool, at: int, bounce: Sequence[int] = ()) -> None:
        """`bounce` gives an even number of further edges, each timed from the first."""
        for index, offset in enumerate((0, *bounce)):
            heappush(self._plans, (at + offset, next(self._order), name, on == (index % 2 == 0)))
        self._ends[name] = (at + (bounce[-1] if bounce else 0), on)

    def will_be_on(self, name: str) -> bool:
        return self._ends[name][1] if self.busy(name) else self._pins.is_on(name)

    def busy(self, name: str) -> bool:
        return any(plan[2] == name for plan in self._plans)

    def free_at(self, name: str, now: int) -> int:
        return max(now, self._ends[name][0]) if name in self._ends else now

    def act(self, now: int) -> int | None:
        """Make every move that is due. Returns when the next is."""
        while self._plans and self._plans[0][0] <= now:
            at, _, name, on = heappop(self._plans)
            self._pins.drive(name, on, at)
        return self._plans[0][0] if self._plans else None
