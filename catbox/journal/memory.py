"""The family and the remembered choices, for a command that has no box."""

import sqlite3
from pathlib import Path

from catbox.core.memory import Memory
from catbox.journal import store
from catbox.journal.database import reading


def keep(db: sqlite3.Connection, memory: Memory, _renamed: object = None) -> None:
    store.put_memory(db, memory)


def recall(data: Path | None) -> Memory:
    with reading(data) as db:
        return store.memory(db)
