"""Plain lines, for a pipe, a file or the service's journal."""

import os
import sys
from collections.abc import Callable

from catbox.core.cues import Called, Cue, Notice, Say
from catbox.core.interfaces import Output
from catbox.core.language import _


def line_for(cue: Cue) -> str | None:
    match cue:
        case Say(aside=False) | Notice():
            return cue.text
        case Called():
            return _(
                "The clock strikes {number}", number=_("One!") if cue.number == 1 else cue.number
            )
    return None


def _is_system_log() -> bool:
    """systemd names the stream that it keeps by its device and inode."""
    output = os.fstat(sys.stdout.fileno())
    return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"


class Log(Output):
    """The system's log is beyond the reach of `forget`, so it gets notices and no speech."""

    name = "log"
    hears = (Say, Called, Notice)

    def __init__(self, reader_gone: Callable[[], None] = lambda: None) -> None:
        self._reader_gone = reader_gone
        self._wanted = Notice if _is_system_log() else self.hears

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, self._wanted) and (line := line_for(cue)):
            self.write(line)

    def write(self, line: str) -> None:
        # Unbuffered, since a pipe that nobody reads would hold the buffer's lock at exit.
        data = f"{line}\n".encode(sys.stdout.encoding or "utf-8", errors="replace")
        try:
            while data:
                data = data[os.write(sys.stdout.fileno(), data) :]
        except BrokenPipeError:
            self._reader_gone()
