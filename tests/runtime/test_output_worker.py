"""No output can hold up the box, or another output."""

import logging
import threading

import pytest

from catbox.core.cues import Board, Calling, Notice
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND
from catbox.runtime.clock import RealClock, VirtualClock
from catbox.runtime.output_worker import BACKLOG, OutputWorker, ThreadedOutputWorker


class Flaky(Output):
    name = "display"

    def __init__(self):
        self.working, self.shown = True, []

    def will_sign(self, cue):
        return True

    def show(self, cue, now):
        if not self.working:
            raise OSError("unplugged")
        self.shown.append(cue)


def test_an_output_that_fails_is_reported_once_and_caught_up_when_it_is_back():
    clock, output, told = VirtualClock(), Flaky(), []
    worker = OutputWorker(output, clock, told.append)
    output.working = False
    call = Calling(1, Receipt(0))
    call.receipt.signer = "display"
    worker.deliver(call)
    for headline in ("first", "second", "latest"):
        worker.deliver(Board(headline, ()))
        worker.pump()
        assert not worker.will_sign(call)
        clock.wait(None, ())
        clock.wait(worker.due, ())
    output.working = True
    worker.pump()
    assert call.receipt.failed
    assert told == [Notice("The display has stopped: unplugged. Play goes on.")]
    assert output.shown == [Board("latest", ())]


def test_an_output_that_hangs_stops_promising_and_keeps_a_bounded_queue():
    hanging, release = threading.Event(), threading.Event()
    output, clock = Flaky(), RealClock()
    show = output.show
    output.show = lambda cue, now: (hanging.set(), release.wait(), show(cue, now))
    told = []
    worker = ThreadedOutputWorker(output, clock, told.append)
    worker.deliver(Notice("first"))
    assert hanging.wait(30)
    for number in range(10 * BACKLOG):
        worker.deliver(Notice(str(number)))
    later = clock.now() + 2 * SECOND
    clock.now = lambda: later
    assert not worker.will_sign(Notice("")) and not worker.will_sign(Notice(""))
    assert told == [Notice("The display has stopped: it does not answer. Play goes on.")]
    release.set()
    worker.stop()
    worker.join(later + 30 * SECOND)
    clock.close()
    assert (len(output.shown), output.shown[-1].text) == (BACKLOG + 1, str(10 * BACKLOG - 1))


@pytest.mark.parametrize(
    ("error", "cause", "level"),
    [
        (KeyError("red"), "a bug in catbox (KeyError)", logging.ERROR),
        (OSError("unplugged"), "unplugged", logging.DEBUG),
        (Refusal("no such port."), "no such port", logging.DEBUG),
    ],
)
def test_a_traceback_is_logged_once_and_only_a_bugs_is_loud(caplog, error, cause, level):
    class Failing(Flaky):
        def tick(self, now):
            raise error

    caplog.set_level(logging.DEBUG, "catbox")
    clock, told = VirtualClock(), []
    worker = OutputWorker(Failing(), clock, told.append)
    for _ in range(3):
        worker.pump()
        clock.wait(worker.due, ())
    assert told == [Notice(f"The display has stopped: {cause}. Play goes on.")]
    assert [(record.levelno, record.exc_info[1]) for record in caplog.records] == [(level, error)]
