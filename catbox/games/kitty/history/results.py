"""One game in full."""

import sqlite3
from pathlib import Path

from msgspec import Raw, Struct

from catbox.core.errors import Refusal
from catbox.core.saved import Saved
from catbox.games.kitty.history.announced import announced
from catbox.games.kitty.report import Score, score_card
from catbox.games.kitty.rules.events import Correction, Undone
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.games.kitty.rules.settings import Setup
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.history import Summary, summarise


class Change(Struct, frozen=True):
    """A correction. With no player, the throw was undone."""

    throw: int
    player: str | None
    verdict: str | None


class Result(Struct, frozen=True):
    summary: Summary
    score: Score | None = None  # of Kitty Cat: as announced, with the corrections on top
    corrections: tuple[Change, ...] = ()
    pages: list[Raw] | None = None  # of any other game, once it has no secrets


def _change(correction: Correction, setup: Setup) -> Change:
    if isinstance(correction, Undone):
        return Change(correction.throw, None, None)
    return Change(correction.throw, setup.name(correction.player), correction.ruling)


def result_of(db: sqlite3.Connection, game: store.StoredGame) -> Result:
    summary = summarise(game)
    if summary.game == KITTY:
        setup, card, _, corrections = announced(store.saved(db, game))
        changes = tuple(_change(correction, setup) for correction in corrections)
        return Result(summary, score_card(card, setup), changes)
    if not game.outcome.over:  # its pages may give away a hand
        return Result(summary)
    return Result(summary, pages=[Raw(page) for page in store.saved(db, game).pages])


def result(data: Path | None, number: int | None) -> Result:
    """None is the latest game of Kitty Cat."""
    with reading(data) as db:
        return result_of(db, store.find(db, number, KITTY))


def number_of(data: Path | None, game_id: str) -> int:
    with reading(data) as db:
        if (number := store.number_of(db, game_id)) is None:
            raise Refusal("That game is not in the journal. It is saved after its first throw.")
        return number


def kitty_game(db: sqlite3.Connection, number: int | None) -> tuple[store.StoredGame, Saved]:
    game = store.find(db, number, KITTY)
    if game.cover.heading.game != KITTY:
        raise Refusal(
            f"Game {game.number} is not Kitty Cat, so it has no throws. "
            f"`catbox export {game.number} --format json` gives its record."
        )
    return game, store.saved(db, game)
