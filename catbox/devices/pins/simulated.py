"""gpiozero's mock pins, read by the same back end as a mat and moved with a given time stamp."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from catbox.core.inputs import Drained
from catbox.core.time import SECOND
from catbox.devices.pins.by_gpiozero import GpiozeroPins
from catbox.devices.pins.settings import Wire


class _StampedPin(MockPin):  # type: ignore[misc]
    """Dates an edge as a kernel would: when it happened, not when it is delivered."""

    stamp = 0.0

    def _change_state(self, value: bool) -> bool:
        changed: bool = super()._change_state(value)
        self.states.clear()  # the mock keeps every change for ever
        self._last_change = self.stamp
        return changed


class SimPins(GpiozeroPins):
    name = "simulated"

    def __init__(self, wires: Mapping[str, Wire], now: Callable[[], int]) -> None:
        factory: Any = MockFactory(pin_class=_StampedPin)
        factory.ticks = lambda: now() / SECOND
        self._moving = threading.Lock()
        super().__init__(factory, wires, now)
        for name in wires:
            self.drive(name, False, self._upto)

    def drive(self, name: str, on: bool, at: int | None = None) -> None:
        """Put a mouse on, the bowl down or a button in, or the reverse. Safe from any thread.

        An edge dated before the watermark counts as lost, so whoever dates one in the past must
        either run inline or hold the watermark back with a source of its own.
        """
        if not (line := self.lines.get(name)):  # it is switched off
            return
        with self._moving:
            line.pin.stamp = (self._now() if at is None else at) / SECOND
            if on != line.wire.active_low:
                line.pin.drive_high()
            else:
                line.pin.drive_low()

    def is_on(self, name: str) -> bool:
        return name in self.lines and self.lines[name].heard

    def drain(self, now: int) -> Drained:
        with self._moving:  # a mock pin calls back before `drive` returns: nothing is in flight
            return Drained(self._take(), now)

    def ready_at(self, upto: int) -> int:
        return upto
