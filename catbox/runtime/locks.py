"""One catbox to a data folder, and one to the pins. The kernel lets go when a process dies."""

import errno
import fcntl
import os
import struct
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from catbox.core.errors import Refusal

HOLDER = "catbox.pid"


class InUse(Refusal):
    """Another catbox got there first."""


def _other(process: int | None) -> str:
    return f"Another catbox (process {process})" if process else "Another catbox"


def lock_folder(folder: Path, cure: str = "Stop it first.") -> ExitStack:
    """Lock a data folder until closed. It writes nothing, so it works on a read-only disk."""
    with ExitStack() as held:
        handle = os.open(folder, os.O_RDONLY)
        held.callback(os.close, handle)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            process = None
            with suppress(OSError, ValueError):
                process = int((folder / HOLDER).read_text())
            raise InUse(f"{_other(process)} is using {folder}. {cure}") from None
        held.callback(_unsign, folder)
        with suppress(OSError):
            (folder / HOLDER).write_text(f"{os.getpid()}\n")
        return held.pop_all()


def _unsign(folder: Path) -> None:
    with suppress(OSError):
        (folder / HOLDER).unlink()


def lock_pins(name: str = "catbox-pins") -> ExitStack:
    """Lock the pins until closed, by an abstract socket, which every user sees."""
    import socket

    with ExitStack() as held:
        if sys.platform != "linux":  # which alone has pins
            return held
        lock = held.enter_context(socket.socket(socket.AF_UNIX))
        try:
            lock.bind(f"\0{name}")
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            process = None
            with suppress(OSError):
                lock.setblocking(False)
                lock.connect(f"\0{name}")
                peer = lock.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
                process = struct.unpack("3i", peer)[0]
            raise InUse(
                f"{_other(process)} is using the pins. Stop it first, or play with --sim."
            ) from None
        lock.listen()
        return held.pop_all()
