"""The virtual mat: a browser's touches, put on the simulated pins at the times they happened.

The call and the moves are timed by the same clock, the browser's, and shifted to the box's by
the same offset. So the network can delay a verdict, but cannot change it.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from catbox.core.inputs import Drained, Lost
from catbox.core.interfaces import Source
from catbox.core.receipt import Receipt
from catbox.core.time import NEVER, SECOND, from_ms, to_ms
from catbox.web.messages import Report

PATIENCE = 2 * SECOND  # for an answer, before the throw is called off


class _Heard(NamedTuple):
    report: Report
    call: Receipt | None
    arrived: int


class VirtualMat(Source):
    """`hear` and `let_go` are for the server's thread, the rest for the judging thread."""

    name = "virtual mat"

    def __init__(
        self, drive: Callable[[str, bool, int], None], interrupt: Callable[[], None]
    ) -> None:
        self.ask: Callable[[float], None] = lambda upto_ms: None
        self.on_silence: Callable[[], None] = lambda: None
        self._drive, self._interrupt = drive, interrupt
        self._wake: Callable[[], None] = lambda: None
        self._queue: deque[_Heard | None] = deque()
        self._offset: int | None = None  # the box's clock less the browser's, while one has the mat
        self._promised_ms = 0.0
        self._reported = self._now = -NEVER
        self._asked: int | None = None
        self._gives_up = NEVER

    def hear(self, report: Report, call: Receipt | None, now: int) -> None:
        self._queue.append(_Heard(report, call, now))
        self._wake()

    def let_go(self) -> None:
        self._queue.append(None)
        self._wake()

    def open(self, wake: Callable[[], None]) -> Sequence[int]:
        self._wake = wake
        return ()

    def drain(self, now: int) -> Drained:
        # A report moves the watermark only at the next drain. By then the pins have given up its
        # edges, and the bots have heard its call.
        upto, self._now = self._reported, now
        lost: list[Lost] = []
        while self._queue:
            if heard := self._queue.popleft():
                lost += self._take_in(heard)
            else:
                self._release()
        if now >= self._gives_up:
            self._release()
            self.on_silence()
        if self._offset is None:
            upto = self._reported = now
        elif self._reported > upto:
            self._wake()
        return Drained([*lost], upto)

    def ready_at(self, upto: int) -> int:
        if self._offset is None or upto <= self._reported:
            return upto
        if self._asked is None or upto < self._asked:
            self._asked, self._gives_up = upto, max(upto, self._now) + PATIENCE
            self.ask(max(0, to_ms(upto - self._offset)))
        return self._gives_up  # unless the answer wakes the box first

    def _take_in(self, heard: _Heard) -> list[Lost]:
        report = heard.report
        if (offset := self._align(report, heard.arrived)) is None:
            if heard.call:
                heard.call.fail()
            return []

        def when(ms: float) -> int:
            return max(self._reported, from_ms(min(ms, report.now)) + offset)

        if heard.call and report.sounded:
            heard.call.sign(when(report.sounded[1]))
        late = [Lost(when(ms), name) for ms, name, _ in report.edges if ms < self._promised_ms]
        for ms, name, on in report.edges:
            self._drive(name, on, when(ms))
        if report.upto:
            self._promised_ms = max(self._promised_ms, min(report.upto, report.now))
            self._reported = when(report.upto)
            self._asked, self._gives_up = None, NEVER
        return late

    def _align(self, report: Report, arrived: int) -> int | None:
        """Nothing arrives before it was sent, which bounds the offset from both sides.

        The lower bound comes only with a call, so the offset stands still from there to the
        verdict. The upper one bites only where the browser's clock has drifted ahead.
        """
        if report.sync:
            least = from_ms(report.sync[0] - report.sync[1])
            self._offset = least if self._offset is None else max(self._offset, least)
        if self._offset is not None:
            self._offset = min(self._offset, arrived - from_ms(report.now))
        return self._offset

    def _release(self) -> None:
        """What the hands did after their last report is unknown, so it must not be judged."""
        if self._offset is not None:
            self._interrupt()
        self._offset, self._asked, self._gives_up, self._promised_ms = None, None, NEVER, 0
