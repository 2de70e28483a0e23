"""One open display, on a thread of its own: any call on a serial port may hang, even `close`."""

import errno
import select
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from serial import Serial, SerialTimeoutException

from catbox.core.cues import Board
from catbox.core.language import N_
from catbox.devices.displays.dialects import DIALECTS, Screenful
from catbox.devices.displays.finding import Model
from catbox.devices.displays.layout import lay_out
from catbox.devices.displays.letters import plain

REPEAT_SECONDS = 1.0  # mends noise and a reset screen, and tells a home-made one that we are here
STALL_SECONDS = 2.0
_PORT_ERRORS = (OSError, ValueError, termios.error)  # pyserial lets all three through


class Link:
    """Writes to one display. It keeps only the newest screenful, so a slow one never lags."""

    def __init__(self, path: str, model: Model, warn: Callable[[str], None]) -> None:
        self.model = model
        self.trouble: str | None = None  # why the port would not open, with a gap for its {port}
        self._path = path
        self._warn = warn
        self._dialect = DIALECTS[model.kind]
        self._wanted = self._blank = Screenful((" " * model.columns,) * model.rows)
        self._news = threading.Event()
        self._leaving = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"display {path}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def show(self, board: Board, now: int, since: int) -> int | None:
        """Lay the board out for this screen. Returns when that next changes by itself."""
        lines, until = lay_out(board, self.model.columns, self.model.rows, now, since)
        call = plain(board.headline)[: self.model.columns] if board.urgent else ""
        if (screenful := Screenful(lines, call)) != self._wanted:
            self._wanted = screenful
            self._news.set()
        return until

    def leave(self) -> None:
        """Say goodbye, if the display is listening, and let go of it. Never blocks."""
        self._leaving.set()
        self._news.set()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self) -> None:
        try:
            port = Serial(self._path, self.model.baud, write_timeout=STALL_SECONDS, exclusive=True)
        except _PORT_ERRORS as error:
            self.trouble = _explain(error)
            return
        with suppress(*_PORT_ERRORS), port:  # an error here means that it was pulled out
            try:
                self._talk(port)
            finally:
                if port.out_waiting:
                    port.reset_output_buffer()  # or closing waits half a minute for it

    def _talk(self, port: Serial) -> None:
        greeting, shown, repeat_at = self._dialect.greeting, None, 0.0
        while self._await_room(port) and not self._leaving.is_set():
            self._news.clear()
            wanted = self._wanted
            if time.monotonic() >= repeat_at:
                shown, repeat_at = None, time.monotonic() + REPEAT_SECONDS
            try:
                port.write(greeting + self._dialect.draw(wanted, shown))
            except SerialTimeoutException:  # stalled, not gone: wait for room, then draw it all
                shown = None
                continue
            port.reset_input_buffer()  # a chatty display must not block on being ignored
            greeting, shown = b"", wanted
            if not self._leaving.is_set():
                self._news.wait(repeat_at - time.monotonic())
        if _has_room(port, within=0.15):
            port.write(self._dialect.farewell(self._blank))
            _has_room(port, within=0.15)

    def _await_room(self, port: Serial) -> bool:
        """Wait until all that was sent has gone, lest stale calls queue up in the kernel."""
        stalls_at: float | None = time.monotonic() + STALL_SECONDS
        while not _has_room(port, within=0):
            if self._leaving.wait(0.005 if stalls_at else 0.25):
                return False
            if stalls_at and time.monotonic() > stalls_at:
                stalls_at = None
                self._warn(
                    N_(
                        "The display on {port} has stopped listening. "
                        "Pull it out and plug it in again."
                    )
                )
        return True


def _has_room(port: Serial, within: float) -> bool:
    deadline = time.monotonic() + within
    while port.out_waiting or not select.select([], [port], [], 0)[1]:
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.005)
    return True


def _explain(error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EACCES:
        return N_("The display on {port} may not be used by this user. Join the group dialout.")
    if number in (errno.EBUSY, errno.EAGAIN):
        return N_(
            "The display on {port} is in use. "
            "Stop the other program, which may be ModemManager or brltty."
        )
    return N_(
        "The display on {port} will not open as a serial port. "
        "Check its cable, and `port` under [[displays]]."
    )
