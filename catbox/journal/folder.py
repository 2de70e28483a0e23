"""The data folder, as the one catbox that may write to it sees it."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from catbox.core.memory import Memory
from catbox.core.saved import Saved
from catbox.journal import memory, store
from catbox.journal.database import (
    JOURNAL,
    SUSPECT,
    Damaged,
    data_folder,
    empty_log,
    explained,
    is_damage,
    is_outdated,
    open_to_read,
    open_to_write,
    transaction,
)
from catbox.journal.log import is_cut_short
from catbox.runtime.locks import InUse, lock_folder

# A larger journal would delay the start, so its damage is dealt with when it is met.
CHECKED_AT_START = 4 * 2**20
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)
ANOTHER_FOLDER = "Stop it, or give this one another folder with --data."

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Folder:
    """Refuses a folder that is in use or of a newer format. A bad disk stops only the writes."""

    def __init__(self, data: Path | None, cure: str = ANOTHER_FOLDER) -> None:
        """`cure` is what to do about another catbox that has the folder."""
        self.path = data_folder(data)
        self.journal = self.path / JOURNAL
        self.news: list[str] = []  # for whoever can tell a grown-up
        self.memory_missed = False  # it was asked for, and could not be read
        self._cure = cure
        self._checked = False
        self._held: ExitStack | None = None
        self._db: sqlite3.Connection | None = None
        self._turn = threading.RLock()
        try:
            with suppress(*TROUBLE):  # the first write meets it again, and reports it
                self._check()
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

    def take(self) -> None:
        """Lock the folder, if that could not be done at the start."""
        if not self._held:
            with self._turn:
                self.path.mkdir(parents=True, exist_ok=True)
                self._held = self._held or lock_folder(self.path, self._cure)

    def latest(self, kind: str, bots: bool, guests: bool = False) -> Saved | None:
        """The latest game of this kind. `bots`: with no people in it. `guests`: even a party's."""

        def find(db: sqlite3.Connection) -> Saved | None:
            games = store.games(db, "kind = ? AND bots = ?", kind, bots)
            game = next((game for game in games if guests or not game.cover.heading.guests), None)
            return store.saved(db, game) if game else None

        with suppress(*TROUBLE):
            return self._mending(lambda: self._read(find))
        return None

    def memory(self) -> Memory:
        """Empty, if it cannot be read."""
        with suppress(*TROUBLE):
            return self._mending(lambda: self._read(memory.read))
        self.memory_missed = True
        return Memory()

    def newcomer(self) -> bool:
        """Has no person ever played here?"""
        played = "SELECT 1 FROM games WHERE bots = 0"
        with suppress(*TROUBLE):
            return not self._read(lambda db: db.execute(played).fetchone())
        return False

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do the work in one transaction, which is durable when this returns."""

        def attempt(db: sqlite3.Connection) -> T:
            with transaction(db):
                return work(db)

        return self._connected(attempt)

    def empty_log(self) -> bool:
        """Move all that is in the log to the file. False if a reader is in the way."""
        return self._connected(empty_log)

    def scrub(self) -> bool:
        """Old copies of rows linger in the gaps of pages, and in the log."""
        self._connected(lambda db: db.execute("VACUUM"))
        return self.empty_log()

    def _connected(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def attempt() -> T:
            self._db = self._db or open_to_write(self.journal)
            return work(self._db)

        with self._turn:
            try:
                self._check()
                return self._mending(attempt)
            except TROUBLE:
                self._disconnect()  # a connection made on a read-only disk stays read-only
                raise

    def _check(self) -> None:
        """Nothing is written until this has passed, since a write would bury the evidence."""
        self.take()
        if not self._checked and self.journal.exists():
            self._mending(self._examine)
            with suppress(OSError):
                (self.path / SUSPECT).unlink()
        self._checked = True

    def _examine(self) -> None:
        if is_cut_short(self.journal):
            raise Damaged("its log is cut short")
        if (self.path / SUSPECT).exists() or self.journal.stat().st_size <= CHECKED_AT_START:
            self._read(store.verify)
        if is_outdated(self.journal):  # or else every read until the first write would copy it all
            with suppress(sqlite3.OperationalError):
                open_to_write(self.journal).close()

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


@contextmanager
def editing(data: Path | None) -> Iterator[Folder]:
    """The folder, for a command that changes it while no box runs. Trouble becomes a refusal."""
    with explained(data_folder(data)), Folder(data, "Stop it first.") as folder:
        try:
            yield folder
        finally:
            for news in folder.news:
                _log.warning(news)


def write(data: Path | None, work: Callable[[sqlite3.Connection], T]) -> T:
    """Do the work in one durable transaction, whether or not a box has the folder."""
    with suppress(InUse), editing(data) as folder:
        return folder.write(work)
    path = data_folder(data)
    with explained(path), closing(open_to_write(path / JOURNAL)) as db, transaction(db):
        return work(db)
