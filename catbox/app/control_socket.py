"""How `catbox undo` and `catbox overrule` reach a running box: a socket in its data folder."""

import os
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Struct, json

from catbox.core.cues import Cue, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.games.kitty.rules.commands import Overrule, Undo

SOCKET = "catbox.sock"
LONGEST_MESSAGE = 4096
PATIENCE = 10  # seconds; longer than the box waits for its disk


class Request(Struct, frozen=True):
    command: Undo | Overrule
    game_id: str | None = None  # None: whichever game is open


class Reply(Struct, frozen=True):
    result: Literal["saved", "unsaved", "refused", "not_open"]
    detail: str = ""  # the game's id, or why not


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    """A socket's path may have only about 100 bytes, so name the folder by a handle."""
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
    """For a box that holds the folder's lock. Whoever may write to the socket may command it."""

    name = "command socket"
    hears = (Scene,)

    def __init__(self, folder: Path, obey: Callable[[Undo | Overrule], Future[bool]]) -> None:
        self._folder = folder
        self._obey = obey
        self._game_id: str | None = None
        self._listener: socket.socket | None = None

    def open(self, tell: Callable[[Cue], None]) -> None:
        listener = socket.socket(socket.AF_UNIX)
        try:
            (self._folder / SOCKET).unlink(missing_ok=True)
            with _address(self._folder) as address:
                listener.bind(address)
            listener.listen()
        except OSError:
            listener.close()  # the journal gives the one warning about a bad disk
            return
        self._listener = listener
        threading.Thread(target=self._serve, args=(listener,), name=self.name, daemon=True).start()

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Scene):
            self._game_id = getattr(cue.public, "game_id", None) if cue.game == "kitty" else None

    def close(self) -> None:
        if listener := self._listener:
            self._listener = None
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)  # which ends the wait in `accept`
            listener.close()
            with suppress(OSError):
                (self._folder / SOCKET).unlink()

    def _serve(self, listener: socket.socket) -> None:
        with suppress(OSError):
            while True:
                connection, _ = listener.accept()
                with connection, suppress(OSError):
                    connection.settimeout(1)
                    connection.sendall(json.encode(self._reply(_read(connection))) + b"\n")

    def _reply(self, message: bytes) -> Reply:
        try:
            request = json.decode(message, type=Request)
        except (DecodeError, UnicodeDecodeError, RecursionError):
            return Reply("refused", "The running box did not understand. Restart it.")
        game_id = self._game_id
        if game_id is None or request.game_id not in (None, game_id):
            return Reply("not_open")
        try:
            saved = self._obey(request.command).result(PATIENCE)
        except Refusal as refusal:
            return Reply("refused", str(refusal))
        except Exception:  # the box has logged it, or is hung
            return Reply("refused", "The running box could not do it. Look at its log.")
        return Reply("saved" if saved else "unsaved", game_id)


def send(folder: Path, request: Request) -> Reply:
    """Have the running box obey, if it has the game open."""
    try:
        with socket.socket(socket.AF_UNIX) as connection, _address(folder) as address:
            connection.settimeout(PATIENCE + 5)
            connection.connect(address)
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
