"""Moves that are planned ahead, and made on the simulated pins when their time comes."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from catbox.devices.pins.simulated import SimPins


class Hands:
    def __init__(self, pins: "SimPins") -> None:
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
