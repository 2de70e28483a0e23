"""A virtual clock for a box whose outputs run on their real threads, so that one can hang."""

import time

from catbox.core.time import earliest
from catbox.runtime.clock import VirtualClock
from catbox.runtime.output_worker import ThreadedOutputWorker


class Lockstep(VirtualClock):
    """Time leaps only when every output has finished its work or is known to be stuck."""

    virtual = False

    def __init__(self, now, on_leap):
        super().__init__(now)
        self.workers = []
        self.stuck = lambda output: False
        self._on_leap = on_leap

    def watch(self, box):
        self.workers = [each for each in box.workers if isinstance(each, ThreadedOutputWorker)]

    def wait(self, deadline, files):
        dues = [self._finish(worker) for worker in self.workers]
        going = super().wait(earliest(deadline, *dues), files)
        self._on_leap(self.now())
        return going

    def _finish(self, worker):
        give_up = time.monotonic() + 30
        while not self.stuck(worker.output):
            due = worker.due
            is_due = due is not None and due <= self.now()
            if not is_due and worker.idle and due == worker.due:
                return due
            assert time.monotonic() < give_up, f"the {worker.output.name} hung by itself"
            worker.wake()
            time.sleep(0.0001)
        return None
