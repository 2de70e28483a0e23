"""Take a player's name out of the journal. The games stay, for the others who played them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import person
from catbox.journal import store
from catbox.journal.database import (
    JOURNAL,
    data_folder,
    explained,
    open_to_write,
    reading,
    transaction,
)
from catbox.runtime.locks import lock_folder


def _seats(cover: store.Cover, name: str) -> list[str]:
    return [
        player
        for player in cover.heading.players
        if person(cover.name(player)) == person(name) and player not in cover.forgotten
    ]


def _games_of(db: sqlite3.Connection, name: str) -> list[store.StoredGame]:
    if games := [game for game in store.games(db) if _seats(game.cover, name)]:
        return games
    known = {name for game in store.games(db) for name in game.cover.heading.players.values()}
    cure = suggest(name, sorted(known - {""})) if any(known) else "No game has a name in it."
    raise Refusal(f"Nobody called {quoted(name)} has played. {cure}")


def games_played(data: Path | None, name: str) -> int:
    with reading(data) as db:
        return len(_games_of(db, name))


def forget(data: Path | None, name: str) -> list[Path]:
    """Returns the journals that were set aside earlier, which may still hold the name."""
    folder = data_folder(data)
    with explained(folder), lock_folder(folder), closing(open_to_write(folder / JOURNAL)) as db:
        with transaction(db):
            for number, cover, _, _ in _games_of(db, name):
                seats = _seats(cover, name)
                players = cover.heading.players | dict.fromkeys(seats, "")
                heading = replace(cover.heading, players=players)
                forgotten = (*cover.forgotten, *seats)
                store.put_cover(db, number, replace(cover, heading=heading, forgotten=forgotten))
            db.execute("DELETE FROM tallies WHERE person = ?", (person(name),))
            db.execute("DELETE FROM totals WHERE person = ?", (person(name),))
        # Old copies of rows linger in the gaps of pages, and in the log.
        db.execute("VACUUM")
        if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise Refusal(
                f"{quoted(name)} is forgotten, but another program has the journal open, so old "
                "copies of the name stay in its log until the box has next played and stopped."
            )
        return sorted(folder.glob("catbox.*-*.db*"))
