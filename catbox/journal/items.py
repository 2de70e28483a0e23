"""The journal's named items, as `core.items.Items` describes them."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from catbox.core.items import Item
from catbox.journal import store
from catbox.journal.database import Damaged, reading
from catbox.journal.folder import write


class JournalItems:
    """Holds nothing open, so it works alike inside a box, beside one and without one."""

    def __init__(self, data: Path | None) -> None:
        self._data = data

    def get(self, key: str) -> bytes | None:
        with reading(self._data) as db:
            row = db.execute("SELECT person, value, crc FROM items WHERE key = ?", (key,))
            for person, value, crc in row:
                if crc != store.checksum("item", key.encode(), person, value):
                    raise Damaged("an item fails its checksum")
                return bytes(value)
        return None

    def keys(self, prefix: str = "") -> list[str]:
        with reading(self._data) as db:
            keys = [key.decode() for (key,) in db.execute("SELECT key FROM items ORDER BY key")]
        return [key for key in keys if key.startswith(prefix)]

    def put(self, key: str, value: bytes, person: str | None = None) -> None:
        self.update([Item(key, value, person)])

    def delete(self, key: str) -> None:
        self.update([Item(key, None)])

    def update(self, items: Iterable[Item]) -> None:
        def work(db: sqlite3.Connection) -> None:
            for key, value, person in items:
                crc = store.checksum("item", key.encode(), (person or "").encode(), value)
                db.execute(
                    "REPLACE INTO items VALUES (?, ?, ?, ?)", (key, person or "", value, crc)
                )
            db.execute("DELETE FROM items WHERE value IS NULL")

        write(self._data, work)
