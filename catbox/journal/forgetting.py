"""Deleting people from the journal and from every copy of it in the data folder."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.inputs import person
from catbox.core.items import Item
from catbox.journal import copies, store
from catbox.journal.database import TROUBLE, empty_log, open_to_write
from catbox.journal.formats import delete, transaction

_UNSCRUBBED = "unscrubbed"  # an item that stands while deleted bytes may still be in the file
# Copies that cannot be edited, or are soon made again, and drafts that a kill left behind.
_DELETED = (
    "catbox.backup-*", "catbox.damaged-*", "catbox.new*", ".catbox.*", "before-update*",
    "own-voice.new",
)  # fmt: skip


def forget(db: sqlite3.Connection, folder: Path, people: Sequence[Person]) -> bool:
    """False if a reader keeps old bytes in the log. It is safe to do again.

    The copies go first, so after a kill either the people are still listed and can be forgotten
    again, or `is_unfinished` is true.
    """
    known = store.by_id(store.family(db))
    people = [known.get(each.id, each) for each in people]  # for their names
    for path in [path for pattern in _DELETED for path in folder.glob(pattern)]:
        delete(path)
    names = {person(each.name) for each in people}
    for path in folder.glob("own-voice.replaced-*/names/*"):
        if person(unquote(path.name.partition(".")[0])) in names:
            path.unlink()
    for path in copies.numbered(folder, "replaced") + list(folder.glob("catbox.restoring.db")):
        _forget_in_copy(path, people)
    return _forget_in(db, people)


def is_unfinished(db: sqlite3.Connection) -> bool:
    return store.item(db, _UNSCRUBBED) is not None


def _forget_in_copy(path: Path, people: Sequence[Person]) -> None:
    try:
        with closing(open_to_write(path)) as db:
            if "replaced" in path.name:
                store.put_items(db, [Item(copies.SETTINGS, None)])  # which may name them
            if _forget_in(db, people):
                db.execute("PRAGMA journal_mode = DELETE")
                return
    except (*TROUBLE, Refusal):
        pass
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()


def _forget_in(db: sqlite3.Connection, people: Sequence[Person]) -> bool:
    with transaction(db):
        known, ids = store.by_id(store.family(db)), {each.id for each in people}
        for each in people:
            if each.id not in known:  # this journal may have met them under another id
                alike = store.namesakes(known.values(), each.name, each.status == "guest")
                ids |= {other.id for other in alike}
        for who in filter(None, ids):
            store.forget(db, who)
        store.put_items(db, [Item(_UNSCRUBBED, b"")])
    db.execute("VACUUM")  # old copies of rows linger in the gaps of pages
    if not empty_log(db):
        return False
    store.put_items(db, [Item(_UNSCRUBBED, None)])
    return True
