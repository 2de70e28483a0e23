"""Games and their pages, as rows. Pages are only ever added, and every row has a checksum."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, json

from catbox.core.errors import Refusal
from catbox.core.saved import Heading, Outcome, Saved
from catbox.journal.database import Damaged

LAST_NUMBER = 2**63 - 1


class Cover(Struct, frozen=True, omit_defaults=True):
    """What is stored once for a game, before its pages: its heading, and the journal's notes."""

    heading: Heading
    started: int  # seconds of wall time: a label, never an order
    forgotten: tuple[str, ...] = ()  # player ids

    @property
    def bots_only(self) -> bool:
        return bool(self.heading.bots) and set(self.heading.players) <= set(self.heading.bots)

    def name(self, player: str) -> str:
        return self.heading.players.get(player) or player


class StoredGame(NamedTuple):
    """A stored game, without its pages."""

    number: int
    cover: Cover
    outcome: Outcome
    pages: int


def checksum(*fields: object) -> int:
    return zlib.crc32(b"\0".join(f if isinstance(f, bytes) else repr(f).encode() for f in fields))


def _check(crc: object, *fields: object) -> None:
    if crc != checksum(*fields):
        raise Damaged("a row fails its checksum")


def put_cover(db: sqlite3.Connection, number: int, cover: Cover) -> None:
    text, heading = json.encode(cover), cover.heading
    db.execute(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)",
        (number, heading.id, heading.game, cover.bots_only, text.decode(), checksum(number, text)),
    )


def put_page(db: sqlite3.Connection, game: int, number: int, outcome: bytes, page: bytes) -> None:
    db.execute(
        "INSERT INTO pages VALUES (?, ?, ?, ?, ?)",
        (game, number, outcome.decode(), page.decode(), checksum(game, number, outcome, page)),
    )
    db.execute("INSERT OR IGNORE INTO uncounted VALUES (?)", (game,))


def add_page(
    db: sqlite3.Connection, cover: Cover, number: int, page: bytes, outcome: Outcome
) -> bool:
    """Store a page once, however often it comes. False if it does not follow those stored."""
    game = number_of(db, cover.heading.id)
    if game is None:
        if number > 0:
            return False
        game = db.execute("SELECT coalesce(max(number), 0) + 1 FROM games").fetchone()[0]
        put_cover(db, game, cover)
    (last,) = db.execute(
        "SELECT coalesce(max(number), -1) FROM pages WHERE game = ?", (game,)
    ).fetchone()
    if number == last + 1:
        put_page(db, game, number, json.encode(outcome), page)
        return True
    same = "SELECT page FROM pages WHERE game = ? AND number = ?"
    return bool(db.execute(same, (game, number)).fetchone() == (page,))


def number_of(db: sqlite3.Connection, game_id: str) -> int | None:
    row = db.execute("SELECT number FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def games(
    db: sqlite3.Connection, where: str = "1", *values: object, newest_first: bool = True
) -> Iterator[StoredGame]:
    """The games that meet an SQL condition, read only as they are asked for."""
    order = "DESC" if newest_first else "ASC"
    covers = f"SELECT number, cover, crc FROM games WHERE {where} ORDER BY number {order}"
    last = "SELECT number, outcome, page, crc FROM pages WHERE game = ? ORDER BY number DESC"
    for game, cover, crc in db.execute(covers, values):
        _check(crc, game, cover)
        if not (row := db.execute(last + " LIMIT 1", (game,)).fetchone()):
            raise Damaged("a game has no pages")
        number, outcome, page, crc = row
        _check(crc, game, number, outcome, page)
        yield StoredGame(
            game, json.decode(cover, type=Cover), json.decode(outcome, type=Outcome), number + 1
        )


def find(db: sqlite3.Connection, number: int | None, kind: str) -> StoredGame:
    """The game of that number, or else the latest of that kind."""
    if number is None:
        found = next(games(db, "kind = ?", kind), None)
    else:
        found = next(games(db, "number = ?", min(max(number, 0), LAST_NUMBER)), None)
    if found is None:
        which = "such game yet" if number is None else f"game {number}"
        raise Refusal(f"There is no {which}. `catbox history` lists the games that are kept.")
    return found


def saved(db: sqlite3.Connection, game: StoredGame) -> Saved:
    pages = []
    rows = "SELECT outcome, page, crc FROM pages WHERE game = ? ORDER BY number"
    for number, (outcome, page, crc) in enumerate(db.execute(rows, (game.number,))):
        _check(crc, game.number, number, outcome, page)
        pages.append(page)
    return Saved(game.cover.heading, pages)


def verify(db: sqlite3.Connection) -> None:
    """Read everything, and raise at the first sign of damage."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
        raise Damaged("it fails SQLite's integrity check")
    for game in games(db):
        saved(db, game)
