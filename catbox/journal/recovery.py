"""Recover games from a damaged journal.

SQLite will not read past a broken header, schema or tree, and Python's build has no `.recover`.
So this looks for rows on every page of the file and its log, as laid out in
https://www.sqlite.org/fileformat.html, and believes those whose checksum holds.
"""

import sqlite3
import struct
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path

from msgspec import DecodeError, json

from catbox.core.language import ngettext
from catbox.core.memory import Memory
from catbox.core.saved import Outcome
from catbox.journal import store
from catbox.journal.database import open_to_write, transaction
from catbox.journal.log import PAGE_SIZE, frames, log_of

LEAF = 13
INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)  # by serial type

Row = list[int | bytes]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("larger than any number of ours")


def _columns(record: bytes) -> Row:
    body, at = _varint(record, 0)
    header_end = min(body, 32)
    row: Row = []
    while at < header_end:
        serial, at = _varint(record, at)
        size = INTEGER_SIZES[serial] if serial < 12 else (serial - 12) // 2
        value = record[body : body + size]
        row.append(value if serial >= 12 else 1 if serial == 9 else int.from_bytes(value))
        body += size
    return row


def _cell(leaf: bytes, at: int, page: Callable[[int], bytes]) -> Row:
    """The row id, then the columns."""
    size, at = _varint(leaf, at)
    rowid, at = _varint(leaf, at)
    most, least = PAGE_SIZE - 35, (PAGE_SIZE - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (PAGE_SIZE - 4)
    local = least if local > most else local
    record = bytearray(leaf[at : at + local])
    link, seen = leaf[at + local : at + local + 4], set()
    while len(record) < size and link not in seen:
        seen.add(link)
        overflow = page(int.from_bytes(link))
        link = overflow[:4]
        record += overflow[4:]
    return [rowid, *_columns(bytes(record))]


def _rows(path: Path) -> Iterator[Row]:
    """Oldest first, and from every copy of a page, since the newest may be the one that is hurt."""
    logged = frames(path)
    newest = {frame.number: frame.page for frame in logged}
    unreadable = suppress(LookupError, ValueError, OSError, struct.error)
    with path.open("rb") as file:

        def filed(number: int) -> bytes:
            with suppress(OSError):
                file.seek((number - 1) * PAGE_SIZE)
                return file.read(PAGE_SIZE)
            return b""

        numbers = range(1, path.stat().st_size // PAGE_SIZE + 2)
        for leaf in chain(map(filed, numbers), (frame.page for frame in logged)):
            with unreadable:
                if leaf[0] == LEAF:
                    for at in struct.unpack_from(f">{int.from_bytes(leaf[3:5])}H", leaf, 8):
                        with unreadable:
                            yield _cell(leaf, at, lambda n: newest.get(n) or filed(n))


def _believe(db: sqlite3.Connection, row: Row) -> None:
    match row:
        case [int(game), _, _, _, _, bytes(cover), crc] if crc == store.checksum(game, cover):
            store.put_cover(db, game, json.decode(cover, type=store.Cover))
        case [_, int(game), int(number), bytes(outcome), bytes(page), crc]:
            if crc == store.checksum(game, number, outcome, page):
                json.decode(outcome, type=Outcome)
                store.put_page(db, game, number, outcome, page)
        case [_, bytes(memory), crc] if crc == store.checksum("memory", memory):
            json.decode(memory, type=Memory)
            store.put_memory(db, memory)


def _rebuild(path: Path, db: sqlite3.Connection) -> int:
    for row in _rows(path):
        # A row that we could not read again, or a stale copy of a page that is already found.
        with suppress(DecodeError, sqlite3.IntegrityError):
            _believe(db, row)
    # A page means nothing without its heading and the pages before it.
    db.execute("DELETE FROM pages WHERE game NOT IN (SELECT number FROM games)")
    db.execute("""DELETE FROM pages WHERE rowid IN (SELECT place FROM (
        SELECT rowid AS place, number, row_number() OVER (PARTITION BY game ORDER BY number) AS n
        FROM pages) WHERE number >= n)""")
    db.execute("DELETE FROM games WHERE number NOT IN (SELECT game FROM pages)")
    db.execute("DELETE FROM uncounted WHERE game NOT IN (SELECT number FROM games)")
    return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def spare_for(path: Path) -> Path:
    """A clear place to build the file that will take this one's place."""
    spare = path.with_suffix(".new")
    for ending in ("", "-wal", "-shm", "-journal"):
        spare.with_name(spare.name + ending).unlink(missing_ok=True)
    return spare


def set_aside(path: Path, why: str) -> Path:
    """Move a journal and its log to a name that nothing else has."""
    names = (path.with_suffix(f".{why}-{n}.db") for n in count(1))
    aside = next(name for name in names if not name.exists())
    if log_of(path).exists():
        log_of(path).rename(log_of(aside))
    path.rename(aside)
    path.with_name(path.name + "-shm").unlink(missing_ok=True)
    return aside


def recover(path: Path) -> str:
    """Put what can be read in the damaged journal's place. Returns the news."""
    spare = spare_for(path)
    with closing(open_to_write(spare)) as db:
        with transaction(db):
            found = _rebuild(path, db)
        db.execute("PRAGMA journal_mode = DELETE")  # fails unless all of the log is in the file
    aside = set_aside(path, "damaged")
    spare.rename(path)
    return ngettext(
        "The journal was damaged. It is kept as {file}, and {n} game was recovered from it.",
        "The journal was damaged. It is kept as {file}, and {n} games were recovered from it.",
        found,
        file=aside,
    )
