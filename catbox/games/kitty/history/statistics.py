"""What each person did in each game, and the running totals that keep records quick to read."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from catbox.core.errors import Refusal
from catbox.core.inputs import CAT, person
from catbox.core.time import to_ms
from catbox.games.kitty.history.announced import standing_throws
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.games.kitty.rules.verdicts import Throw
from catbox.journal import store
from catbox.journal.database import Damaged

AT_A_TIME = 50  # games, so that a recovered journal does not keep the writer from its pages
RACES = ("escaped", "captured")


class Tally(Struct, omit_defaults=True):
    """Tallies add up. Times are counted by the whole millisecond, so totals stay small."""

    name: str = ""
    games: dict[str, int] = {}  # finished, by kind
    wins: dict[str, int] = {}
    deeds: dict[str, int] = {}  # by ruling, and "mice" for those caught as the Cat
    reactions: dict[int, int] = {}
    too_slow: dict[int, int] = {}  # caught before moving: the reaction was longer than this
    pounces: dict[int, int] = {}  # landings as the Cat

    def add(self, other: "Tally", times: int = 1) -> None:
        self.name = other.name if times > 0 else self.name
        for field in self.__struct_fields__[1:]:
            mine = getattr(self, field)
            for key, count in getattr(other, field).items():
                mine[key] = mine.get(key, 0) + count * times
                if not mine[key]:
                    del mine[key]

    @property
    def empty(self) -> bool:
        return not (self.games or self.deeds)


class Recount(NamedTuple):
    game: int
    old: dict[str, Tally]  # by person
    new: dict[str, Tally]


def decode(text: bytes) -> Tally:
    try:
        return json.decode(text, type=Tally)
    except (DecodeError, TypeError):
        raise Damaged("a tally cannot be read") from None


def _count_throws(throws: list[Throw], player: str, tally: Tally) -> None:
    deeds = Counter[str]()
    reactions, too_slow, pounces = Counter[int](), Counter[int](), Counter[int]()
    for throw in throws:
        for verdict in throw.verdicts:
            if verdict.player != player:
                continue
            deeds[verdict.ruling] += 1
            if verdict.ruling == "trapped":
                deeds["mice"] += sum(other.ruling == "captured" for other in throw.verdicts)
            if throw.zero is None:
                continue
            signal = throw.zero + verdict.waited
            landing = None if throw.landing is None else round(to_ms(throw.landing - signal))
            rulings = {verdict.ruling, verdict.overruled or verdict.ruling}
            if verdict.seat == CAT:
                if landing is not None and rulings <= {"trapped", "missed"}:
                    pounces[landing] += 1
            elif rulings <= set(RACES) and verdict.seat != throw.die:
                if verdict.reaction is not None:
                    reactions[round(to_ms(verdict.reaction))] += 1
                elif landing is not None:
                    too_slow[landing + round(to_ms(verdict.head_start))] += 1
    tally.deeds, tally.reactions, tally.too_slow, tally.pounces = (
        deeds, reactions, too_slow, pounces,
    )  # fmt: skip


def _tally_game(db: sqlite3.Connection, game: store.StoredGame) -> dict[str, Tally]:
    cover, heading = game.cover, game.cover.heading
    people = [p for p in heading.players if p not in heading.bots and p not in cover.forgotten]
    if heading.guests:
        return {}
    throws: list[Throw] = []
    if people and heading.game == KITTY:
        with suppress(Refusal):  # pages that make no sense still leave a result to count
            throws = standing_throws(store.saved(db, game))
    tallies: dict[str, Tally] = {}
    for player in people:
        tally = Tally(heading.players[player].strip() or player)
        _count_throws(throws, player, tally)
        if game.outcome.over:
            tally.games = {heading.game: 1}
            tally.wins = {heading.game: 1} if player in game.outcome.winners else {}
        if not tally.empty:
            tallies.setdefault(person(tally.name), Tally()).add(tally)
    return tallies


def recounts(
    db: sqlite3.Connection, limit: int = -1, leave_out: store.LeaveOut | None = None
) -> Iterator[Recount]:
    """The games that have changed since they were last counted."""
    changed = "number IN (SELECT game FROM uncounted LIMIT ?)"
    for game in list(store.games(db, changed, limit, newest_first=False, leave_out=leave_out)):
        rows = db.execute("SELECT person, tally FROM tallies WHERE game = ?", (game.number,))
        old = {who.decode(): decode(tally) for who, tally in rows}
        try:
            yield Recount(game.number, old, _tally_game(db, game))
        except Damaged:
            if leave_out is None:
                raise
            leave_out(game.number)


def totals(db: sqlite3.Connection, changes: list[Recount]) -> dict[str, Tally]:
    rows = db.execute("SELECT person, tally FROM totals")
    sums = {who.decode(): decode(tally) for who, tally in rows}
    for change in changes:
        for tallies, times in ((change.old, -1), (change.new, 1)):
            for who, tally in tallies.items():
                sums.setdefault(who, Tally()).add(tally, times)
    return {who: tally for who, tally in sums.items() if not tally.empty}


def catch_up(db: sqlite3.Connection, limit: int = AT_A_TIME) -> bool:
    """Returns whether there may be more games to count."""
    changes = list(recounts(db, limit))
    sums = totals(db, changes)
    for game, _, new in changes:
        db.execute("DELETE FROM uncounted WHERE game = ?", (game,))
        db.execute("DELETE FROM tallies WHERE game = ?", (game,))
        for who, tally in new.items():
            db.execute("INSERT INTO tallies VALUES (?, ?, ?)", (game, who, _text(tally)))
    for who in {who for change in changes for who in change.old | change.new}:
        db.execute("DELETE FROM totals WHERE person = ?", (who,))
        if who in sums:
            db.execute("INSERT INTO totals VALUES (?, ?)", (who, _text(sums[who])))
    return len(changes) == limit


def latest(
    db: sqlite3.Connection, changes: list[Recount], who: str, limit: int
) -> list[tuple[int, Tally]]:
    """A person's last games with a timed move in them, oldest first."""
    stale = {change.game for change in changes}
    found = [(game, new[who]) for game, _, new in changes if who in new and _timed(new[who])]
    wanted = len(found) + limit
    rows = db.execute("SELECT game, tally FROM tallies WHERE person = ? ORDER BY game DESC", (who,))
    for game, text in rows:
        if game not in stale and _timed(tally := decode(text)):
            found.append((game, tally))
            if len(found) == wanted:
                break
    return sorted(found, key=lambda pair: pair[0])[-limit:]


def played(db: sqlite3.Connection, changes: list[Recount], who: str) -> int:
    """How many games are on a person's record, finished or not."""
    (counted,) = db.execute("SELECT count(*) FROM tallies WHERE person = ?", (who,)).fetchone()
    return int(counted) + sum((who in new) - (who in old) for _, old, new in changes)


def _timed(tally: Tally) -> bool:
    return bool(tally.reactions or tally.too_slow or tally.pounces)


def _text(tally: Tally) -> str:
    return json.encode(tally).decode()
