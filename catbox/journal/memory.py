"""The family and the remembered choices, as one value. It is kept twice, lest a bit should flip."""

import sqlite3
from pathlib import Path

from msgspec import DecodeError, json
from msgspec.structs import replace

from catbox.core.family import Family
from catbox.core.memory import Memory
from catbox.journal import names, store
from catbox.journal.database import Damaged, reading


def read(db: sqlite3.Connection) -> Memory:
    rows = db.execute("SELECT memory, crc FROM memory").fetchall()
    for text, crc in rows:
        if crc == store.checksum("memory", text):
            try:
                return json.decode(text, type=Memory)
            except DecodeError:
                continue
    if rows:
        raise Damaged("the family cannot be read")
    return Memory()


def recall(data: Path | None) -> Memory:
    with reading(data) as db:
        return read(db)


def keep(db: sqlite3.Connection, memory: Memory, renamed: tuple[str, str] | None = None) -> None:
    """`renamed` is an old name and a new, which the stored games then follow."""
    store.put_memory(db, json.encode(memory))
    if renamed and renamed[1]:
        names.rename(db, *renamed)


def with_stored_people(db: sqlite3.Connection, memory: Memory) -> Memory:
    """For a box that could not read its family at the start, and must not write over it."""
    unseen = (each for each in read(db).family.people if not memory.family.get(each.name))
    return replace(memory, family=Family((*unseen, *memory.family.people)))
