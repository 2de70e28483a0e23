"""Each person's record across games. Bots have none."""

import sqlite3
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, islice
from pathlib import Path

from msgspec import Struct

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import person
from catbox.games.kitty.history import statistics
from catbox.games.kitty.history.head_starts import HeadStart, suggest_head_starts
from catbox.games.kitty.history.statistics import Tally
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.journal import store
from catbox.journal.database import leaving_out, reading

CHARTED_GAMES = 50
RECENT_GAMES = 10  # children get quicker, so head starts go by recent form


class Progress(Struct, frozen=True):
    game: int
    median_ms: float
    best_ms: int
    finished: bool


class Record(Struct, frozen=True):
    name: str
    games: int  # finished
    wins: int
    wins_by_game: dict[str, int]
    escapes: int
    captures: int  # times caught
    false_starts: int
    broken_freezes: int
    mice_caught: int
    best_reaction_ms: int | None
    median_reaction_ms: float | None
    progress: tuple[Progress, ...]  # oldest first
    games_by_game: dict[str, int]  # finished
    unfinished: int  # games of Kitty Cat, whose throws count all the same


class Records(Struct, frozen=True):
    players: tuple[Record, ...]  # most wins first
    head_starts: tuple[HeadStart, ...]  # quickest first


def median(counts: dict[int, int]) -> float:
    times = sorted(counts)
    upto = list(accumulate(counts[ms] for ms in times))
    low, high = (times[bisect_right(upto, n)] for n in ((upto[-1] - 1) // 2, upto[-1] // 2))
    return (low + high) / 2


def _record(total: Tally, games: list[tuple[int, Tally]], played: int) -> Record:
    return Record(
        name=total.name,
        games=sum(total.games.values()),
        wins=sum(total.wins.values()),
        wins_by_game={kind: total.wins.get(kind, 0) for kind in sorted(total.games)},
        escapes=total.deeds.get("escaped", 0),
        captures=total.deeds.get("captured", 0),
        false_starts=total.deeds.get("false_start", 0),
        broken_freezes=total.deeds.get("broke_freeze", 0),
        mice_caught=total.deeds.get("mice", 0),
        best_reaction_ms=min(total.reactions, default=None),
        median_reaction_ms=median(total.reactions) if total.reactions else None,
        progress=tuple(
            Progress(number, median(game.reactions), min(game.reactions), bool(game.games))
            for number, game in games
            if game.reactions
        ),
        games_by_game=dict(sorted(total.games.items())),
        unfinished=max(0, played - sum(total.games.values())),
    )


def _form(games: list[tuple[int, Tally]]) -> Tally:
    form = Tally()
    for _, game in games[-RECENT_GAMES:]:
        form.add(game)
    return form


def _family(db: sqlite3.Connection, leave_out: store.LeaveOut) -> set[str]:
    """Who has played lately. Once there are names, a bare colour is a guest."""
    names: set[str] = set()
    seats: set[str] = set()
    games = store.games(db, "kind = ? AND bots = 0", KITTY, leave_out=leave_out)
    for game in islice((game for game in games if not game.cover.heading.guests), RECENT_GAMES):
        for player, name in game.cover.heading.players.items():
            if player not in game.cover.heading.bots:
                (names if name else seats).add(person(name or player))
    return names if len(names) > 1 else names | seats


def records(data: Path | None, names: Sequence[str] = ()) -> Records:
    """Everyone's, or only these players', with head starts for a game among them."""
    with reading(data) as db:
        leave_out = cache(leaving_out(data))  # once for each game
        changes = list(statistics.recounts(db, leave_out=leave_out))
        totals = statistics.totals(db, changes)
        for name in names:
            if person(name) not in totals:
                known = [total.name for total in totals.values()]
                cure = suggest(name, known) if known else "Play a game first."
                raise Refusal(f"Nobody called {quoted(name)} has a record. {cure}")
        shown = {person(name) for name in names} or set(totals)
        games = {who: statistics.latest(db, changes, who, CHARTED_GAMES) for who in sorted(shown)}
        family = shown if names else _family(db, leave_out)
        players = [
            _record(totals[who], games[who], statistics.played(db, changes, who)) for who in games
        ]
    return Records(
        tuple(sorted(players, key=lambda record: -record.wins)),
        suggest_head_starts(_form(games[who]) for who in games if who in family),
    )
