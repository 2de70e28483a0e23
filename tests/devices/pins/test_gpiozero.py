"""The gpiozero back end, on mock pins whose edges can be held back as a slow thread would."""

import pytest
from gpiozero.pins.mock import MockFactory, MockPin

from catbox.core.inputs import Edge, Lost
from catbox.core.time import MS, SECOND
from catbox.devices.pins.by_gpiozero import GRACE, LGPIO_KEEPS, MISSING, GpiozeroPins
from catbox.devices.pins.settings import Wire

START = 100 * SECOND


class Bench:
    """One mouse. Its level changes at once, and its edges wait for `deliver`."""

    def __init__(self):
        self.now, self.waiting = START, []
        bench = self

        class HeldPin(MockPin):
            def _call_when_changed(self):
                bench.waiting.append((bench.now / SECOND, self.state))

        factory = MockFactory(pin_class=HeldPin)
        factory.ticks = lambda: self.now / SECOND
        wires = {"red": Wire(5, True, "up")}
        self.pins = GpiozeroPins(factory, wires, lambda: self.now, LGPIO_KEEPS)
        self.line = self.pins.lines["red"]
        self.found = self.pins.drain(self.now).events

    def flip(self, times=1):
        for _ in range(times):
            self.now += MS // 10
            pin = self.line.pin
            (pin.drive_low if pin.state else pin.drive_high)()

    def deliver(self):
        for edge in self.waiting[-LGPIO_KEEPS:]:
            self.line.changed(*edge)
        self.waiting.clear()

    def drain(self, after):
        self.now += after
        return self.pins.drain(self.now)


@pytest.fixture
def bench():
    bench = Bench()
    yield bench
    bench.pins.close()


def test_the_first_drain_gives_the_level(bench):
    assert bench.found == [Edge(START, "red", False)]


def test_the_watermark_waits_for_an_edge_that_is_still_on_its_way(bench):
    bench.flip()
    moved = bench.now
    assert all(bench.drain(GRACE).upto <= moved for _ in range(20))
    bench.deliver()
    assert bench.drain(GRACE).events == [Edge(moved, "red", True)]
    assert bench.drain(GRACE).upto > moved


def test_a_flicker_in_a_freeze_is_not_passed_over_though_the_level_is_unchanged(bench):
    bench.flip(2)
    assert bench.drain(200 * MS).upto == START


def test_a_level_that_no_edge_explains_is_reported_lost(bench):
    bench.flip()
    events = [event for _ in range(MISSING // GRACE + 2) for event in bench.drain(GRACE).events]
    assert [type(event) for event in events] == [Lost, Edge]
    assert events[1].on


@pytest.mark.parametrize(
    ("edges", "late_ms", "losses"), [(15, 200, 0), (16, 200, 1), (99, 200, 1), (16, 1, 0)]
)
def test_a_queue_that_filled_during_a_freeze_is_not_trusted(bench, edges, late_ms, losses):
    for _ in range(2):
        bench.flip(edges)
        bench.now += late_ms * MS
        bench.deliver()
        assert sum(isinstance(event, Lost) for event in bench.drain(0).events) == losses
