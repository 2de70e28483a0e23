"""Results as CSV and JSON, and a game as a trace."""

import csv
import io
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import json

from catbox.core.errors import Refusal, quoted, suggest
from catbox.games.kitty.history.announced import CUT_SHORT, announced
from catbox.games.kitty.history.results import kitty_game
from catbox.games.kitty.history.spreadsheet import BOM, as_text
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.rules.record import KEY
from catbox.games.kitty.stored.results import Result, result_of
from catbox.journal import store
from catbox.journal.database import Damaged, leaving_out, reading
from catbox.journal.history import summarise

FORMS = ("csv", "json", "trace")
COLUMNS = ("number", "game", "started", "state", "player", "seat", "score", "winner", "bot")

_log = logging.getLogger(__name__)


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _csv(games: Iterable[store.StoredGame]) -> Iterator[str]:
    yield BOM + _lines([COLUMNS])
    for game in map(summarise, games):
        start = (game.number, game.game, game.started, game.state)
        yield _lines(
            (*start, as_text(one.name), one.id, one.score, int(one.winner), int(one.bot))
            for one in game.players
        )


def _json(results: Iterable[Result]) -> Iterator[str]:
    yield "["
    for place, result in enumerate(results):
        yield (",\n" if place else "\n") + json.encode(result).decode()
    yield "\n]\n"


def _results(
    db: sqlite3.Connection, games: Iterable[store.StoredGame], leave_out: store.LeaveOut
) -> Iterator[Result]:
    for game in games:
        try:
            yield result_of(db, game)
        except Damaged:
            leave_out(game.number)
        except Refusal as refusal:
            _log.warning("Game %d has only its summary. %s", game.number, refusal)
            yield Result(summarise(game))


def export(data: Path | None, form: str, number: int | None = None) -> Iterator[str]:
    """Pieces of text. With no number: the results of every game, or the trace of the latest."""
    if form not in FORMS:
        raise Refusal(f"There is no export called {quoted(form)}. {suggest(form, FORMS)}")
    with reading(data) as db:
        if form == "trace":
            played = announced(kitty_game(db, number)[1])
            if not played.whole:
                _log.warning(CUT_SHORT)
            yield trace_text(played.saved)
        elif number is None:
            leave_out = leaving_out(data)
            games = store.games(db, newest_first=False, leave_out=leave_out)
            yield from _csv(games) if form == "csv" else _json(_results(db, games, leave_out))
        else:
            game = store.find(db, number, KEY)
            yield from _csv([game]) if form == "csv" else _json([result_of(db, game)])
