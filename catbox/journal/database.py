"""The journal's file: where it is, how it is opened, and what to say when that fails."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from catbox.core.errors import Refusal
from catbox.core.language import N_
from catbox.core.memory import Memory
from catbox.journal import formats, store
from catbox.journal.formats import format_of
from catbox.journal.store import Damaged, LeaveOut

JOURNAL = "catbox.db"
SUSPECT = "suspect"  # left by a reader that met damage, so that the next start checks every page
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)
_UNUSABLE = N_(
    "The journal in {folder} cannot be used: {cause}. "
    "Check that the disk has room and that the folder is yours."
)
_DAMAGED = N_("The journal in {folder} is damaged. Restart the box, which then mends it.")

_log = logging.getLogger(__name__)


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


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log."""
    return path.with_name(path.name + "-wal")


def connect(path: Path | None, how: str = "") -> sqlite3.Connection:
    """Open a database. With no path, a scratch one that leaves no file and takes little memory."""
    address = f"{path.absolute().as_uri()}?{how}" if path else ""
    db = sqlite3.connect(
        address, uri=True, timeout=1, isolation_level=None, check_same_thread=False
    )
    db.text_factory = bytes  # checked and decoded later, so that damage is ours to report
    return db


def _home_of(path: Path) -> Path | None:
    """The folder whose old files a migration takes in. A copy of a journal has none."""
    return path.parent if path.name == JOURNAL else None


def open_to_write(path: Path) -> sqlite3.Connection:
    db = connect(path, "mode=rwc")
    try:
        format_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")  # one sync a commit, and readers hold nobody up
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # without it, macOS only pretends
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA cache_size = -256")
        formats.migrate(db, home := _home_of(path))
        if home:
            formats.delete_adopted_files(db, home)
    except BaseException:
        db.close()
        raise
    return db


def empty_log(db: sqlite3.Connection) -> bool:
    """Move all that is in the log to the file. False if a reader is in the way."""
    db.execute("PRAGMA busy_timeout = 200")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute("PRAGMA busy_timeout = 1000")


def open_as_found(path: Path) -> sqlite3.Connection:
    """Open a journal to read it, in whichever format it has."""
    if not (logged := log_of(path).exists()):
        # Even a reader leaves files beside a database, and a newer one is not ours to touch.
        with closing(connect(path, "immutable=1")) as db, suppress(sqlite3.Error):
            format_of(db, path)
    try:
        return _begun(connect(path, "mode=ro"), path)
    except sqlite3.OperationalError as error:
        if is_damage(error):
            raise
    # A full or read-only disk has no room for the log's index, so do without sharing it.
    db = connect(path, "mode=ro&vfs=unix-none" if logged else "immutable=1")
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return _begun(db, path)


def _begun(db: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    try:
        db.execute("BEGIN")  # one steady view, however much the box writes meanwhile
        format_of(db, path)
    except BaseException:
        db.close()
        raise
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a journal and change nothing. A missing one is empty; an old one migrates in a copy."""
    db = open_as_found(path) if path.exists() else connect(None)
    if format_of(db) == formats.LATEST:
        return db
    copy = connect(None)
    with closing(db):
        if format_of(db):
            db.backup(copy)
    formats.migrate(copy, _home_of(path))
    return copy


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn trouble with the journal into a refusal."""
    try:
        yield
    except BrokenPipeError:
        raise
    except TROUBLE as error:
        if not is_damage(error):
            raise Refusal(_UNUSABLE, folder=folder, cause=cause(error)) from None
        _suspect(folder)
        raise Refusal(_DAMAGED, folder=folder) from None


def _suspect(folder: Path) -> None:
    with suppress(OSError):
        (folder / SUSPECT).touch()


def leaving_out(data: Path | None) -> LeaveOut:
    """What a reader of many games does about one that is damaged."""

    def leave_out(number: int) -> None:
        _suspect(data_folder(data))
        _log.warning("Game %d is damaged, and is left out. Restart the box to mend it.", number)

    return leave_out


@contextmanager
def reading(data: Path | None) -> Iterator[sqlite3.Connection]:
    """A connection for reading, which any thread or process may have while the box writes."""
    folder = data_folder(data)
    with explained(folder), closing(open_to_read(folder / JOURNAL)) as db:
        yield db


def recall(data: Path | None) -> Memory:
    with reading(data) as db:
        return store.memory(db)
