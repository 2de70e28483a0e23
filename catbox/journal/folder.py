"""The data folder, as the one catbox that may write to it sees it."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self, TypeVar

from catbox.core.saved import Saved
from catbox.journal import store
from catbox.journal.database import (
    JOURNAL,
    SUSPECT,
    data_folder,
    is_damage,
    open_to_read,
    open_to_write,
    transaction,
)
from catbox.runtime.locks import lock_folder

# A larger journal would delay the start, so its damage is dealt with when it is met.
CHECKED_AT_START = 4 * 2**20
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)

T = TypeVar("T")


class Folder:
    """Refuses a folder that is in use or of a newer format. A bad disk stops only the writes."""

    def __init__(self, data: Path | None) -> None:
        self.path = data_folder(data)
        self.journal = self.path / JOURNAL
        self.news: list[str] = []  # for whoever can tell a grown-up
        self._held: ExitStack | None = None
        self._db: sqlite3.Connection | None = None
        self._turn = threading.RLock()
        try:
            with suppress(*TROUBLE):  # the first write meets it again, and reports it
                self._hold()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            self._disconnect()
            if self._held:
                self._held.close()
                self._held = None

    def unfinished(self, game_key: str, bots: bool) -> Saved | None:
        """The latest game of this kind, if it was cut off. `bots`: a game with no people in it."""

        def latest(db: sqlite3.Connection) -> Saved | None:
            game = next(store.games(db, "kind = ? AND bots = ?", game_key, bots), None)
            if game is None or game.outcome.over or game.outcome.abandoned:
                return None
            return store.saved(db, game)

        try:
            return self._mending(lambda: self._read(latest))
        except TROUBLE:
            return None

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do the work in one transaction, which is durable when this returns."""

        def attempt() -> T:
            self._hold()
            self._db = self._db or open_to_write(self.journal)
            with transaction(self._db):
                return work(self._db)

        with self._turn:
            try:
                return self._mending(attempt)
            except TROUBLE:
                self._disconnect()  # a connection made on a read-only disk stays read-only
                raise

    def _hold(self) -> None:
        if self._held:
            return
        self.path.mkdir(parents=True, exist_ok=True)
        self._held = lock_folder(self.path, "Stop it, or give this one another folder with --data.")
        if self.journal.exists():
            suspect = self.path / SUSPECT
            thorough = suspect.exists() or self.journal.stat().st_size <= CHECKED_AT_START
            self._mending(lambda: self._read(store.verify if thorough else lambda _: None))
            suspect.unlink(missing_ok=True)

    def _read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with closing(open_to_read(self.journal)) as db:
            return work(db)

    def _mending(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except TROUBLE as error:
            if not (is_damage(error) and self._held):
                raise
        from catbox.journal.recovery import recover

        with self._turn:
            self._disconnect()
            self.news.append(recover(self.journal))
        return attempt()

    def _disconnect(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
            self._db = None
