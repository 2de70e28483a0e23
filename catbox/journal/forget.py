"""`catbox forget`: take a name out of the journal's games, its records and its family."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.family import Remove
from catbox.journal import memory, names, recordings, store
from catbox.journal.database import reading
from catbox.journal.folder import Folder, editing


def games_played(data: Path | None, name: str, *, recorded: bool = False) -> int:
    """Refuses a name that the journal does not hold, unless it is `recorded` in the voice."""
    with reading(data) as db:
        covers, family = [cover for _, cover in store.covers(db)], memory.read(db).family
    games = sum(bool(names.seats_of(cover, name)) for cover in covers)
    if games or recorded or family.get(name):
        return games
    known = {name for cover in covers for name in cover.heading.players.values() if name}
    known |= {each.name for each in family.people}
    cure = suggest(name, sorted(known)) if known else "No game has a name in it."
    raise Refusal(f"Nobody called {quoted(name)} has played. {cure}")


def forget(
    data: Path | None,
    name: str,
    count: Callable[[sqlite3.Connection], object],
    first: Callable[[], None] = lambda: None,
) -> list[Path]:
    """Returns the journals and recordings that were set aside, which may still hold the name.

    `count` brings the records up to date, and is called until it has no more to do.
    `first` wipes what is kept outside the journal, once no box can be using the folder.
    """

    def wipe(db: sqlite3.Connection) -> None:
        names.wipe(db, name)
        memory.keep(db, memory.read(db).after(Remove(name)))
        while count(db):
            pass

    with editing(data) as folder:
        first()
        folder.write(wipe)
        return [*_scrubbed(folder), *recordings.set_aside_in(folder.path)]


def forget_guests(data: Path | None) -> list[Path]:
    """As `forget`, for every guest. A running box does it by `Writer.forget_guests`."""
    with editing(data) as folder:
        folder.write(names.wipe_guests)
        return _scrubbed(folder)


def _scrubbed(folder: Folder) -> list[Path]:
    if not folder.scrub():
        raise Refusal(
            "It is forgotten, but another program has the journal open, so old copies stay in "
            "its log until the box has next played and stopped."
        )
    return sorted(folder.path.glob("catbox.*-*.db*"))
