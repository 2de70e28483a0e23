"""Plain lines, for a pipe, a file or the service's journal."""

import logging
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

from catbox.core.cues import Called, Cue, Notice, People, Say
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


def is_system_log(stream: TextIO) -> bool:
    """systemd names the stream that it keeps by its device and inode."""
    with suppress(OSError):  # it is not a file
        output = os.fstat(stream.fileno())
        return os.environ.get("JOURNAL_STREAM") == f"{output.st_dev}:{output.st_ino}"
    return False


class _WithoutMessages(logging.Formatter):
    """Gives an error's type and where it was raised, but not its message, which may hold a name."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return record.message.partition("\n")[0]  # asyncio's further lines quote the error

    def formatException(self, ei: Any) -> str:
        error, lines, seen = ei[1], [], set()
        while error and id(error) not in seen:
            seen.add(id(error))
            lines += ["Traceback:\n", *traceback.format_tb(error.__traceback__)]
            lines += [f"{type(error).__name__}\n"]
            error = error.__cause__ or error.__context__
        return "".join(lines).rstrip()


def keep_names_out_of_errors() -> None:
    """If they go to the system's log, which is beyond the reach of `forget`."""

    def stopped(error: BaseException | None) -> None:
        logging.getLogger(__name__).error("A bug was not caught.", exc_info=error)

    if is_system_log(sys.stderr):
        logging.basicConfig()
        for handler in logging.getLogger().handlers:
            handler.setFormatter(_WithoutMessages())
        sys.excepthook = lambda _type, error, _traceback: stopped(error)
        threading.excepthook = lambda failure: stopped(failure.exc_value)


class Log(Output):
    """The system's log gets no speech, and its notices have dots in place of names."""

    name = "log"
    hears = (Say, Called, Notice, People)

    def __init__(self, reader_gone: Callable[[], None] = lambda: None) -> None:
        self._reader_gone = reader_gone
        self._is_kept = is_system_log(sys.stdout)
        self._names: set[str] = set()

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, People):
            self._names = {each.name for each in cue.family.everyone}
        elif not self._is_kept and (line := line_for(cue)):
            self.write(line)
        elif isinstance(cue, Notice):
            line = cue.text
            for name in sorted(self._names, key=len, reverse=True):
                line = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![a-z])", "...", line)
            self.write(line)

    def write(self, line: str) -> None:
        # Unbuffered, since a pipe that nobody reads would hold the buffer's lock at exit.
        data = f"{line}\n".encode(sys.stdout.encoding or "utf-8", errors="replace")
        try:
            while data:
                data = data[os.write(sys.stdout.fileno(), data) :]
        except BrokenPipeError:
            self._reader_gone()
