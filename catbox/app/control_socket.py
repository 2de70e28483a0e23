"""How `catbox undo` and `catbox overrule` reach a running box: a socket in its data folder."""

import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import DecodeError, Struct, json

from catbox.core.cues import Cue, Keep, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.receipt import Receipt
from catbox.games.kitty.rules.commands import Overrule, Undo
from catbox.games.kitty.rules.events import Correction

SOCKET = "catbox.sock"
LONGEST_MESSAGE = 4096
PATIENCE = 5  # seconds


class Knock(Struct, frozen=True):
    command: Undo | Overrule
    game_id: str | None = None  # None: whichever game is open


class Answer(Struct, frozen=True):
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


def _read(line: socket.socket) -> bytes:
    with line.makefile("rb") as stream:
        return stream.readline(LONGEST_MESSAGE)


class ControlSocket(Output):
    """Only for a box that holds the folder's lock. Whoever may write to the socket may knock."""

    name = "command socket"
    hears = (Scene, Keep)

    def __init__(self, folder: Path, obey: Callable[[Any], Future[Any]]) -> None:
        self._folder = folder
        self._obey = obey
        self._game_id: str | None = None
        self._listener: socket.socket | None = None
        self._correction: Receipt | None = None  # of the last page that held one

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
        threading.Thread(target=self._serve, args=(listener,), name="door", daemon=True).start()

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Scene):
            self._game_id = getattr(cue.public, "game_id", None) if cue.game == "kitty" else None
        elif isinstance(cue, Keep):
            events = getattr(cue.page, "events", ())
            if any(isinstance(event, Correction) for event in events):
                self._correction = cue.receipt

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
                line, _ = listener.accept()
                with line, suppress(OSError):
                    line.settimeout(1)
                    line.sendall(json.encode(self._answer(_read(line))) + b"\n")

    def _answer(self, message: bytes) -> Answer:
        try:
            knock = json.decode(message, type=Knock)
        except (DecodeError, UnicodeDecodeError, RecursionError):
            return Answer("refused", "The running box did not understand. Restart it.")
        game_id = self._game_id
        if game_id is None or knock.game_id not in (None, game_id):
            return Answer("not_open")
        self._correction = None
        try:
            self._obey(knock.command).result(PATIENCE)
        except Refusal as refusal:
            return Answer("refused", str(refusal))
        except Exception:  # the box reports its own faults, and the door must outlive them
            return Answer("refused", "The running box could not do it. Look at its log.")
        return Answer("saved" if self._saved() else "unsaved", game_id)

    def _saved(self) -> bool:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if (receipt := self._correction) and receipt.settled:
                return receipt.at is not None
            time.sleep(0.01)
        return False


def knock(folder: Path, request: Knock) -> Answer:
    """Have the running box obey, if it has the game open."""
    try:
        with socket.socket(socket.AF_UNIX) as line, _address(folder) as address:
            line.settimeout(3 * PATIENCE)
            line.connect(address)
            line.sendall(json.encode(request) + b"\n")
            answer = json.decode(_read(line), type=Answer)
    except PermissionError:
        raise Refusal(f"The box in {folder} belongs to another user. Run this as them.") from None
    except (OSError, DecodeError):
        raise Refusal(
            f"Another catbox is using {folder} and does not answer. Use its undo button, or stop "
            "it first."
        ) from None
    if answer.result == "refused":
        raise Refusal(answer.detail)
    return answer
