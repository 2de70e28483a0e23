"""A virtual clock for a box whose outputs run on their real threads, so that one can hang."""

import time

from catbox.box.clock import VirtualClock
from catbox.box.outlet import ThreadedOutlet
from catbox.core.time import earliest


class Lockstep(VirtualClock):
    """Time leaps only when every output has finished its work or is known to be stuck."""

    virtual = False

    def __init__(self, now, on_leap):
        super().__init__(now)
        self.outlets = []
        self.stuck = lambda output: False
        self._on_leap = on_leap

    def watch(self, box):
        self.outlets = [each for each in box._outlets if isinstance(each, ThreadedOutlet)]

    def wait(self, deadline, files):
        dues = [self._finish(outlet) for outlet in self.outlets]
        going = super().wait(earliest(deadline, *dues), files)
        self._on_leap(self.now())
        return going

    def _finish(self, outlet):
        give_up = time.monotonic() + 30
        while not self.stuck(outlet.output):
            due = outlet.due
            waiting = outlet._queue or (due is not None and due <= self.now())
            if not waiting and outlet._busy_since is None and due == outlet.due:
                return due
            assert time.monotonic() < give_up, f"the {outlet.output.name} hung by itself"
            outlet._ring()
            time.sleep(0.0001)
        return None
