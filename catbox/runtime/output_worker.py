"""Runs one output behind a bounded queue, so that it can neither hold up a game nor end one."""

import logging
import threading
from collections import deque
from collections.abc import Callable

from catbox.core.cues import Board, Cue, Notice, People, Scene, Slots, Volume
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import N_, _
from catbox.core.time import SECOND
from catbox.runtime.clock import Clock

BACKLOG = 256  # cues; beyond this the oldest are dropped
STALLED = SECOND
RETRY = 2 * SECOND
STATE = (Board, Slots, Scene, Volume, People)  # shown again to an output that comes back
EXPECTED = (OSError, Refusal)  # a device's trouble; any other error is a bug
# The names of the outputs that a family may be told of. They are here for the catalogues.
NAMES = (
    N_("die"), N_("journal"), N_("microphone"), N_("MQTT link"), N_("party"), N_("scoreboard"),
    N_("voice"), N_("web server"),
)  # fmt: skip

_log = logging.getLogger(__name__)


class OutputWorker:
    """Runs its output on the box's own thread, for the virtual clock or for a quick output."""

    def __init__(self, output: Output, clock: Clock, tell: Callable[[Cue], None]) -> None:
        self.output = output
        self.due: int | None = clock.now()
        self._clock, self._tell = clock, tell
        self._queue: deque[Cue] = deque(maxlen=BACKLOG)
        self._state: dict[type, Cue] = {}
        self._is_open = False
        self._broken = False
        self._last_error = ""
        self._busy_since: int | None = None

    @property
    def trouble(self) -> str:
        """Why the output is down, or "" while it works."""
        return self._last_error if self._broken else ""

    @property
    def idle(self) -> bool:
        return not self._queue and self._busy_since is None

    def will_sign(self, cue: Cue) -> bool:
        if self._broken or not self.output.will_sign(cue):
            return False
        busy_since = self._busy_since
        if busy_since is not None and self._clock.now() - busy_since > STALLED:
            # Translators: a {cause} in "The {part} has stopped: {cause}."
            self._report(_("it does not answer"))
            return False
        return True

    def deliver(self, cue: Cue) -> None:
        self.output.note(cue)
        if isinstance(cue, STATE):
            self._state[type(cue)] = cue
        if not self._broken:
            self._queue.append(cue)
            self.wake()

    def pump(self) -> None:
        """Let the output hear what is waiting, and do what is due."""
        now = self._clock.now()
        if not self._queue and (self.due is None or now < self.due):
            return
        cue = None
        try:
            self._busy_since = now
            if not self._is_open:
                self._open()
            while self._queue:
                cue, self._busy_since = self._queue.popleft(), self._clock.now()
                self.output.show(cue, self._busy_since)
            self.due = self.output.tick(self._clock.now())
        except Exception as error:  # whatever an output does, the game goes on
            self._break_down(error, cue)
        finally:
            self._busy_since = None

    def stop(self) -> None:
        if self._queue:
            self.pump()
        self._close()

    def join(self, deadline: int) -> None:
        pass

    def wake(self) -> None:
        self._clock.wake()

    def _open(self) -> None:
        self._is_open = True
        self.output.open(self._tell)
        if self._broken:
            self._broken = False
            self._queue.extend(list(self._state.values()))

    def _close(self) -> None:
        if self._is_open:
            self._is_open = False
            try:
                self.output.close()
            except Exception as error:
                # After a failure, which has been logged, closing is likely to fail at every retry.
                quiet = self._broken or isinstance(error, EXPECTED)
                level = logging.DEBUG if quiet else logging.ERROR
                _log.log(level, "The %s failed to close.", self.output.name, exc_info=error)

    def _break_down(self, error: Exception, cue: Cue | None) -> None:
        self._broken, self.due = True, self._clock.now() + RETRY
        unseen = [cue]
        while self._queue:
            unseen.append(self._queue.popleft())
        for receipt in (getattr(each, "receipt", None) for each in unseen):
            if receipt and receipt.signer == self.output.name and not receipt.settled:
                receipt.fail()
        self._close()
        if isinstance(error, EXPECTED):
            self._report((str(error) or type(error).__name__).rstrip("."), error)
        else:
            kind = type(error).__name__  # its words may hold a name
            self._report(_("a bug in catbox ({error})", error=kind), error, logging.ERROR)

    def _report(
        self, cause: str, error: Exception | None = None, level: int = logging.DEBUG
    ) -> None:
        """Once, however often the same trouble comes back."""
        if cause != self._last_error:
            self._last_error = cause
            _log.log(level, "The %s failed: %s.", self.output.name, cause, exc_info=error)
            # Translators: {part} is a noun with no article, such as "die". Word it so that
            # nothing need agree with it, as in "Stopped: {part}".
            news = _("The {part} has stopped: {cause}. Play goes on.")
            self._tell(Notice(news.format(part=_(self.output.name), cause=cause)))


class ThreadedOutputWorker(OutputWorker):
    """Runs its output on a thread of its own."""

    def __init__(self, output: Output, clock: Clock, tell: Callable[[Cue], None]) -> None:
        super().__init__(output, clock, tell)
        self._woken = threading.Event()
        self._stopping = False
        # A daemon, so that a device that hangs cannot keep the box from exiting.
        self._thread = threading.Thread(target=self._run, name=output.name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def join(self, deadline: int) -> None:
        self._thread.join(max(0, deadline - self._clock.now()) / SECOND)

    def wake(self) -> None:
        self._woken.set()

    def _run(self) -> None:
        while not self._stopping:
            self.pump()
            self._woken.wait(None if self.due is None else (self.due - self._clock.now()) / SECOND)
            self._woken.clear()
        super().stop()
