"""How commands such as `catbox undo` reach a running box: a socket in its data folder."""

import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import DecodeError, Struct, convert, json

from catbox.core.catalogue import FIRST_GAME, kind_of
from catbox.core.cues import Amended
from catbox.core.errors import Refusal
from catbox.core.family import FamilyChange
from catbox.core.interfaces import Output
from catbox.core.language import in_english
from catbox.core.time import SECOND
from catbox.journal.folder import Folder
from catbox.runtime.loop import Box

SOCKET = "catbox.sock"
LONGEST_MESSAGE = 65536
PATIENCE = 65  # seconds; longer than the box waits for its disk to forget someone
GOODBYE = 1.5  # seconds for the last reply to get out
RETRY = 1  # seconds between tries at making the socket on a bad disk
TRIES = 30  # at reaching it, over three times that long


class ForgetAll(Struct, frozen=True, tag_field="do", tag="forget_all"):
    ids: list[str]


class Amend(Struct, frozen=True, tag_field="do", tag="amend"):
    """Tells the box that the sender has corrected this stored game."""

    game_id: str


class Request(Struct, frozen=True):
    command: Any  # a `FamilyChange`, `ForgetAll`, `Amend`, or a command for the game
    game_id: str | None = None  # None: whichever game is open
    game: str = FIRST_GAME


class Reply(Struct, frozen=True):
    result: Literal["saved", "unsaved", "refused", "not_open"]
    detail: str = ""  # the game's id, or why not


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    """The socket's address. Its path may have only about 100 bytes, so it goes by a handle."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        yield (
            f"/proc/self/fd/{handle}/{SOCKET}" if sys.platform == "linux" else f"{folder}/{SOCKET}"
        )
    finally:
        os.close(handle)


def _read(connection: socket.socket) -> bytes:
    with connection.makefile("rb") as stream:
        return stream.readline(LONGEST_MESSAGE)


class ControlSocket(Output):
    """The box's end of the socket. Whoever may write to its file may command the box."""

    name = "command socket"

    def __init__(self, folder: Folder, box: Box, flush: Callable[[], bool]) -> None:
        """`flush` saves all that the box has played, and says whether it could."""
        self._folder, self._box, self._flush = folder, box, flush
        self._listener: socket.socket | None = None
        self._thread: threading.Thread | None = None

    def tick(self, now: int) -> int | None:
        if not self._listener:
            # The journal gives the one warning about a bad disk, or a folder that is taken.
            with suppress(OSError, Refusal):
                self._listen()
        return None if self._listener else now + RETRY * SECOND

    def _listen(self) -> None:
        self._folder.take()  # or the socket that we replace might be another box's
        (self._folder.path / SOCKET).unlink(missing_ok=True)
        listener = socket.socket(socket.AF_UNIX)
        try:
            with _address(self._folder.path) as address:
                listener.bind(address)
            listener.listen()
        except OSError:
            listener.close()
            raise
        self._listener = listener
        self._thread = threading.Thread(
            target=self._serve, args=(listener,), name=self.name, daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        if listener := self._listener:
            self._listener = None
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)  # which ends the wait in `accept`
            listener.close()
            with suppress(OSError):
                (self._folder.path / SOCKET).unlink()
        if self._thread:  # the disk is in use until it ends
            self._thread.join(GOODBYE)

    def _serve(self, listener: socket.socket) -> None:
        with suppress(OSError), in_english():
            while True:
                connection, _ = listener.accept()
                with connection, suppress(OSError):
                    connection.settimeout(1)
                    connection.sendall(json.encode(self._reply(_read(connection))) + b"\n")

    def _reply(self, message: bytes) -> Reply:
        try:
            request = json.decode(message, type=Request)
            kind = kind_of(request.game)
            command = convert(request.command, kind.command | FamilyChange | ForgetAll | Amend)
        except (DecodeError, UnicodeDecodeError, RecursionError, Refusal):
            return Reply("refused", "The running box did not understand. Restart it.")
        box, scene = self._box, self._box.scene
        game_id = (
            getattr(scene.public, "game_id", None) if scene and scene.game == kind.key else None
        )
        if isinstance(command, ForgetAll):
            reply = box.forget(command.ids)
        elif isinstance(command, Amend):
            reply = box.command(lambda: box.cue(Amended(command.game_id)))
        elif isinstance(command, FamilyChange):
            reply = box.change_family(command)
        elif game_id is not None and request.game_id in (None, game_id):
            reply = box.obey(command, kind=kind)
        elif self._flush():  # the sender will add to the stored game, which must first be whole
            return Reply("not_open")
        else:
            return Reply("refused", "The running box cannot save games. Mend its disk first.")
        try:
            saved = reply.result(PATIENCE)
        except Refusal as refusal:
            return Reply("refused", str(refusal))
        except Exception:  # the box has logged it, or is hung
            return Reply("refused", "The running box could not do it. Look at its log.")
        return Reply("saved" if saved else "unsaved", game_id or "")


def _connect(connection: socket.socket, address: str) -> None:
    """Connect, waiting a little for a box that is starting or whose disk has just come back."""
    for _ in range(TRIES):
        with suppress(FileNotFoundError, ConnectionRefusedError):
            return connection.connect(address)
        time.sleep(RETRY / 10)
    return connection.connect(address)


def send(folder: Path, request: Request) -> Reply:
    """Have the running box obey, if it has the game open."""
    try:
        with socket.socket(socket.AF_UNIX) as connection, _address(folder) as address:
            connection.settimeout(PATIENCE + 5)
            _connect(connection, address)
            connection.sendall(json.encode(request) + b"\n")
            reply = json.decode(_read(connection), type=Reply)
    except PermissionError:
        raise Refusal(f"The box in {folder} belongs to another user. Run this as them.") from None
    except (OSError, DecodeError):
        raise Refusal(
            f"Another catbox is using {folder} and does not answer. Use its undo button, or stop "
            "it first."
        ) from None
    if reply.result == "refused":
        raise Refusal(reply.detail)
    return reply
