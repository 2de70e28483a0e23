"""`SimPins` as gpiozero's mock pins, read by the back end that reads a mat through gpiozero."""

import threading

from gpiozero.pins.mock import MockFactory, MockPin

from catbox.core.inputs import Drained
from catbox.core.time import SECOND
from catbox.devices.pins.by_gpiozero import GpiozeroPins


class _StampedPin(MockPin):
    """Dates an edge as a kernel would: when it happened, not when it is delivered."""

    stamp = 0.0

    def _change_state(self, value):
        changed = super()._change_state(value)
        self.states.clear()  # the mock keeps every change for ever
        self._last_change = self.stamp
        return changed


class MockPins(GpiozeroPins):
    def __init__(self, wires, now):
        factory = MockFactory(pin_class=_StampedPin)
        factory.ticks = lambda: now() / SECOND
        self.wires, self._moving = wires, threading.Lock()
        super().__init__(factory, wires, now)
        for name in wires:
            self.drive(name, False, self._upto)

    def drive(self, name, on, at=None):
        if not (line := self.lines.get(name)):  # it is switched off
            return
        with self._moving:
            line.pin.stamp = (self._now() if at is None else at) / SECOND
            if on != line.wire.active_low:
                line.pin.drive_high()
            else:
                line.pin.drive_low()

    def is_on(self, name):
        return name in self.lines and self.lines[name].heard

    def drain(self, now):
        with self._moving:  # a mock pin calls back before `drive` returns: nothing is in flight
            return Drained(self._take(), now)

    def ready_at(self, upto):
        return upto
