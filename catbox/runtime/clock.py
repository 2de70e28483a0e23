"""The real clock, and a virtual one that leaps to whatever is due next."""

import os
import select
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from io import FileIO

from catbox.core.time import SECOND


class RealClock:
    virtual = False

    def __init__(self) -> None:
        reader, writer = os.pipe()
        os.set_blocking(writer, False)  # a full pipe will end the wait anyway
        self._reader, self._writer = FileIO(reader), FileIO(writer, "w")

    def now(self) -> int:
        return time.monotonic_ns()  # the clock that the kernel stamps edges with

    def wake(self) -> None:
        """End the wait. Safe from any thread and from a signal handler."""
        try:  # noqa: SIM105 (every edge comes this way, and `suppress` is slow)
            self._writer.write(b"!")
        except (OSError, ValueError):
            pass  # the box has closed

    @contextmanager
    def woken_by_signals(self) -> Iterator[None]:
        """Let a signal end the wait, since its handler runs only once this thread is awake."""
        before = signal.set_wakeup_fd(self._writer.fileno(), warn_on_full_buffer=False)
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)

    def wait(self, deadline: int | None, files: Sequence[int]) -> bool:
        """Sleep until the deadline, a wake or a readable file. False if none can ever come."""
        timeout = None if deadline is None else max(0, deadline - self.now()) / SECOND
        woken = self._reader.fileno()
        if woken in select.select([woken, *files], [], [], timeout)[0]:
            self._reader.read(4096)
        return True

    def close(self) -> None:
        self._reader.close()
        self._writer.close()


class VirtualClock:
    virtual = True

    def __init__(self, now: int = 0) -> None:
        self._now = now
        self._woken = False

    def now(self) -> int:
        return self._now

    def wake(self) -> None:
        self._woken = True

    def woken_by_signals(self) -> AbstractContextManager[None]:
        return nullcontext()  # it never sleeps

    def wait(self, deadline: int | None, files: Sequence[int]) -> bool:
        if self._woken:
            self._woken = False
        elif deadline is None:
            return False
        else:
            self._now = max(self._now, deadline)
        return True

    def close(self) -> None:
        pass


Clock = RealClock | VirtualClock
