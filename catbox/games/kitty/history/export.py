"""Results as CSV and JSON, and a game as a trace."""

import csv
import io
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import json

from catbox.core.errors import Refusal, quoted, suggest
from catbox.games.kitty.history.results import kitty_game, result_of
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.rules.record import KEY
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.history import summarise

FORMS = ("csv", "json", "trace")
COLUMNS = ("number", "game", "started", "state", "player", "seat", "score", "winner", "bot")
BOM = "\ufeff"  # without it, Excel takes UTF-8 for something else
# Where a cell could start, even for a spreadsheet that splits at semicolons, and would be taken
# for a formula, a number or a date. The escapes are the full-width signs.
_NOT_TEXT = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20\d])')


def as_text(name: str) -> str:
    return _NOT_TEXT.sub("'", name)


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


def _json(db: sqlite3.Connection, games: Iterable[store.StoredGame]) -> Iterator[str]:
    yield "["
    for place, game in enumerate(games):
        yield (",\n" if place else "\n") + json.encode(result_of(db, game)).decode()
    yield "\n]\n"


def export(data: Path | None, form: str, number: int | None = None) -> Iterator[str]:
    """Pieces of text. With no number: the results of every game, or the trace of the latest."""
    if form not in FORMS:
        raise Refusal(f"There is no export called {quoted(form)}. {suggest(form, FORMS)}")
    with reading(data) as db:
        if form == "trace":
            yield trace_text(kitty_game(db, number)[1])
            return
        games = (
            store.games(db, newest_first=False) if number is None else [store.find(db, number, KEY)]
        )
        yield from _csv(games) if form == "csv" else _json(db, games)
