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
from catbox.journal.database import TROUBLE, connect, log_of, open_to_read

ROLLING = 3  # backups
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
    """The file appears only once it is whole and has been checked."""
    with replacing(target) as draft, closing(connect(Path(draft.name))) as db:
        yield db
        db.execute("PRAGMA journal_mode = DELETE")  # one file, which any medium can hold
        store.verify(db)


def copy(db: sqlite3.Connection, target: Path, changes: Iterable[Item] = ()) -> None:
    with _writing(target) as new:
        db.backup(new)
        store.put_items(new, changes)


def roll(journal: Path) -> None:
    """Make another rolling backup, and then drop the oldest."""
    with closing(open_to_read(journal)) as db:
        copy(db, next_name(journal.parent, "backup"))
    delete(numbered(journal.parent, "backup")[:-ROLLING])


def delete(paths: Iterable[Path]) -> None:
    """Each with any files that SQLite keeps beside it."""
    for path in paths:
        for ending in ("-wal", "-shm", ""):
            formats.delete(Path(f"{path}{ending}"))


def recover(journal: Path) -> str:
    """Replace a damaged journal with the last sound backup and its own sound rows. Returns news."""
    from shutil import copyfile

    folder = journal.parent
    aside, version = next_name(folder, "damaged"), len(formats.MIGRATIONS)
    try:
        for source, target in ((journal, aside), (log_of(journal), log_of(aside))):
            if source.exists():
                copyfile(source, target)
        with _writing(journal) as db:
            with closing(connect(journal, "mode=ro")) as damaged:
                with suppress(*TROUBLE):
                    damaged.execute("PRAGMA writable_schema = ON")  # or a short file is refused
                    version = formats.format_of(damaged) or version
                if not (version == len(formats.MIGRATIONS) and _from_backup(folder, db)):
                    formats.migrate(db, folder, version)
                with formats.transaction(db):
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
    return ngettext(
        "The journal was damaged. It is kept as {file}, and {n} game was recovered from it.",
        "The journal was damaged. It is kept as {file}, and {n} games were recovered from it.",
        found,
        file=aside,
    )


def _from_backup(folder: Path, db: sqlite3.Connection) -> bool:
    for path in reversed(numbered(folder, "backup")):
        with suppress(*TROUBLE, Refusal), closing(open_to_read(path)) as backup:
            store.verify(backup)
            backup.backup(db)
            return True
    return False


def _rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """From both ends, since SQLite stops at the first page that it cannot read."""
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
            db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", game)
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
