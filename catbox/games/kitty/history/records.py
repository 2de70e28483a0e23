"""Each player's record across games."""

import sqlite3
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, islice
from pathlib import Path

from msgspec import Struct

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import person
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.journal import store, tallies
from catbox.journal.database import leaving_out, reading
from catbox.journal.history import as_spoken
from catbox.journal.tallies import Recount, Tally

CHARTED_GAMES = 50


class Progress(Struct, frozen=True):
    game: int
    median_ms: float
    best_ms: int
    finished: bool


class Record(Struct, frozen=True):
    name: str
    id: str  # a person's, or "seat:red" for whoever played there with no name
    games: int  # finished, and not solo
    wins: int
    games_by_game: dict[str, int]
    wins_by_game: dict[str, int]
    top_score_by_game: dict[str, int]
    unfinished: int  # this and the rest are of Kitty Cat, whose throws count all the same
    escapes: int
    captures: int  # times caught
    false_starts: int
    broken_freezes: int
    mice_caught: int
    best_reaction_ms: int | None
    median_reaction_ms: float | None
    best_escape_ms: int | None
    solo_games: int
    best_level: int | None
    progress: tuple[Progress, ...]  # oldest first


class Records(Struct, frozen=True):
    players: tuple[Record, ...]  # most wins first


def median(counts: dict[int, int]) -> float:
    times = sorted(counts)
    upto = list(accumulate(counts[ms] for ms in times))
    low, high = (times[bisect_right(upto, n)] for n in ((upto[-1] - 1) // 2, upto[-1] // 2))
    return (low + high) / 2


def _progress(games: Iterable[tuple[int, Tally]]) -> tuple[Progress, ...]:
    timed = (
        Progress(number, median(times), min(times), "unfinished" not in game.counts)
        for number, game in games
        if (times := game.values.get("reaction_ms"))
    )
    return tuple(islice(timed, CHARTED_GAMES))[::-1]


def _record(name: str, who: str, kinds: dict[str, Tally], progress: tuple[Progress, ...]) -> Record:
    mat = kinds.get(KITTY, Tally())
    counts, values, reactions = mat.counts, mat.values, mat.values.get("reaction_ms", {})
    games = {kind: n for kind, total in kinds.items() if (n := total.counts.get("games"))}
    wins = {kind: kinds[kind].counts.get("wins", 0) for kind in games}
    return Record(
        name=name,
        id=who,
        games=sum(games.values()),
        wins=sum(wins.values()),
        games_by_game=games,
        wins_by_game=wins,
        top_score_by_game={
            k: max(t.values["score"]) for k, t in kinds.items() if "score" in t.values
        },
        unfinished=counts.get("unfinished", 0),
        escapes=counts.get("escaped", 0),
        captures=counts.get("captured", 0),
        false_starts=counts.get("false_start", 0),
        broken_freezes=counts.get("broke_freeze", 0),
        mice_caught=counts.get("mice", 0),
        best_reaction_ms=min(reactions, default=None),
        median_reaction_ms=median(reactions) if reactions else None,
        best_escape_ms=min(values.get("escape_ms", ()), default=None),
        solo_games=counts.get("solo_games", 0),
        best_level=max(values.get("level", ()), default=None),
        progress=progress,
    )


def _last_called(db: sqlite3.Connection, changes: list[Recount], who: str, kind: str) -> str:
    """What the table last called a player who gave no name."""
    number, _ = next(tallies.by_game(db, changes, who, kind))
    return as_spoken(store.find(db, number).heading).players[who.removeprefix("seat:")]


def records(data: Path | None, names: Sequence[str] = (), spoken: bool = False) -> Records:
    """Everyone's record, or these players'. A nameless one goes by their seat, unless `spoken`."""
    with reading(data) as db:
        changes = list(tallies.recounts(db, leave_out=cache(leaving_out(data))))
        known, totals, players = store.by_id(store.family(db)), dict[str, dict[str, Tally]](), []
        for (who, kind), total in sorted(tallies.totals(db, changes).items()):
            totals.setdefault(who, {})[kind] = total
        for who, kinds in totals.items():
            if who in known:
                name = known[who].name
            elif not who.startswith("seat:"):
                continue
            else:
                name = _last_called(db, changes, who, max(kinds)) if spoken else who[len("seat:") :]
            progress = _progress(tallies.by_game(db, changes, who, KITTY))
            players.append(_record(name, who, kinds, progress))
    for name in names:
        if not any(person(name) == person(each.name) for each in players):
            cure = suggest(name, [each.name for each in players]) if players else "Play first."
            raise Refusal(f"Nobody called {quoted(name)} has a record. {cure}")
    wanted = [each for each in players if not names or person(each.name) in map(person, names)]
    return Records(tuple(sorted(wanted, key=lambda each: (-each.wins, person(each.name)))))
