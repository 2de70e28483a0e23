"""Life as a systemd service: readiness, the watchdog and switching off. Inert anywhere else."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from catbox.core.cues import Cue
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.language import _

_PINGS_PER_TIMEOUT = 3


class PowerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The installed box."""

    off_after_minutes: Annotated[int, Meta(ge=0, le=1440)] = 30
    """It switches off after this long with nobody playing; 0 means never."""


def notify(state: str) -> None:
    """Tell systemd something, such as "READY=1". Never blocks and never raises."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    import socket

    if address.startswith("@"):
        address = "\0" + address[1:]
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(state.encode(), socket.MSG_DONTWAIT, address)


def _ping_interval() -> int | None:
    """Nanoseconds between pings, if systemd is watching this very process."""
    timeout = os.environ.get("WATCHDOG_USEC", "")
    watched = os.environ.get("WATCHDOG_PID", str(os.getpid()))
    if not timeout.isdecimal() or watched != str(os.getpid()):
        return None
    return int(timeout) * 1000 // _PINGS_PER_TIMEOUT or None


class Watchdog(Output):
    """Must run inline on the judging thread, so that a hung referee stops the pings."""

    name = "watchdog"

    def __init__(self) -> None:
        self._interval = _ping_interval()
        self._due = 0

    def open(self, tell: Callable[[Cue], None]) -> None:
        self._due = 0

    def ready(self) -> None:
        """The pins are being read and the game is waiting for players."""
        notify("READY=1")
        if note := start_note():
            with suppress(OSError):
                note.unlink()

    def tick(self, now: int) -> int | None:
        if self._interval is None:
            return None
        if now >= self._due:
            notify("WATCHDOG=1")
            self._due = now + self._interval
        return self._due


def can_power_off() -> bool:
    return bool(os.environ.get("CATBOX_POWER_OFF"))


def start_note() -> Path | None:
    """A file that the service keeps from when it begins to start until it is ready."""
    return Path(os.environ["CATBOX_POWER_OFF"]).with_name("starting") if can_power_off() else None


def anyone_logged_in() -> bool:
    """A user's manager, which Pi Connect keeps running, is a session too, but not a person."""
    from ctypes import CDLL, POINTER, byref, c_char_p

    try:
        library = CDLL("libsystemd.so.0")
    except OSError:
        return False
    sessions, kind = POINTER(c_char_p)(), c_char_p()  # a few bytes are lost each half hour
    return any(
        library.sd_session_get_class(sessions[number], byref(kind)) >= 0
        and (kind.value or b"").startswith(b"user")
        for number in range(library.sd_get_sessions(byref(sessions)))
    )


def power_off(*, restart: bool = False) -> None:
    """Ask for a clean shutdown or restart, which reaches the box as SIGTERM.

    The service has no privileges: it makes a file for which catbox-power-off.path is waiting.
    """
    if not can_power_off():
        raise Refusal(_("Only the installed service can switch the box off. Press Ctrl-C to stop."))
    request = Path(os.environ["CATBOX_POWER_OFF"])
    try:
        (request.with_name("restart") if restart else request).touch()
    except OSError as error:
        raise Refusal(
            _(
                "The box cannot switch itself off: {cause}. Run the installer again.",
                cause=error.strerror,
            )
        ) from error
