"""The journal's named items, as `core.items.Items` describes them."""

from collections.abc import Iterable
from pathlib import Path

from catbox.core.items import Item
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.folder import write


class JournalItems:
    """A data folder's items. It holds nothing open, so it works whether or not a box runs."""

    def __init__(self, data: Path | None) -> None:
        self._data = data

    def get(self, key: str) -> bytes | None:
        with reading(self._data) as db:
            return store.item(db, key)

    def keys(self, prefix: str = "") -> list[str]:
        with reading(self._data) as db:
            keys = [key.decode() for (key,) in db.execute("SELECT key FROM items ORDER BY key")]
        return [key for key in keys if key.startswith(prefix)]

    def put(self, key: str, value: bytes, person: str | None = None) -> None:
        self.update([Item(key, value, person)])

    def delete(self, key: str) -> None:
        self.update([Item(key, None)])

    def update(self, items: Iterable[Item]) -> None:
        changes = list(items)
        write(self._data, lambda db: store.put_items(db, changes))
