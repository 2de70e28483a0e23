"""A set-up that runs on a thread of its own, for the build page to watch and answer."""

import logging
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.runtime.loop import BUG

PATIENCE = 300  # seconds for an answer, after which the box gets its pins back

_log = logging.getLogger(__name__)


class Report(Struct, frozen=True):
    name: str
    good: bool
    text: str


class Progress(Struct, frozen=True):
    name: str | None = None  # of the part that the step is about
    text: str = ""
    waits_for: Literal["ready", "again"] | None = None
    reports: tuple[Report, ...] = ()
    done: bool = False


class Stopped(Exception):
    """The builder gave up, or went away."""


class Session:
    """The wizard's `Guide` for a page. Any thread may use `progress`, `answer` and `stop`."""

    def __init__(self, work: Callable[["Session"], object], then: Callable[[], None]) -> None:
        """`then` is called however the work ends."""
        self.progress = Progress()
        self._answers: SimpleQueue[bool] = SimpleQueue()
        self._stopped = False
        self._thread = threading.Thread(None, self._run, "set-up", (work, then), daemon=True)
        self._thread.start()

    @property
    def is_over(self) -> bool:
        return not self._thread.is_alive()

    def answer(self, yes: bool) -> None:
        """A second tap, or one that comes late, is not kept for the next question."""
        if self.progress.waits_for and self._answers.empty():
            self._answers.put(yes)

    def stop(self) -> None:
        self._stopped = True
        self._answers.put(False)

    def check_stopped(self) -> None:
        if self._stopped:
            raise Stopped

    def ready(self, words: str) -> None:
        if not self._wait("ready", words):
            raise Stopped

    def again(self, words: str) -> bool:
        return self._wait("again", words)

    def ask(self, name: str, words: str) -> None:
        self.progress = replace(self.progress, name=name, text=words)

    def report(self, name: str, good: bool, words: str) -> None:
        reports = [each for each in self.progress.reports if each.name != name]
        self.progress = replace(self.progress, reports=(*reports, Report(name, good, words)))

    def _wait(self, waits_for: Literal["ready", "again"], words: str) -> bool:
        self.progress = replace(self.progress, text=words, waits_for=waits_for)
        try:
            yes = self._answers.get(timeout=PATIENCE)
        except Empty:
            raise Stopped from None
        self.progress = replace(self.progress, text="", waits_for=None)
        self.check_stopped()
        return yes

    def _run(self, work: Callable[["Session"], object], then: Callable[[], None]) -> None:
        text = ""
        try:
            work(self)
        except Stopped:
            pass
        except Refusal as refusal:
            text = str(refusal)
        except Exception:
            _log.exception("The set-up failed.")
            text = _(BUG)
        self.progress = Progress(text=text, reports=self.progress.reports, done=True)
        then()
