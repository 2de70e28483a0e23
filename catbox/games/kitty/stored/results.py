"""One stored game in full, of either kind."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Raw, Struct

from catbox.games.cards.history.rounds import rounds
from catbox.games.cards.rules.sheet import RoundResult
from catbox.games.kitty.history.announced import announced
from catbox.games.kitty.history.results import Change, changes
from catbox.games.kitty.report import Score
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.history import Summary, summarise


class Result(Struct, frozen=True):
    summary: Summary
    score: Score | None = None  # of Kitty Cat: as announced, with the corrections on top
    corrections: tuple[Change, ...] = ()
    pages: list[Raw] | None = None  # of a card match, once it has no secrets
    rounds: tuple[RoundResult, ...] | None = None  # of a card match: those that were scored


def result_of(db: sqlite3.Connection, game: store.StoredGame) -> Result:
    summary, saved = summarise(game), store.saved(db, game)
    if summary.game == KITTY:
        played = announced(saved)
        return Result(summary, played.score, changes(played))
    scored = None
    with suppress(Exception):  # a wrong record can fail in any way, and still has its result
        scored = rounds(saved)
    pages = [Raw(page) for page in saved.pages] if game.outcome.over else None
    return Result(summary, pages=pages, rounds=scored)


def result(data: Path | None, number: int | None) -> Result:
    """None is the latest game of Kitty Cat."""
    with reading(data) as db:
        return result_of(db, store.find(db, number, KITTY))


def round_lines(match: Result) -> Iterator[str]:
    """A card match for a terminal."""
    from rich.cells import cell_len, set_cell_size

    names = {player.id: player.shown for player in match.summary.players}
    width = max(map(cell_len, names.values()))
    for scored in match.rounds or ():
        yield f"\nRound {scored.round}"
        for player, hand in scored.hands.items():
            name, cards = set_cell_size(names[player], width), " ".join(map(str, hand))
            line = f"  {name}  {cards} = {scored.totals[player]:2}, score {scored.scores[player]}"
            yield line + "  (lowest)" * (player in scored.winners)
    if not match.rounds:
        yield "No round was scored."
