"""A simulated mat, with a hand that does as it is asked, on the virtual clock."""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from catbox.core.inputs import BOWL, OUTER, Drained
from catbox.core.interfaces import Source
from catbox.core.time import MS, SECOND, from_ms
from catbox.devices.pins.settings import Wire
from catbox.devices.pins.simulated import SimPins
from catbox.games.kitty.setup.probe import Probe
from catbox.runtime.clock import VirtualClock
from catbox.settings.model import Settings

SLIDE = 200 * MS  # from one of a mouse's sensors to the other


class Contact(NamedTuple):
    """Whether it drives its pin high when on and when off. None leaves the pin to its pull."""

    pin: int
    on: bool | None = False
    off: bool | None = None
    bounce_ms: tuple[float, ...] = (0.3, 0.8)  # an even number of edges after the first


class SimulatedMat(Source):
    def __init__(self, contacts: Mapping[str, Contact]) -> None:
        self.contacts = contacts
        self.reach = SECOND  # how long the hand takes
        self.clock = VirtualClock()
        self.probe = Probe(self._wire_up, self.clock)
        self._on: dict[str, bool] = {}
        self._plans: list[tuple[int, str, bool]] = []
        self._wire_up({})

    @classmethod
    def wired_as(cls, settings: Settings) -> "SimulatedMat":
        return cls(
            {
                name: Contact(wire.pin, not wire.active_low, wire.active_low, _bounce_of(name))
                for name, wire in settings.wires().items()
            }
        )

    def move(self, name: str, on: bool) -> None:
        """A mouse that is slid out crosses its outer sensor."""
        at = self.clock.now() + self.reach
        self.move_at(name, on, at)
        if name in OUTER and not on:
            self.move_at(OUTER[name], True, at - min(self.reach, SLIDE))
            self.move_at(OUTER[name], False, at + SLIDE)

    def move_at(self, name: str, on: bool, at: int) -> None:
        if name in self.contacts:
            for count, after in enumerate((0, *self.contacts[name].bounce_ms)):
                heappush(self._plans, (at + from_ms(after), name, on == (count % 2 == 0)))

    def drain(self, now: int) -> Drained:
        while self._plans and self._plans[0][0] <= now:
            at, name, self._on[name] = heappop(self._plans)
            self._drive(at)
        return self._pins.drain(now)

    def _wire_up(self, wires: dict[str, Wire]) -> Source:
        self._pins = SimPins(wires, self.clock.now)
        self._drive(self.clock.now())
        return self

    def _drive(self, at: int) -> None:
        driven = {
            contact.pin: level
            for name, contact in self.contacts.items()
            if (level := contact.on if self._on.get(name) else contact.off) is not None
        }
        for name, wire in self._pins.wires.items():
            self._pins.drive(name, driven.get(wire.pin, wire.pull == "up"), at)


def _bounce_of(name: str) -> tuple[float, ...]:
    return (3, 34, 36, 49) if name == BOWL else (0.3, 0.8)
