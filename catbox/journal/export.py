"""Stored games as CSV, JSON or a trace."""

import csv
import io
import logging
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import json

from catbox.core.catalogue import kinds
from catbox.core.errors import Refusal
from catbox.journal import store
from catbox.journal.database import leaving_out, reading
from catbox.journal.history import as_spoken, summarise
from catbox.journal.tallies import archive_of

COLUMNS = ("number", "game", "started", "state", "player", "seat", "score", "winner", "bot")
AT_A_TIME = 10  # games, so that a slow download holds little memory
BOM = "\ufeff"  # without it, Excel takes UTF-8 for something else
# Where a cell could start, even for a spreadsheet that splits at semicolons, and would be taken
# for a formula, a number or a date. The escapes are the full-width signs.
_NOT_TEXT = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20\d])')
_NO_DETAILS = {"score": None, "corrections": (), "pages": None, "rounds": None}

_log = logging.getLogger(__name__)


def as_text(name: str) -> str:
    """A name as a cell that every spreadsheet shows as text."""
    return _NOT_TEXT.sub("'", name)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def _rows(game: store.StoredGame) -> Iterator[tuple[object, ...]]:
    summary = summarise(game)
    start = (summary.number, summary.game, summary.started, summary.state)
    for one in summary.players:
        yield (*start, as_text(one.name), one.id, one.score, int(one.winner), int(one.bot))


def _in_full(db: sqlite3.Connection, game: store.StoredGame) -> str:
    saved, bare = store.saved(db, game), {"summary": summarise(game)} | _NO_DETAILS
    try:
        return json.encode({**bare, **archive_of(game.heading.game).details(saved)}).decode()
    except Exception:  # a wrong record can fail in any way, and still has its result
        _log.warning("Game %d cannot be read, so it has only its summary.", game.number)
        _log.debug("It failed like this.", exc_info=True)
        return json.encode(bare).decode()


def one_game(data: Path | None, number: int, spoken: bool = False) -> str:
    """As JSON: its summary, and the details that its kind of game adds."""
    with reading(data) as db:
        game = store.find(db, number)
        return _in_full(db, game._replace(heading=as_spoken(game.heading)) if spoken else game)


def _trace(data: Path | None, number: int | None) -> str:
    with reading(data) as db:
        game = store.find(db, number, *(key for key in kinds() if archive_of(key).trace))
        if not (trace := archive_of(game.heading.game).trace):
            raise Refusal(f"Game {game.number} is not Kitty Cat, so it has no trace. Ask for JSON.")
        return trace(store.saved(db, game))


def _every_game(data: Path | None, form: str) -> Iterator[str]:
    leave_out, before = leaving_out(data), "\n"
    with reading(data) as db:
        for first in range(0, store.last_number(db) + 1, AT_A_TIME):
            text, span = "", ("number >= ? AND number < ?", first, first + AT_A_TIME)
            for game in store.games(db, *span, newest_first=False, leave_out=leave_out):
                try:
                    text += csv_text(_rows(game)) if form == "csv" else before + _in_full(db, game)
                    before = ",\n"
                except store.Damaged:
                    leave_out(game.number)
            db.commit()  # a reader that waits in a transaction would hold up `forget`
            yield text


def export(data: Path | None, form: str, number: int | None = None) -> Iterator[str]:
    """Pieces of text. With no number: the results of every game, or the trace of the latest.

    A refusal comes before the first piece.
    """
    if form == "trace":
        yield _trace(data, number)
        return
    if number is None:
        pieces = _every_game(data, form)
    elif form == "json":
        pieces = iter(["\n" + one_game(data, number)])
    else:
        with reading(data) as db:
            pieces = iter([csv_text(_rows(store.find(db, number)))])
    yield (BOM + csv_text([COLUMNS]) if form == "csv" else "[") + next(pieces, "")
    yield from pieces
    if form == "json":
        yield "\n]\n"
