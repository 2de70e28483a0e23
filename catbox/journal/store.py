"""The journal's rows: games, their pages, and named items. Every row has a checksum."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.family import Family, Person, new_id
from catbox.core.inputs import person, tidy_name
from catbox.core.items import Item
from catbox.core.memory import Memory
from catbox.core.saved import Heading, Outcome, Saved

LAST_NUMBER = 2**63 - 1

T = TypeVar("T")
LeaveOut = Callable[[int], None]  # is given the number of a damaged game


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself does not notice."""


class GameRow(Struct, frozen=True):
    """What is stored once for a game. Its heading has people's ids, and none of their names."""

    heading: Heading
    started: int  # seconds of wall time: a label, never an order


class StoredGame(NamedTuple):
    """A stored game without its pages. Its heading has people's names as they are now."""

    number: int
    heading: Heading
    started: int
    outcome: Outcome
    pages: int


def checksum(*fields: object) -> int:
    return zlib.crc32(b"\0".join(f if isinstance(f, bytes) else repr(f).encode() for f in fields))


def check(crc: object, *fields: object) -> None:
    if crc != checksum(*fields):
        raise Damaged("a row fails its checksum")


def decode(text: bytes, kind: type[T]) -> T:
    try:
        return json.decode(text, type=kind)
    except (DecodeError, TypeError):
        raise Damaged("a row cannot be read") from None


def put_items(db: sqlite3.Connection, items: Iterable[Item]) -> None:
    """Store or delete items. One keeps its place if replaced. A forgotten person's is dropped."""
    for key, value, owner in items:
        if value is None:
            db.execute("DELETE FROM items WHERE key = ?", (key,))
        elif not is_forgotten(db, owner):
            db.execute(
                """INSERT INTO items VALUES (?1, ?2, ?3, ?4) ON CONFLICT (key) DO UPDATE
                SET person = ?2, value = ?3, crc = ?4 WHERE (person, value) != (?2, ?3)""",
                (key, owner or "", value, checksum(key.encode(), (owner or "").encode(), value)),
            )


def is_forgotten(db: sqlite3.Connection, who: str | None) -> bool:
    return bool(who) and item(db, f"forgotten/{who}") is not None


def forget(db: sqlite3.Connection, who: str) -> None:
    """Delete a person's rows. Their id stays in their games, and nothing more is stored for it."""
    for rows in ("items WHERE person", "tallies WHERE who", "totals WHERE who"):
        db.execute(f"DELETE FROM {rows} = ?", (who,))
    put_items(db, [Item(f"forgotten/{who}", b"")])


def item(db: sqlite3.Connection, key: str) -> bytes | None:
    for *fields, crc in db.execute("SELECT * FROM items WHERE key = ?", (key,)).fetchall():
        check(crc, *fields)
        return bytes(fields[-1])
    return None


def family(db: sqlite3.Connection) -> Family:
    rows = db.execute("SELECT * FROM items WHERE key GLOB 'person/*' ORDER BY rowid").fetchall()
    for *fields, crc in rows:
        check(crc, *fields)
    return Family(tuple(decode(text, Person) for _, _, text, _ in rows))


def put_people(db: sqlite3.Connection, people: Iterable[Person]) -> None:
    """Store people, and note an earlier name so that forgetting can find it in other files."""
    for each in people:
        was = item(db, key := f"person/{each.id}")
        if was and (name := decode(was, Person).name) != each.name:
            names = json.encode(sorted({name, *earlier_names(db, each.id)}))
            put_items(db, [Item(f"earlier/{each.id}", names, each.id)])
        put_items(db, [Item(key, json.encode(each), each.id)])


def earlier_names(db: sqlite3.Connection, who: str) -> list[str]:
    return decode(item(db, f"earlier/{who}") or b"[]", list[str])


def memory(db: sqlite3.Connection) -> Memory:
    return replace(decode(item(db, "memory") or b"{}", Memory), family=family(db))


def put_memory(db: sqlite3.Connection, kept: Memory) -> None:
    """Store the memory. Nobody is deleted, so a box that could not read its family loses none."""
    put_people(db, kept.family.everyone)
    put_items(db, [Item("memory", json.encode(replace(kept, family=Family())))])


def namesakes(people: Iterable[Person], name: str, guest: bool) -> list[Person]:
    """The guests of that name, or else the member and former members, with the member last."""
    found = [p for p in people if (p.status == "guest", person(p.name)) == (guest, person(name))]
    return sorted(found, key=lambda each: each.status == "family")


def identified(db: sqlite3.Connection, heading: Heading, known: dict[str, Person]) -> Heading:
    """The heading with an id for each name. A stranger is stored, and added to `known`."""
    ids = dict(heading.people)
    for seat, name in heading.players.items():
        if not name.strip() or ids.get(seat) in known or is_forgotten(db, ids.get(seat)):
            continue
        alike = namesakes(known.values(), name, heading.guests)
        free = [each.id for each in alike if each.id not in ids.values()]
        if free and not (heading.guests and seat in ids):  # two guests may share a name
            ids[seat] = free[-1]
        else:
            new = ids.setdefault(seat, new_id())
            known[new] = Person(tidy_name(name), new, "guest" if heading.guests else "former")
            put_people(db, [known[new]])
    return replace(heading, players=dict.fromkeys(heading.players, ""), people=ids)


