"""The journal's formats, and the steps from each to the next.

To change the format, add a step to `MIGRATIONS` and a sample to tests/journal/formats.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from msgspec import Struct, json
from msgspec.structs import replace

from catbox.core.catalogue import kinds
from catbox.core.errors import Refusal
from catbox.core.family import Person, new_id
from catbox.core.items import Item
from catbox.core.memory import upgraded
from catbox.core.saved import Heading
from catbox.journal import store
from catbox.journal.store import Damaged

APPLICATION_ID = int.from_bytes(b"CATB")
ADOPTED = "adopted"  # the item that lists old files whose contents are now in the journal


class _OldGameRow(Struct):
    heading: Heading
    started: int
    forgotten: tuple[str, ...] = ()  # seats


def _give_people_ids(db: sqlite3.Connection) -> None:
    copies = db.execute("SELECT memory, crc FROM memory").fetchall()
    if sound := [text for text, crc in copies if crc == store.checksum("memory", text)]:
        store.put_memory(db, upgraded(sound[0]))
    elif copies:
        raise Damaged("the family cannot be read")
    known = store.by_id(store.family(db))
    for number, text, crc in db.execute("SELECT number, heading, crc FROM games").fetchall():
        store.check(crc, number, text)
        old = store.decode(text, _OldGameRow)
        heading = replace(old.heading, people={seat: new_id() for seat in old.forgotten})
        store.put_game(db, number, store.GameRow(store.identified(db, heading, known), old.started))
    if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'recordings'").fetchone():  # a backup
        for path, wav, crc in db.execute("SELECT * FROM recordings").fetchall():
            store.check(crc, path, wav)
            _put_recording(db, Path(path.decode()), wav)


def _put_recording(db: sqlite3.Connection, path: Path, wav: bytes) -> None:
    """`path` ends in "names/NAME.wav" or "LANGUAGE/KEY.wav"."""
    shelf, key = path.parent.name, unquote(path.stem)
    if shelf != "names":
        store.put_items(db, [Item(f"voice/{shelf}/{key}", wav)])
        return
    people = store.family(db).everyone
    alike = store.namesakes(people, key, guest=False) or store.namesakes(people, key, guest=True)
    owner = alike[-1] if alike else Person(key, status="former")
    store.put_people(db, [owner])
    store.put_items(db, [Item(f"voice/name/{owner.id}", wav, owner.id)])


MIGRATIONS: list[Iterable[str | Callable[[sqlite3.Connection], None]]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
            bots INTEGER NOT NULL, cover TEXT NOT NULL, crc INTEGER NOT NULL)""",
        "CREATE INDEX games_by_kind ON games (kind, bots)",
        """CREATE TABLE pages (
            game INTEGER NOT NULL, number INTEGER NOT NULL, outcome TEXT NOT NULL,
            page TEXT NOT NULL, crc INTEGER NOT NULL, UNIQUE (game, number))""",
        "CREATE TABLE uncounted (game INTEGER PRIMARY KEY)",
    ),
    ("CREATE TABLE memory (memory TEXT NOT NULL, crc INTEGER NOT NULL)",),
    (
        "CREATE TABLE items (key TEXT PRIMARY KEY, person TEXT, value BLOB, crc INTEGER)",
        "ALTER TABLE games RENAME COLUMN cover TO heading",
        _give_people_ids,
        *map(
            "DROP TABLE IF EXISTS {}".format,
            ("memory", "recordings", "strays", "tallies", "totals"),
        ),
        "CREATE TABLE tallies (game INTEGER, who TEXT, kind TEXT, tally, PRIMARY KEY (game, who))",
        "CREATE INDEX tallies_by_who ON tallies (who, kind, game)",
        "CREATE TABLE totals (who TEXT, kind TEXT, tally, PRIMARY KEY (who, kind))",
        "INSERT OR IGNORE INTO uncounted SELECT number FROM games",
    ),
]
LATEST = len(MIGRATIONS)


def format_of(db: sqlite3.Connection, path: Path | None = None) -> int:
    """The format's number; 0 for an empty file."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = version > 0 and db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if ours and version > LATEST:
        raise Refusal(
            f"{path or 'The journal'} has format {version}, from a newer catbox; this one reads up "
            f"to format {LATEST}. It was left untouched. Upgrade catbox."
        )
    # A view or a trigger would be someone else's code, run by us.
    found = {kind for (kind,) in db.execute("SELECT type FROM sqlite_master")}
    if found - ({b"table", b"index"} if ours else set()):
        raise Damaged("not a catbox journal")
    return version if ours else 0


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def migrate(db: sqlite3.Connection, folder: Path | None = None, to: int | None = None) -> None:
    """Upgrade in one transaction. What format 2 kept in other files is taken in from `folder`."""
    to = to or LATEST
    if format_of(db) == to:
        return
    with transaction(db):
        old = format_of(db)
        for step in (each for steps in MIGRATIONS[old:to] for each in steps):
            db.execute(step) if isinstance(step, str) else step(db)
        if folder and old < 3 <= to:
            _adopt_files(db, folder)
        db.execute(f"PRAGMA user_version = {to}")


def has_old_files(folder: Path) -> bool:
    return (folder / "own-voice").exists() or any(folder.glob("party*.*"))


def _adopt_files(db: sqlite3.Connection, folder: Path) -> None:
    if not has_old_files(folder):
        return
    files = ["own-voice"]
    for kind in kinds().values():
        if adopted := kind.archive().adopt(folder, store.family(db)):
            store.put_people(db, adopted.guests)
            store.put_items(db, adopted.items)
            files += [file.name for file in adopted.files]
    for path in sorted(folder.glob("own-voice/*/*.wav")):
        _put_recording(db, path, path.read_bytes())
    store.put_items(db, [Item(ADOPTED, json.encode(files))])


def delete_adopted_files(db: sqlite3.Connection, folder: Path) -> None:
    """Delete the files that a migration took in. It comes after the commit, so none is lost."""
    if listed := store.item(db, ADOPTED):
        for name in store.decode(listed, list[str]):
            delete(folder / name)
        store.put_items(db, [Item(ADOPTED, None)])


def delete(path: Path) -> None:
    from shutil import rmtree

    rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)
