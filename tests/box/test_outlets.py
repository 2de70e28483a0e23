"""No output can hold up the box, or another output."""

import threading

from catbox.box.clock import RealClock, VirtualClock
from catbox.box.outlet import BACKLOG, Outlet, ThreadedOutlet
from catbox.core.cues import Board, Calling, Notice
from catbox.core.output import Output
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND


class Flaky(Output):
    name = "display"

    def __init__(self):
        self.working, self.shown = True, []

    def vouches(self, cue):
        return True

    def show(self, cue, now):
        if not self.working:
            raise OSError("unplugged")
        self.shown.append(cue)


def test_an_output_that_fails_is_reported_once_and_caught_up_when_it_is_back():
    clock, output, told = VirtualClock(), Flaky(), []
    outlet = Outlet(output, clock, told.append)
    output.working = False
    call = Calling(1, Receipt(0))
    call.receipt.signer = "display"
    outlet.deliver(call)
    for headline in ("first", "second", "latest"):
        outlet.deliver(Board(headline, ()))
        outlet.pump()
        assert not outlet.vouches(call)
        clock.wait(None, ())
        clock.wait(outlet.due, ())
    output.working = True
    outlet.pump()
    assert call.receipt.failed
    assert told == [Notice("The display has stopped: unplugged. Play goes on.")]
    assert output.shown == [Board("latest", ())]


def test_an_output_that_hangs_stops_vouching_and_keeps_a_bounded_queue():
    hanging, release = threading.Event(), threading.Event()
    output, clock = Flaky(), RealClock()
    show = output.show
    output.show = lambda cue, now: (hanging.set(), release.wait(), show(cue, now))
    told = []
    outlet = ThreadedOutlet(output, clock, told.append)
    outlet.deliver(Notice("first"))
    assert hanging.wait(30)
    for number in range(10 * BACKLOG):
        outlet.deliver(Notice(str(number)))
    later = clock.now() + 2 * SECOND
    clock.now = lambda: later
    assert not outlet.vouches(Notice("")) and not outlet.vouches(Notice(""))
    assert told == [Notice("The display has stopped: it does not answer. Play goes on.")]
    release.set()
    outlet.stop()
    outlet.join(later + 30 * SECOND)
    clock.close()
    assert (len(output.shown), output.shown[-1].text) == (BACKLOG + 1, str(10 * BACKLOG - 1))
