"""Games and their pages, as rows. No page is ever changed, and every row has a checksum."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from msgspec import DecodeError, Struct, json

from catbox.core.errors import Refusal
from catbox.core.saved import Heading, Outcome, Saved
from catbox.journal.database import Damaged

LAST_NUMBER = 2**63 - 1

T = TypeVar("T")
LeaveOut = Callable[[int], None]  # is given the number of a damaged game


class Cover(Struct, frozen=True, omit_defaults=True):
    """What is stored once for a game, before its pages: its heading, and the journal's notes."""

    heading: Heading
    started: int  # seconds of wall time: a label, never an order
    forgotten: tuple[str, ...] = ()  # player ids

    @property
    def bots_only(self) -> bool:
        return bool(self.heading.bots) and set(self.heading.players) <= set(self.heading.bots)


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


def _decode(text: bytes, kind: type[T]) -> T:
    try:
        return json.decode(text, type=kind)
    except DecodeError:
        raise Damaged("a row cannot be read") from None


def put_memory(db: sqlite3.Connection, text: bytes) -> None:
    db.execute("DELETE FROM memory")
    row = (text.decode(), checksum("memory", text))
    db.executemany("INSERT INTO memory VALUES (?, ?)", [row, row])


def _to_be_counted(db: sqlite3.Connection, game: int) -> None:
    db.execute("INSERT OR IGNORE INTO uncounted VALUES (?)", (game,))


def put_cover(db: sqlite3.Connection, number: int, cover: Cover) -> None:
    text, heading = json.encode(cover), cover.heading
    db.execute(
        "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)",
        (number, heading.id, heading.game, cover.bots_only, text.decode(), checksum(number, text)),
    )
    _to_be_counted(db, number)


def put_page(db: sqlite3.Connection, game: int, number: int, outcome: bytes, page: bytes) -> None:
    db.execute(
        "INSERT INTO pages VALUES (?, ?, ?, ?, ?)",
        (game, number, outcome.decode(), page.decode(), checksum(game, number, outcome, page)),
    )
    _to_be_counted(db, game)


def add_page(
    db: sqlite3.Connection,
    cover: Cover,
    number: int,
    page: bytes,
    outcome: Outcome,
    after: bytes | None = None,
) -> bool:
    """Store a page once, however often it comes. False if it does not follow those stored.

    `after` is the page that it was written to follow, where that is known.
    """
    game = number_of(db, cover.heading.id)
    if game is None:
        if number > 0:
            return False
        game = db.execute("SELECT coalesce(max(number), 0) + 1 FROM games").fetchone()[0]
        put_cover(db, game, cover)
    rows = db.execute(
        "SELECT number, page FROM pages WHERE game = ? AND number IN (?, ?)",
        (game, number - 1, number),
    )
    stored = dict(rows.fetchall())
    if number in stored:
        return bool(stored[number] == page)
    if number > 0 and (number - 1 not in stored or after not in (None, stored[number - 1])):
        return False
    put_page(db, game, number, json.encode(outcome), page)
    return True


def trim(db: sqlite3.Connection, game_id: str, pages: int) -> None:
    """Set aside all but a game's first pages."""
    if (game := number_of(db, game_id)) is not None:
        rest = "FROM pages WHERE game = ? AND number >= ?"
        db.execute(f"INSERT INTO strays SELECT game, number, outcome, page {rest}", (game, pages))
        db.execute(f"DELETE {rest}", (game, pages))
        _to_be_counted(db, game)


def number_of(db: sqlite3.Connection, game_id: str) -> int | None:
    row = db.execute("SELECT number FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def covers(db: sqlite3.Connection) -> list[tuple[int, Cover]]:
    """Every game's, by number, oldest first."""
    rows = db.execute("SELECT number, cover, crc FROM games ORDER BY number")
    return [(game, _cover(game, text, crc)) for game, text, crc in rows]


def _cover(game: int, text: bytes, crc: int) -> Cover:
    _check(crc, game, text)
    return _decode(text, Cover)


def games(
    db: sqlite3.Connection,
    where: str = "1",
    *values: object,
    newest_first: bool = True,
    leave_out: LeaveOut | None = None,
) -> Iterator[StoredGame]:
    """The games that meet an SQL condition, read only as they are asked for."""
    order = "DESC" if newest_first else "ASC"
    wanted = f"SELECT number, cover, crc FROM games WHERE {where} ORDER BY number {order}"
    for game, cover, crc in db.execute(wanted, values):
        try:
            yield _game(db, game, _cover(game, cover, crc))
        except Damaged:
            if leave_out is None:
                raise
            leave_out(game)


def _game(db: sqlite3.Connection, game: int, cover: Cover) -> StoredGame:
    last = "SELECT number, outcome, page, crc FROM pages WHERE game = ? ORDER BY number DESC"
    if not (row := db.execute(last + " LIMIT 1", (game,)).fetchone()):
        raise Damaged("a game has no pages")
    number, outcome, page, crc = row
    _check(crc, game, number, outcome, page)
    return StoredGame(game, cover, _decode(outcome, Outcome), number + 1)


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
    pages, outcomes = [], []
    rows = "SELECT outcome, page, crc FROM pages WHERE game = ? ORDER BY number"
    for number, (outcome, page, crc) in enumerate(db.execute(rows, (game.number,))):
        _check(crc, game.number, number, outcome, page)
        pages.append(page)
        outcomes.append(_decode(outcome, Outcome))
    return Saved(game.cover.heading, pages, outcomes)


def verify(db: sqlite3.Connection) -> None:
    """Read everything, and raise at the first sign of damage."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
        raise Damaged("it fails SQLite's integrity check")
    for game in games(db):
        saved(db, game)
    for text, crc in db.execute("SELECT memory, crc FROM memory"):
        _check(crc, "memory", text)