def by_id(people: Family) -> dict[str, Person]:
    return {each.id: each for each in people.everyone}


def labelled(heading: Heading, known: Mapping[str, Person]) -> Heading:
    names = {seat: known[who].name for seat, who in heading.people.items() if who in known}
    return replace(heading, players=heading.players | names)


def put_game(db: sqlite3.Connection, number: int, row: GameRow) -> None:
    text, heading = json.encode(row), row.heading
    db.execute(
        "REPLACE INTO games VALUES (?, ?, ?, ?, CAST(? AS TEXT), ?)",
        (number, heading.id, heading.game, heading.bots_only, text, checksum(number, text)),
    )


def add_page(
    db: sqlite3.Connection,
    row: GameRow,
    number: int,
    page: bytes,
    outcome: Outcome,
    after: bytes | None = None,
) -> bool:
    """Store a page once, however often it comes. False if it does not follow those stored.

    `after` is the page that it was written to follow, where that is known.
    """
    game = number_of(db, row.heading.id)
    if game is None:
        if number > 0:
            return False
        game = last_number(db) + 1
        put_game(db, game, replace(row, heading=identified(db, row.heading, by_id(family(db)))))
    rows = db.execute(
        "SELECT number, page FROM pages WHERE game = ? AND number IN (?, ?)",
        (game, number - 1, number),
    )
    stored = dict(rows.fetchall())
    if number in stored:
        return bool(stored[number] == page)
    if number > 0 and (number - 1 not in stored or after not in (None, stored[number - 1])):
        return False
    stands = json.encode(outcome)
    db.execute(
        "INSERT INTO pages VALUES (?, ?, ?, ?, ?)",
        (game, number, stands.decode(), page.decode(), checksum(game, number, stands, page)),
    )
    db.execute("INSERT OR IGNORE INTO uncounted VALUES (?)", (game,))
    return True


def trim(db: sqlite3.Connection, game_id: str, pages: int) -> None:
    """Delete all but a game's first pages."""
    game = number_of(db, game_id)
    db.execute("DELETE FROM pages WHERE game = ? AND number >= ?", (game, pages))
    db.execute("INSERT OR IGNORE INTO uncounted SELECT number FROM games WHERE id = ?", (game_id,))


def number_of(db: sqlite3.Connection, game_id: str) -> int | None:
    row = db.execute("SELECT number FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0])


def games(
    db: sqlite3.Connection,
    where: str = "1",
    *values: object,
    newest_first: bool = True,
    leave_out: LeaveOut | None = None,
) -> Iterator[StoredGame]:
    """The games that meet an SQL condition, read only as they are asked for."""
    known, order = by_id(family(db)), "DESC" if newest_first else "ASC"
    wanted = f"SELECT number, heading, crc FROM games WHERE {where} ORDER BY number {order}"
    last = "SELECT * FROM pages WHERE game = ? ORDER BY number DESC LIMIT 1"
    for game, text, crc in db.execute(wanted, values):
        try:
            check(crc, game, text)
            if not (page := db.execute(last, (game,)).fetchone()):
                raise Damaged("a game has no pages")
            check(page[-1], *page[:-1])
            row, outcome = decode(text, GameRow), decode(page[2], Outcome)
            yield StoredGame(game, labelled(row.heading, known), row.started, outcome, page[1] + 1)
        except Damaged:
            if leave_out is None:
                raise
            leave_out(game)


def find(db: sqlite3.Connection, number: int | None, *kinds: str) -> StoredGame:
    """The game of that number, or else the latest of those kinds."""
    if number is None:
        found = next(games(db, f"kind IN ({','.join('?' * len(kinds))})", *kinds), None)
    else:
        found = next(games(db, "number = ?", min(max(number, 0), LAST_NUMBER)), None)
    if found is None:
        which = "such game yet" if number is None else f"game {number}"
        raise Refusal(f"There is no {which}. `catbox history` lists the games that are kept.")
    return found


def latest(db: sqlite3.Connection, kind: str, bots: bool, guests: bool) -> Saved | None:
    """The latest game of this kind. `bots`: with no people in it. `guests`: even a party's."""
    found = games(db, "kind = ? AND bots = ?", kind, bots)
    return next((saved(db, game) for game in found if guests or not game.heading.guests), None)


def saved(db: sqlite3.Connection, game: StoredGame) -> Saved:
    pages, outcomes = [], []
    rows = "SELECT outcome, page, crc FROM pages WHERE game = ? ORDER BY number"
    for number, (outcome, page, crc) in enumerate(db.execute(rows, (game.number,))):
        check(crc, game.number, number, outcome, page)
        pages.append(page)
        outcomes.append(decode(outcome, Outcome))
    return Saved(game.heading, pages, outcomes)


def verify(db: sqlite3.Connection) -> None:
    """Read everything, and raise at the first sign of damage."""
    if db.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
        raise Damaged("it fails SQLite's integrity check")
    for game in games(db):
        saved(db, game)
    for *fields, crc in db.execute("SELECT * FROM items"):
        check(crc, *fields)
    memory(db)
    db.execute("SELECT 1 FROM tallies, totals, uncounted LIMIT 0")
