"""What a box keeps of a party: one file as its host, and one as a mat."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import DecodeError, Struct, field, json

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.games.kitty.party.messages import Result, Ticket
from catbox.games.kitty.party.party import Party
from catbox.journal.database import cause

FORMAT = 1
REMEMBERED = 20  # ids of forgotten parties


class _Stored(Struct):
    format: int = FORMAT


class HostState(_Stored):
    party: Party | None = None
    forgotten: list[str] = []

    def forget(self) -> None:
        if self.party:
            self.forgotten = [*self.forgotten, self.party.id][-REMEMBERED:]
        self.party = None


class Played(Struct):
    """The game that a heat was played as."""

    game_id: str
    pages: int = 0  # how many the journal had when it was last read
    result: Result | None = None


class MatState(_Stored):
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    party: str | None = None
    ticket: Ticket | None = None
    heats: dict[str, Played] = {}
    forgetting: bool = False  # until the guests' games are out of the journal

    def forget(self) -> None:
        self.party, self.ticket, self.heats, self.forgetting = None, None, {}, True


S = TypeVar("S", bound=_Stored)


class StateFile(Generic[S]):
    """Replaced whole, so that a power cut leaves the state before a change or the one after."""

    def __init__(self, path: Path, kind: type[S], warn: Callable[[str], None]) -> None:
        self._path, self._warn = path, warn
        self._damaged = path.with_suffix(".damaged")
        self.state = self._load(kind)
        self._saved = json.encode(self.state)

    def save(self) -> bool:
        """Only if it has changed. False if the disk will not take it."""
        if (text := json.encode(self.state)) == self._saved:
            return True
        try:
            self._replace(text)
        except OSError as error:
            self._warn(
                _(
                    "The party cannot be saved: {cause}. It goes on, but keep the box on.",
                    cause=cause(error),
                )
            )
            return False
        self._saved = text
        return True

    def discard_damaged(self) -> None:
        with suppress(OSError):
            self._damaged.unlink()

    def _load(self, kind: type[S]) -> S:
        try:
            text = self._path.read_bytes()
            if json.decode(text, type=_Stored).format > FORMAT:
                raise Refusal(
                    _("{file} is from a newer catbox. Upgrade, or delete it.", file=self._path)
                )
            return json.decode(text, type=kind)
        except FileNotFoundError:
            return kind()
        except (DecodeError, UnicodeError, RecursionError):
            self._path.replace(self._damaged)
            self._warn(
                _("{file} is damaged, and was set aside. Start the party again.", file=self._path)
            )
            return kind()

    def _replace(self, text: bytes) -> None:
        draft = self._path.with_suffix(".new")
        with draft.open("wb") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)
        folder = os.open(self._path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def host_file(folder: Path, warn: Callable[[str], None]) -> StateFile[HostState]:
    return StateFile(folder / "party.json", HostState, warn)


def mat_file(folder: Path, warn: Callable[[str], None]) -> StateFile[MatState]:
    return StateFile(folder / "party-mat.json", MatState, warn)
