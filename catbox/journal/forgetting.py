"""Deleting people from the journal and from every copy of it in the data folder."""

import mmap
import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.inputs import person
from catbox.core.items import Item
from catbox.journal import copies, store
from catbox.journal.database import TROUBLE, empty_log, log_of, open_to_read, open_to_write
from catbox.journal.formats import transaction

_SCRUBBING = "scrubbing"  # an item that says what must yet be done to get rid of deleted bytes
_SEATED = "SELECT games.id, key, value FROM games, json_each(heading, '$.heading.people')"


def forget(
    db: sqlite3.Connection,
    folder: Path,
    people: Sequence[Person],
    elsewhere: Callable[[set[str]], None],
) -> bool:
    """Delete these people. False if a reader keeps old bytes in the log; it is safe to do again.

    `elsewhere` is given the family's names that are to go, for files that are not the journal's.
    The journal itself goes last, so after a kill either the people are still listed and can be
    forgotten again, or `is_unfinished` is true.
    """
    others = store.by_id(store.family(db))
    people = [others.pop(each.id, each) for each in people if not store.is_forgotten(db, each.id)]
    copies.delete(copies.numbered(folder, "backup") + copies.drafts(folder))
    if people:
        replaced = [*copies.numbered(folder, "replaced"), *folder.glob(copies.RESTORING)]
        aliases = _under_every_name(db, people, replaced)
        members = [each for each in others.values() if each.status == "family"]
        if names := _family_names(aliases) - _family_names(members):
            elsewhere(names)
        _delete_files(folder, aliases)
        for path in replaced:
            _forget_in_copy(path, aliases, set(others))
        _delete_rows(db, {each.id for each in people})
    return _scrub(db)


def is_unfinished(db: sqlite3.Connection) -> bool:
    return store.item(db, _SCRUBBING) is not None


def _family_names(people: Sequence[Person]) -> set[str]:
    return {person(each.name) for each in people if each.name and each.status != "guest"}


def _under_every_name(
    db: sqlite3.Connection, people: Sequence[Person], replaced: Sequence[Path]
) -> list[Person]:
    """Each person, once for each name that the journal or a replaced journal has had for them.

    A copy of an older format has no ids, but shows who sat in the same seat in the same game.
    """
    by_id = {each.id.encode(): each for each in people}
    found = [replace(p, name=name) for p in people for name in store.earlier_names(db, p.id)]
    seated = db.execute(_SEATED) if replaced else ()
    seats = {(game, seat): by_id[who] for game, seat, who in seated if who in by_id}
    for path in replaced:
        with suppress(*TROUBLE, Refusal), closing(open_to_read(path)) as copy:
            names = {each.id.encode(): each.name for each in store.family(copy).everyone}
            for game, seat, who in copy.execute(_SEATED):
                if (game, seat) in seats and who in names:
                    found.append(replace(seats[game, seat], name=names[who]))
    return list({*people, *found})


def _delete_files(folder: Path, people: Sequence[Person]) -> None:
    """Delete the files that cannot be wiped, but not a damaged journal for later guests' sake."""
    for path in copies.numbered(folder, "damaged"):
        if _family_names(people) or _mentions(path, people) or _mentions(log_of(path), people):
            copies.delete([path])
    copies.delete([*folder.glob("before-update*"), folder / "catbox.new", folder / "own-voice.new"])
    names = {person(each.name) for each in people}
    for path in folder.glob("own-voice.replaced-*/names/*"):
        if person(unquote(path.name.partition(".")[0])) in names:
            path.unlink()


def _mentions(path: Path, people: Sequence[Person]) -> bool:
    if not (path.exists() and path.stat().st_size):
        return False
    words = [word for each in people for word in (each.id, f'"{each.name}"') if word != '""']
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as held:
        return bool(re.search("|".join(map(re.escape, words)).encode(), held, re.IGNORECASE))


def _forget_in_copy(path: Path, people: Sequence[Person], spared: set[str]) -> None:
    """Wipe a copy, or failing that delete it. It may know them by any id that is not `spared`."""
    with suppress(*TROUBLE, Refusal), closing(open_to_write(path)) as db:
        known, ids = store.by_id(store.family(db)), {each.id for each in people}
        theirs = _under_every_name(db, list(known.values()), ())
        for each in people:
            if each.id not in known:
                alike = store.namesakes(theirs, each.name, each.status == "guest")
                ids |= {other.id for other in alike} - spared
        if _family_names(people):
            store.put_items(db, [Item(copies.SETTINGS, None)])  # which may name them
        _delete_rows(db, ids)
        if _scrub(db):
            db.execute("PRAGMA journal_mode = DELETE")
            return
    copies.delete([path])


def _delete_rows(db: sqlite3.Connection, ids: set[str]) -> None:
    with transaction(db):
        for who in filter(None, ids):
            store.forget(db, who)
        store.put_items(db, [Item(_SCRUBBING, b"file")])


def _scrub(db: sqlite3.Connection) -> bool:
    """Get rid of deleted rows' bytes, which linger in the gaps of pages and in the log."""
    if store.item(db, _SCRUBBING) == b"file":
        db.execute("VACUUM")
        store.put_items(db, [Item(_SCRUBBING, b"log")])
    if emptied := empty_log(db):
        store.put_items(db, [Item(_SCRUBBING, None)])
    return emptied
