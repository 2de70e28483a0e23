"""Watches bare pins, knowing nothing of what is on them."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from typing import NamedTuple

from catbox.core.inputs import Edge
from catbox.core.interfaces import Source
from catbox.core.time import MS
from catbox.devices.pins.backends import open_pins
from catbox.devices.pins.settings import Pins, Pull, Wire
from catbox.runtime.clock import Clock, RealClock
from catbox.runtime.locks import lock_pins

GLANCE = 20 * MS  # edges keep their own times, so this blurs nothing


class Change(NamedTuple):
    at: int
    pin: int


class Probe:
    def __init__(self, source_for: Callable[[dict[str, Wire]], Source], clock: Clock) -> None:
        self.clock = clock
        self.pulls: dict[int, Pull] = {}
        self.high: dict[int, bool] = {}
        self.between_glances: Callable[[], None] = lambda: None  # may raise, to end a long wait
        self._source_for = source_for
        self._source: Source | None = None

    def watch(self, pulls: dict[int, Pull]) -> None:
        """Let go of the last pins and take these. Raises Refusal if one cannot be had."""
        self.close()
        source = self._source_for({f"GPIO{pin}": Wire(pin, False, pulls[pin]) for pin in pulls})
        source.open(lambda: None)
        self._source, self.pulls, self.high = source, pulls, {}
        self.glance()  # the starting levels, and any twitch as the pulls take hold

    def glance(self) -> list[Change]:
        """Wait a moment, and bring `high` up to date."""
        assert self._source is not None
        self.between_glances()
        self.clock.wait(self.clock.now() + GLANCE, ())
        changes = []
        for event in self._source.drain(self.clock.now()).events:
            if isinstance(event, Edge):
                pin = int(event.input.removeprefix("GPIO"))
                self.high[pin] = event.on
                changes.append(Change(event.at, pin))
        return changes

    def listen(self, duration: int) -> list[Change]:
        return [change for _ in range(duration // GLANCE) for change in self.glance()]

    def close(self) -> None:
        if self._source:
            self._source.close()
            self._source = None


@contextmanager
def open_probe(pins: Pins) -> Iterator[Probe]:
    """For a process that holds the lock on the pins."""
    with closing(RealClock()) as clock, closing(Probe(partial(open_pins, pins), clock)) as probe:
        yield probe


@contextmanager
def real_probe(pins: Pins) -> Iterator[Probe]:
    """Raises InUse while another catbox has the pins."""
    with nullcontext() if pins.backend == "mock" else lock_pins(), open_probe(pins) as probe:
        yield probe
