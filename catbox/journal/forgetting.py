"""Deleting people from the journal and from every copy of it in the data folder."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote

from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.inputs import person
from catbox.core.items import Item
from catbox.journal import copies, store
from catbox.journal.database import TROUBLE, empty_log, open_to_write
from catbox.journal.formats import transaction

_SCRUBBING = "scrubbing"  # an item that says what must yet be done to get rid of deleted bytes


def forget(db: sqlite3.Connection, folder: Path, people: Sequence[Person]) -> bool:
    """False if a reader keeps old bytes in the log. It is safe to do again.

    The copies go first, so after a kill either the people are still listed and can be forgotten
    again, or `is_unfinished` is true.
    """
    known = store.by_id(store.family(db))
    people = [known.get(each.id, each) for each in people if not store.is_forgotten(db, each.id)]
    copies.delete(copies.numbered(folder, "backup") + copies.drafts(folder))
    if people:
        copies.delete(copies.numbered(folder, "damaged"))
        copies.delete(
            [*folder.glob("before-update*"), folder / "catbox.new", folder / "own-voice.new"]
        )
        names = {person(each.name) for each in people}
        for path in folder.glob("own-voice.replaced-*/names/*"):
            if person(unquote(path.name.partition(".")[0])) in names:
                path.unlink()
        for path in (*copies.numbered(folder, "replaced"), *folder.glob(copies.RESTORING)):
            _forget_in_copy(path, people)
        _delete_rows(db, people)
    return _scrub(db)


def is_unfinished(db: sqlite3.Connection) -> bool:
    return store.item(db, _SCRUBBING) is not None


def _forget_in_copy(path: Path, people: Sequence[Person]) -> None:
    """A copy that cannot be wiped is deleted."""
    with suppress(*TROUBLE, Refusal), closing(open_to_write(path)) as db:
        if path.name != copies.RESTORING:
            store.put_items(db, [Item(copies.SETTINGS, None)])  # which may name them
        _delete_rows(db, people)
        if _scrub(db):
            db.execute("PRAGMA journal_mode = DELETE")
            return
    copies.delete([path])


def _delete_rows(db: sqlite3.Connection, people: Sequence[Person]) -> None:
    with transaction(db):
        known, ids = store.by_id(store.family(db)), {each.id for each in people}
        for each in people:
            if each.id not in known:  # this journal may have met them under another id
                alike = store.namesakes(known.values(), each.name, each.status == "guest")
                ids |= {other.id for other in alike}
        for who in filter(None, ids):
            store.forget(db, who)
        store.put_items(db, [Item(_SCRUBBING, b"file")])


def _scrub(db: sqlite3.Connection) -> bool:
    """Old copies of rows linger in the gaps of the file's pages, and in the log."""
    if store.item(db, _SCRUBBING) == b"file":
        db.execute("VACUUM")
        store.put_items(db, [Item(_SCRUBBING, b"log")])
    if emptied := empty_log(db):
        store.put_items(db, [Item(_SCRUBBING, None)])
    return emptied
