"""What each player did in each game, and the running totals that keep records quick to read.

A game's `Archive` says what is counted, and `Heading.on_record` for whom.
"""

import logging
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import merge
from itertools import takewhile
from typing import NamedTuple, TypeVar

from msgspec import Struct, convert, json

from catbox.core.catalogue import kinds
from catbox.core.saved import Archive, Past
from catbox.journal import store

AT_A_TIME = 20  # games, so that counting a whole journal does not keep the writer from its pages

K = TypeVar("K")
_log = logging.getLogger(__name__)


class Tally(Struct, omit_defaults=True):
    """`Measures` in a form that adds up: each value, and how often it was seen."""

    counts: dict[str, int] = {}
    values: dict[str, dict[int, int]] = {}

    def add(self, other: "Tally", times: int = 1) -> None:
        _add(self.counts, other.counts, times)
        for name, seen in other.values.items():
            if not _add(self.values.setdefault(name, {}), seen, times):
                del self.values[name]


def _add(total: dict[K, int], more: Mapping[K, int], times: int) -> dict[K, int]:
    for key, count in more.items():
        total[key] = total.get(key, 0) + count * times
        if not total[key]:
            del total[key]
    return total


class Recount(NamedTuple):
    """A game that has changed since it was last counted."""

    game: int
    kind: str
    old: dict[str, Tally]
    new: dict[str, Tally]


def archive_of(kind: str) -> Archive:
    """How to read a kind of game. One that is no longer installed has only its results."""
    return kinds()[kind].archive() if kind in kinds() else Archive()


def _counted(db: sqlite3.Connection, game: store.StoredGame) -> dict[str, Tally]:
    heading, outcome = game.heading, game.outcome
    if not (records := heading.on_record()):
        return {}
    saved, measured = store.saved(db, game), {}
    try:
        for player, did in archive_of(heading.game).measures(saved).items():
            values = {name: Counter(map(round, seen)) for name, seen in did.values.items() if seen}
            measured[player] = convert({"counts": did.counts, "values": values}, Tally)
    except Exception:  # pages that make no sense still leave a result to count
        _log.debug("Game %d cannot be measured.", game.number, exc_info=True)
    found = {}
    for player, who in records.items():
        tally = measured.get(player, Tally())
        if outcome.level is not None:
            tally.add(Tally({"solo_games": int(player in measured)}))
        elif outcome.over:
            tally.add(Tally({"games": 1, "wins": int(player in outcome.winners)}))
            if player in outcome.scores:
                tally.values["score"] = {outcome.scores[player]: 1}
        elif tally.counts:
            tally.add(Tally({"unfinished": 1}))
        if tally.counts:
            found[who] = tally
    return found


def _stored(db: sqlite3.Connection, game: int) -> dict[str, Tally]:
    rows = db.execute("SELECT who, tally FROM tallies WHERE game = ?", (game,))
    return {who.decode(): store.decode(tally, Tally) for who, tally in rows}


def recounts(
    db: sqlite3.Connection, limit: int = -1, leave_out: store.LeaveOut | None = None
) -> Iterator[Recount]:
    changed = "number IN (SELECT game FROM uncounted LIMIT ?)"
    for game in store.games(db, changed, limit, newest_first=False, leave_out=leave_out):
        try:
            yield Recount(
                game.number, game.heading.game, _stored(db, game.number), _counted(db, game)
            )
        except store.Damaged:
            if leave_out is None:
                raise
            leave_out(game.number)


def totals(db: sqlite3.Connection, changes: list[Recount]) -> dict[tuple[str, str], Tally]:
    """The running totals with these changes made, by person and kind of game."""
    rows = db.execute("SELECT who, kind, tally FROM totals")
    sums = {(who.decode(), kind.decode()): store.decode(text, Tally) for who, kind, text in rows}
    for change in changes:
        for tallies, times in ((change.old, -1), (change.new, 1)):
            for who, tally in tallies.items():
                sums.setdefault((who, change.kind), Tally()).add(tally, times)
    return {key: tally for key, tally in sums.items() if tally.counts}


def catch_up(db: sqlite3.Connection) -> bool:
    """Store the counts of some games that have changed. Returns whether there may be more."""
    changes = list(recounts(db, AT_A_TIME))
    sums = totals(db, changes) if changes else {}
    for game, kind, _, new in changes:
        db.execute("DELETE FROM uncounted WHERE game = ?", (game,))
        db.execute("DELETE FROM tallies WHERE game = ?", (game,))
        rows = [(game, who, kind, json.encode(tally)) for who, tally in new.items()]
        db.executemany("INSERT INTO tallies VALUES (?, ?, ?, ?)", rows)
    for key in {(who, change.kind) for change in changes for who in change.old | change.new}:
        db.execute("REPLACE INTO totals VALUES (?, ?, ?)", (*key, json.encode(sums.get(key, {}))))
    return len(changes) == AT_A_TIME


def start_again(db: sqlite3.Connection) -> None:
    for table in ("tallies", "totals", "uncounted"):
        db.execute(f"DELETE FROM {table}")
    db.execute("INSERT INTO uncounted SELECT number FROM games")


def by_game(
    db: sqlite3.Connection, changes: list[Recount], who: str, kind: str
) -> Iterator[tuple[int, Tally]]:
    """Someone's tally in each game of a kind, newest first, read only as they are asked for."""
    stale = {change.game for change in changes}
    fresh = [(c.game, c.new[who]) for c in reversed(changes) if c.kind == kind and who in c.new]
    query = "SELECT game, tally FROM tallies WHERE who = ? AND kind = ? ORDER BY game DESC"
    rows = db.execute(query, (who, kind))
    stored = ((game, store.decode(text, Tally)) for game, text in rows if game not in stale)
    return merge(fresh, stored, key=lambda pair: -pair[0])


def pasts(
    db: sqlite3.Connection, kind: str, game_id: str | None, tonight: range, after: int
) -> dict[str, Past] | None:
    """Everyone's past, less one game. None while much of the journal has yet to be counted.

    Tonight's games started within `tonight`, and have numbers above `after`.
    """
    if db.execute("SELECT count(*) FROM uncounted").fetchone()[0] > AT_A_TIME:
        return None
    left_out = store.number_of(db, game_id or "")
    changes = [change for change in recounts(db) if change.game != left_out]
    if left_out:
        changes.append(Recount(left_out, kind, _stored(db, left_out), {}))
    games = store.games(db, "kind = ? AND bots = 0 AND number > ?", kind, after)
    recent = {game.number for game in takewhile(lambda game: game.started in tonight, games)}
    found = {}
    for (who, played), total in totals(db, changes).items():
        if played == kind:
            lately = Counter[str]()
            for _, tally in takewhile(lambda g: g[0] in recent, by_game(db, changes, who, kind)):
                lately.update(tally.counts)
            found[who] = Past(
                total.counts.get("games", 0),
                total.counts.get("wins", 0),
                lately["games"],
                lately["wins"],
                {name: min(seen) for name, seen in total.values.items()},
                {name: max(seen) for name, seen in total.values.items()},
            )
    return found
