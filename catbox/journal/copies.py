"""Whole copies of the journal: rolling backups, and rebuilding a damaged journal from them."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from catbox.core.errors import Refusal
from catbox.core.files import replacing
from catbox.core.items import Item
from catbox.core.language import ngettext
from catbox.core.saved import Outcome
from catbox.journal import formats, store, tallies
from catbox.journal.database import TROUBLE, connect, log_of, open_as_found, open_to_read

ROLLING = 3  # backups
FIRST_PAGE = 4096  # bytes
RESTORING = "catbox.restoring.db"  # a checked backup, which the next writer puts in place
SCRATCH = ".catbox-scratch-"  # begins the name of a folder for an upload or a download
SETTINGS = "settings"  # the item that holds the settings file, in a copy that can be restored


def drafts(folder: Path) -> list[Path]:
    """Copies that are being made, or that a kill left half made."""
    return [*folder.glob(".catbox*.db.*"), *folder.glob(f"{SCRATCH}*")]


def numbered(folder: Path, why: str) -> list[Path]:
    """The files called catbox.WHY-N.db, oldest first."""
    found = (path for path in folder.glob(f"catbox.{why}-*.db") if _number(path).isdecimal())
    return sorted(found, key=lambda path: int(_number(path)))


def _number(path: Path) -> str:
    return path.stem.partition("-")[2]


def next_name(folder: Path, why: str) -> Path:
    last = max((int(_number(path)) for path in numbered(folder, why)), default=0)
    return folder / f"catbox.{why}-{last + 1}.db"


@contextmanager
def _writing(target: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which takes the target's place once it is whole and has been checked."""
    with replacing(target) as draft, closing(connect(Path(draft.name))) as db:
        yield db
        db.execute("PRAGMA journal_mode = DELETE")  # one file, which any medium can hold
        if formats.format_of(db) == formats.LATEST:
            store.verify(db)


def copy(db: sqlite3.Connection, target: Path, changes: Iterable[Item] = ()) -> None:
    with _writing(target) as new:
        db.backup(new)
        store.put_items(new, changes)


def roll(journal: Path) -> None:
    """Make another rolling backup, and then drop the oldest."""
    with closing(open_as_found(journal)) as db:
        copy(db, next_name(journal.parent, "backup"))
    delete(numbered(journal.parent, "backup")[:-ROLLING])


def has_old_format(journal: Path) -> bool:
    return 0 < _progress(journal)[0] < formats.LATEST


def is_backed_up(journal: Path) -> bool:
    """Has the last rolling backup the journal's format and its last page?"""
    backups = numbered(journal.parent, "backup")
    return bool(backups) and _progress(backups[-1]) == _progress(journal)


def _progress(path: Path) -> tuple[int, int | None]:
    with suppress(*TROUBLE, Refusal), closing(open_as_found(path)) as db:
        return formats.format_of(db), db.execute("SELECT max(rowid) FROM pages").fetchone()[0]
    return 0, None


def delete(paths: Iterable[Path]) -> None:
    """Delete databases, with any files that SQLite keeps beside them."""
    for path in paths:
        for ending in ("-wal", "-shm", ""):
            formats.delete(Path(f"{path}{ending}"))


def recover(journal: Path) -> str:
    """Replace a damaged journal with the last sound backup and its own sound rows. Returns news."""
    folder = journal.parent
    aside, readable = next_name(folder, "damaged"), folder / ".catbox.db.readable"
    try:
        _copy_files(journal, aside)
        version = _format_of_damaged(journal)
        with _writing(journal) as db:
            backup = _from_backup(folder, db, version)
            formats.migrate(db, folder, formats.format_of(db) or version or formats.LATEST)
            if backup and not version:  # borrow its first page, which says where the tables are
                _copy_files(journal, readable)
                with backup.open("rb") as source, readable.open("r+b") as target:
                    target.write(source.read(FIRST_PAGE))
                    target.seek(28)  # the number of pages, which SQLite then works out
                    target.write(bytes(4))
            damaged = _open_damaged(readable if readable.exists() else journal)
            with closing(damaged), formats.transaction(db):
                _salvage(damaged, db)
            formats.migrate(db, folder)
            tallies.start_again(db)
            [(found,)] = db.execute("SELECT count(*) FROM games")
            store.verify(db)  # before the log goes
            for ending in ("-wal", "-shm"):
                Path(f"{journal}{ending}").unlink(missing_ok=True)
    except TROUBLE:
        delete([aside])
        raise
    finally:
        delete([readable])
    return ngettext(
        "The journal was damaged. It is kept as {file}, and {n} game was recovered from it.",
        "The journal was damaged. It is kept as {file}, and {n} games were recovered from it.",
        found,
        file=aside,
    )


