"""The journal's file: where it is, its format, and how it is opened."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.journal.log import PAGE_SIZE, has_log, is_cut_short, log_of
from catbox.runtime.locks import HOLDER

JOURNAL = "catbox.db"
SUSPECT = "suspect"  # left by a reader that met damage, so that the next start checks every page
APPLICATION_ID = int.from_bytes(b"CATB")

# Step n takes a journal from format n to n + 1. Add steps; never change one.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
            bots INTEGER NOT NULL, cover TEXT NOT NULL, crc INTEGER NOT NULL)""",
        "CREATE INDEX games_by_kind ON games (kind, bots)",
        """CREATE TABLE pages (
            game INTEGER NOT NULL, number INTEGER NOT NULL, outcome TEXT NOT NULL,
            page TEXT NOT NULL, crc INTEGER NOT NULL, UNIQUE (game, number))""",
        # The rest can be worked out again from the two tables above.
        "CREATE TABLE uncounted (game INTEGER PRIMARY KEY)",
        """CREATE TABLE tallies (
            game INTEGER NOT NULL, person TEXT NOT NULL, tally TEXT NOT NULL,
            PRIMARY KEY (game, person))""",
        "CREATE INDEX tallies_by_person ON tallies (person, game)",
        "CREATE TABLE totals (person TEXT PRIMARY KEY, tally TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE memory (memory TEXT NOT NULL, crc INTEGER NOT NULL)",
        # Pages that did not follow from those before them. Nothing reads them.
        "CREATE TABLE strays (game INTEGER, number INTEGER, outcome TEXT, page TEXT)",
    ),
    ("CREATE TABLE items (key TEXT PRIMARY KEY, person TEXT, value BLOB, crc INTEGER)",),
]
MENDING = "Start `catbox play` again: it sets the file aside and recovers what it can."

_log = logging.getLogger(__name__)


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


def is_damage(error: Exception) -> bool:
    """Is the file at fault, rather than a disk that is full, read-only or busy?"""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    # Our statements are fixed, so a plain error means that a table or the header is wrong.
    spoiled = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, Damaged | UnicodeDecodeError) or code in spoiled


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def data_folder(data: Path | None) -> Path:
    if data is None:
        from platformdirs import user_data_path

        return user_data_path("catbox", appauthor=False)
    folder = data.expanduser().absolute()
    with suppress(OSError):
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"{folder} is not a folder. Give --data a folder to keep games in.")
    return folder


def _connect(path: Path | None, how: str = "") -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{how}" if path else ":memory:"
    db = sqlite3.connect(
        address, uri=True, timeout=1, isolation_level=None, check_same_thread=False
    )
    db.text_factory = bytes  # checked and decoded later, so that damage is ours to report
    return db


def format_of(db: sqlite3.Connection, path: Path | None = None) -> int:
    """The format's version; 0 for an empty file."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if ours and version > len(MIGRATIONS):
        raise Refusal(
            f"{path or 'The journal'} has format {version}, from a newer catbox; this one reads up "
            f"to format {len(MIGRATIONS)}. It was left untouched. Upgrade catbox."
        )
    if not (ours and version > 0) and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("not a catbox journal")
    return version


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def migrate(db: sqlite3.Connection) -> None:
    """All the steps or none, so that a power cut leaves a format that some catbox reads."""
    if format_of(db) == len(MIGRATIONS):
        return
    with transaction(db):
        for step in MIGRATIONS[format_of(db) :]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def open_to_write(path: Path) -> sqlite3.Connection:
    db = _connect(path, "mode=rwc")
    try:
        format_of(db, path)
        db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        db.execute("PRAGMA journal_mode = WAL")  # one sync a commit, and readers hold nobody up
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS only pretends
        db.execute("PRAGMA journal_size_limit = 0")  # so the log holds no frame of an earlier one
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA cache_size = -256")
        migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def empty_log(db: sqlite3.Connection) -> bool:
    """What is only in the log is lost with any bit before it there. False if a reader is in it."""
    db.execute("PRAGMA busy_timeout = 200")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute("PRAGMA busy_timeout = 1000")


def _open_as_found(path: Path) -> sqlite3.Connection:
    logged = has_log(path)
    if logged and path.stat().st_size == 0:
        raise Damaged("the file is empty")  # SQLite would delete the log
    if not log_of(path).exists():
        # Even a reader leaves files beside a database, and a newer one is not ours to touch.
        with closing(_connect(path, "immutable=1")) as db, suppress(sqlite3.Error):
            format_of(db, path)
    try:
        return _tried(_connect(path, "mode=ro"), path)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
    # A full or read-only disk has no room for the log's index, so do without sharing it.
    db = _connect(path, "mode=ro&vfs=unix-none" if logged else "immutable=1")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return _tried(db, path)


def _tried(db: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    try:
        db.execute("BEGIN")  # one steady view, however much the box writes meanwhile
        format_of(db, path)
    except BaseException:
        db.close()
        raise
    return db


def is_outdated(path: Path) -> bool:
    with closing(_open_as_found(path)) as db:
        return format_of(db) < len(MIGRATIONS)


def open_to_read(path: Path) -> sqlite3.Connection:
    """Never changes the file. A missing journal is empty; an older one is migrated in memory."""
    db = _open_as_found(path) if path.exists() else _connect(None)
    if format_of(db) == len(MIGRATIONS):
        return db
    copy = _connect(None)
    with closing(db):
        if format_of(db):
            db.backup(copy)
    migrate(copy)
    return copy


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn trouble with the journal into a refusal."""
    try:
        yield
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        if isinstance(error, BrokenPipeError):
            raise
        if not is_damage(error):
            raise Refusal(
                _(
                    "The journal in {folder} cannot be used: {cause}. "
                    "Check that the disk has room and that the folder is yours.",
                    folder=folder,
                    cause=cause(error),
                )
            ) from None
        _suspect(folder)
        raise Refusal(
            _(
                "The journal in {folder} is damaged. Start `catbox play` again: it sets the file "
                "aside and recovers what it can.",
                folder=folder,
            )
        ) from None


def _suspect(folder: Path) -> None:
    with suppress(OSError):
        (folder / SUSPECT).touch()


def leaving_out(data: Path | None) -> Callable[[int], None]:
    """What a reader of many games does about one that is damaged."""

    def leave_out(number: int) -> None:
        _suspect(data_folder(data))
        _log.warning("Game %d is damaged, and is left out. %s", number, MENDING)

    return leave_out


def _box_is_running(folder: Path) -> bool:
    """Asked without the lock, which a box that is starting would then find taken."""
    with suppress(OSError, ValueError, OverflowError):
        os.kill(int((folder / HOLDER).read_text()), 0)
        return True
    return False


@contextmanager
def reading(data: Path | None) -> Iterator[sqlite3.Connection]:
    """A connection of the caller's own, so any thread or process may read while the box writes."""
    folder = data_folder(data)
    with explained(folder):
        if not _box_is_running(folder) and is_cut_short(folder / JOURNAL):
            _log.warning("The journal's log is damaged, so recent throws are missing. %s", MENDING)
        with closing(open_to_read(folder / JOURNAL)) as db:
            yield db
