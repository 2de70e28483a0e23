"""The watermark, and the buttons."""

from catbox.core.inputs import Drained, Edge, Lost
from catbox.core.interfaces import Source
from catbox.core.time import MS, SECOND
from catbox.runtime.buttons import Buttons
from catbox.runtime.intake import Intake


class Scripted(Source):
    def __init__(self, *drains):
        self.drains = list(drains)

    def drain(self, now):
        return Drained(*self.drains.pop(0))


def intake_of(*sources):
    intake = Intake(lambda: None)
    for source in sources:
        intake.add(source)
    return intake


def test_edges_wait_for_the_slowest_source():
    red, bowl = Edge(50, "red", False), Edge(40, "bowl", True)
    intake = intake_of(Scripted(([red], 100), ([], 200)), Scripted(([], 10), ([bowl], 200)))
    assert intake.drain(100) == []
    assert intake.drain(200) == [bowl, red]


def test_an_edge_from_behind_the_watermark_counts_as_lost():
    intake = intake_of(Scripted(([], 100), ([Edge(50, "red", False)], 200)))
    intake.drain(100)
    assert intake.drain(200) == [Lost(100, "red"), Edge(100, "red", False)]


def test_a_button_that_is_found_down_was_not_pressed():
    buttons = Buttons(0, {})
    assert not list(buttons.sense([Edge(0, "start", True)], 10 * SECOND))
    assert not list(buttons.sense([Edge(11 * SECOND, "start", False)], 12 * SECOND))


def test_a_stall_does_not_turn_a_bouncy_tap_into_a_long_press():
    edges = [Edge(ms * MS, "start", n % 2 == 0) for n, ms in enumerate([1, 2, 3, 200, 201, 202])]
    assert list(Buttons(0, {}).sense(edges, 10 * SECOND)) == [("start", False)]


def test_a_source_that_is_removed_is_closed_and_holds_nothing_back():
    closed, slow = [], Scripted()
    slow.open, slow.close = lambda wake: [7], lambda: closed.append(True)
    intake = intake_of(Scripted(([red := Edge(50, "red", False)], 100)), slow)
    intake.remove(slow)
    assert (intake.drain(100), intake.files, closed) == ([red], [], [True])
