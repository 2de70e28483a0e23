"""The data folder, locked for the one catbox that may write to it."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.files import sync, write_durably
from catbox.core.items import Item
from catbox.core.language import _
from catbox.core.memory import Memory
from catbox.journal import copies, forgetting, formats, store, tallies
from catbox.journal.copies import RESTORING
from catbox.journal.database import (
    JOURNAL,
    SUSPECT,
    TROUBLE,
    cause,
    data_folder,
    empty_log,
    explained,
    is_damage,
    open_to_read,
    open_to_write,
)
from catbox.journal.formats import transaction
from catbox.runtime.locks import InUse, lock_folder

# A larger journal would delay the start. It is checked whenever it is backed up.
CHECKED_AT_START = 4 * 2**20
ANOTHER_FOLDER = "Stop it, or give this one another folder with --data."
SETTINGS_PATH = "settings/path"  # the item that says where a waiting backup's settings go

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Folder:
    """An open data folder. One that is in use or newer is refused; a bad disk stops only writes."""

    def __init__(self, data: Path | None, cure: str = ANOTHER_FOLDER) -> None:
        """`cure` is what to do about another catbox that has the folder."""
        self.path = data_folder(data)
        self.journal = self.path / JOURNAL
        self.news: list[str] = []  # for whoever can tell a grown-up
        self.on_forget: Callable[[set[str]], None] = lambda names: None  # for the settings file
        self._cure = cure
        self._checked = False
        self._held: ExitStack | None = None
        self._db: sqlite3.Connection | None = None
        self._turn = threading.RLock()
        self._copying = threading.RLock()  # so that no copy is made while someone is forgotten
        try:
            with suppress(*TROUBLE):  # the first write meets it again, and reports it
                self._check()
                self._finish_what_was_cut_off()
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

    def read(self, work: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        """Do the work on a connection of its own, or return `otherwise` if the disk fails."""
        with suppress(*TROUBLE):
            return self._mending(lambda: self._read(work))
        return otherwise

    def memory(self) -> Memory:
        return self.read(store.memory, Memory())

    def newcomer(self) -> bool:
        """Has no person ever played here?"""
        played = "SELECT 1 FROM games WHERE bots = 0"
        return self.read(lambda db: not db.execute(played).fetchone(), False)

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do the work in one transaction, which is durable when this returns."""

        def attempt(db: sqlite3.Connection) -> T:
            with transaction(db):
                return work(db)

        return self._connected(attempt)

    def empty_log(self) -> bool:
        return self._connected(empty_log)

    def back_up(self) -> None:
        """Make a rolling backup. Trouble is the writer's to report, and damage is mended later."""
        with self._copying, suppress(Refusal), explained(self.path):
            if self._checked and self.journal.exists():
                copies.roll(self.journal)

    def forget(self, people: Sequence[Person]) -> bool:
        """Delete these people everywhere. False if a reader is in the way: then ask again."""
        with self._copying:
            gone = self._connected(
                lambda db: forgetting.forget(db, self.path, people, self.on_forget)
            )
            if gone:
                self.back_up()
        return gone

    def finish_restore(self) -> Path | None:
        """Put the waiting backup in place. Returns where the journal that it replaces is kept.

        The backup is deleted last, so after a kill the next writer does all of this again.
        """
        aside, staged = None, self.path / RESTORING
        try:
            with closing(open_to_read(staged)) as new:
                text = store.item(new, copies.SETTINGS)
                file = Path(os.fsdecode(store.item(new, SETTINGS_PATH) or b""))
                old = file.read_bytes() if file.is_file() else None
                if self.journal.exists() or (text is not None and old not in (None, text)):
                    aside = copies.next_name(self.path, "replaced")
                    kept = [Item(copies.SETTINGS, old)]
                    self._connected(lambda db: copies.copy(db, aside, kept))
                # A recovery would mix the rolling backups with the new journal.
                copies.delete(copies.numbered(self.path, "backup"))
                self._connected(new.backup)  # which is one transaction
            spent = [Item(copies.SETTINGS, None), Item(SETTINGS_PATH, None)]
            self.write(lambda db: store.put_items(db, spent))
            if text is not None:
                write_durably(file, text)
        except TROUBLE:
            staged.unlink()  # or it would one day replace the games that are played from now on
            raise
        staged.unlink()
        sync(self.path)
        return aside

    def _finish_what_was_cut_off(self) -> None:
        copies.delete(copies.drafts(self.path))
        if (self.path / RESTORING).exists():
            try:
                self.finish_restore()
            except TROUBLE as error:
                failed = _("The backup could not be restored: {cause}.", cause=cause(error))
                self.news.append(failed)
        if self.journal.exists() and self._read(forgetting.is_unfinished):
            self.forget([])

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
        """Lock the folder and look for damage, once, before any write could add to it."""
        self.take()
        if not self._checked and (self.journal.exists() or formats.has_old_files(self.path)):
            self._mending(self._examine)
        self._checked = True

    def _examine(self) -> None:
        size = self.journal.stat().st_size if self.journal.exists() else None
        if size == 0 and copies.numbered(self.path, "backup"):
            raise store.Damaged("the file is empty")
        suspect = self.path / SUSPECT
        if suspect.exists() or (size or 0) <= CHECKED_AT_START:
            self._read(store.verify)
        if copies.has_old_format(self.journal) and not copies.is_backed_up(self.journal):
            with suppress(sqlite3.OperationalError, OSError):  # a full disk, which the writer meets
                copies.roll(self.journal)
        # Opening migrates it, or else every read until the first write would do so in a copy.
        with suppress(sqlite3.OperationalError), closing(open_to_write(self.journal)) as db:
            if suspect.exists():
                with transaction(db):
                    tallies.start_again(db)  # which have no checksums
                suspect.unlink()

    def _read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with closing(open_to_read(self.journal)) as db:
            return work(db)

    def _mending(self, attempt: Callable[[], T]) -> T:
        try:
            return attempt()
        except TROUBLE as error:
            if not (is_damage(error) and self._held):
                raise
        with self._turn:
            self._disconnect()
            self.news.append(copies.recover(self.journal))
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
    with explained(path), closing(open_to_write(path / JOURNAL)) as db:
        db.execute("PRAGMA busy_timeout = 30000")  # the box may be forgetting someone
        with transaction(db):
            return work(db)


def bring_up_to_date(data: Path | None) -> None:
    """Migrate the journal now. Until then, people's ids are made up afresh for each reader."""
    if os.path.exists(data_folder(data)):  # noqa: PTH110 (Path.exists may raise)
        with suppress(InUse), editing(data):
            pass


def finish_restore(data: Path | None) -> None:
    """Finish any restore that is waiting. Call it before the settings file is read."""
    if os.path.exists(data_folder(data) / RESTORING):  # noqa: PTH110
        bring_up_to_date(data)
