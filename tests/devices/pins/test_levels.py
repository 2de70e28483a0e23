"""Edges that the chip lost. tests/kernel and tests/arm lose them under the real gpiod."""

from catbox.core.debounce import Debouncer, Fault, Mended, Move, Sensor
from catbox.core.inputs import Edge
from catbox.core.time import MS
from catbox.devices.pins.levels import Levels


class Line:
    """Drained as the gpiod source does it, into a debouncer. It starts with its mouse on."""

    def __init__(self):
        self.levels, self.upto = Levels(), 0
        self.debouncer = Debouncer({"red": Sensor(20)})
        self.sensed = []
        self.drain(1, True, (0, True))
        self.drain(100, True)
        self.sensed.clear()

    def drain(self, now_ms, level, *edges):
        now, events = now_ms * MS, [Edge(at * MS, "red", on) for at, on in edges]
        events += self.levels.reconcile({"red": level}, events, self.upto, now)
        if self.levels.due is None:
            self.upto = now - 2 * MS
        self.debouncer.add(events)
        self.sensed += self.debouncer.advance(self.upto)


def test_a_bounce_that_lost_its_last_edge_is_no_move_and_ends_at_the_true_level():
    line = Line()
    line.drain(200, False, (200, False))
    line.drain(222, True)
    assert line.levels.due == 232 * MS
    line.drain(232, True)
    line.drain(300, True)
    assert line.sensed == [Fault(200 * MS, "red", "lost"), Mended(232 * MS, "red", True)]
    assert line.levels.due is None


def test_a_move_with_no_edge_at_all_is_distrusted_from_when_the_level_last_agreed():
    line = Line()
    for now in (500, 510, 600):
        line.drain(now, False)
    assert line.sensed == [Fault(98 * MS, "red", "lost"), Mended(510 * MS, "red", False)]


def test_an_edge_that_is_only_on_its_way_is_an_ordinary_move():
    line = Line()
    line.drain(200, False)
    line.drain(900, False, (199, False))  # after a freeze, too
    line.drain(950, False)
    assert line.sensed == [Move(199 * MS, "red", False)]