def _copy_files(journal: Path, target: Path) -> None:
    from shutil import copyfile

    copyfile(journal, target)
    if log_of(journal).exists():
        copyfile(log_of(journal), log_of(target))


def _open_damaged(path: Path) -> sqlite3.Connection:
    db = connect(path, "mode=ro")
    with suppress(*TROUBLE):
        db.execute("PRAGMA writable_schema = ON")  # or a short file is refused
    return db


def _format_of_damaged(path: Path) -> int:
    """The format's number, or 0 if the first page cannot be read."""
    with suppress(*TROUBLE), closing(_open_damaged(path)) as db:
        return formats.format_of(db)
    return 0


def _from_backup(folder: Path, db: sqlite3.Connection, version: int) -> Path | None:
    """Fill `db` from the last sound backup of that format, or for 0 of any. Returns which."""
    for path in reversed(numbered(folder, "backup")):
        with suppress(*TROUBLE, Refusal), closing(open_as_found(path)) as backup:
            with closing(open_to_read(path)) as upgraded:
                store.verify(upgraded)
            if (found := formats.format_of(backup)) and version in (0, found):
                backup.backup(db)
                return path
    return None


def _rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """A table's rows, read from both ends, since SQLite stops at the first damaged page."""
    for order in ("ASC", "DESC"):
        with suppress(*TROUBLE):
            yield from db.execute(f"SELECT * FROM {table} ORDER BY rowid {order}")
            return


def _salvage(damaged: sqlite3.Connection, db: sqlite3.Connection) -> None:
    for table in ("games", "pages", "items", "memory"):
        for row in _rows(damaged, table):
            with suppress(store.Damaged, sqlite3.IntegrityError):
                _put_if_sound(db, table, row)
    # A page means nothing without its game and the pages before it.
    db.execute("DELETE FROM pages WHERE game NOT IN (SELECT number FROM games)")
    db.execute("""DELETE FROM pages WHERE rowid IN (SELECT place FROM (
        SELECT rowid AS place, number, row_number() OVER (PARTITION BY game ORDER BY number) AS n
        FROM pages) WHERE number >= n)""")
    db.execute("DELETE FROM games WHERE number NOT IN (SELECT game FROM pages)")


def _put_if_sound(db: sqlite3.Connection, table: str, row: tuple[object, ...]) -> None:
    match table, row:
        case "games", (int(number), _, _, _, bytes(text), crc):
            store.check(crc, number, text)
            heading = store.decode(text, store.GameRow).heading
            game = (number, heading.id, heading.game, heading.bots_only, text, crc)
            db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?)", game)
        case "pages", (game_number, number, bytes(outcome), bytes(page), crc):
            store.check(crc, game_number, number, outcome, page)
            store.decode(outcome, Outcome)
            db.execute("REPLACE INTO pages VALUES (?, ?, ?, ?, ?)", row)
        case "items", (bytes(key), bytes(owner), bytes(value), crc):
            store.check(crc, key, owner, value)
            store.put_items(db, [Item(key.decode(), value, owner.decode())])
        case "memory", (text, crc):  # of format 2
            store.check(crc, "memory", text)
            db.execute("INSERT INTO memory VALUES (?, ?)", row)
