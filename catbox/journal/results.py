"""One game in full."""

import sqlite3
from pathlib import Path

from msgspec import Raw, Struct

from catbox.core.refusal import Refusal
from catbox.core.saved import Saved
from catbox.games.catalogue import GAMES, kind_of
from catbox.games.kitty.events import Correction, Undone
from catbox.games.kitty.record import KEY as KITTY
from catbox.games.kitty.report import Score
from catbox.games.kitty.rules import Setup
from catbox.games.kitty.scoring import score_card
from catbox.journal import shelf
from catbox.journal.database import reading
from catbox.journal.history import Summary, summarise
from catbox.journal.kitty import announced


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


def result_of(db: sqlite3.Connection, game: shelf.Shelved) -> Result:
    summary = summarise(game)
    if summary.game == KITTY:
        setup, card, _, corrections = announced(shelf.saved(db, game))
        changes = tuple(_change(correction, setup) for correction in corrections)
        return Result(summary, score_card(card, setup), changes)
    if not game.outcome.over and (summary.game not in GAMES or kind_of(summary.game).secret):
        return Result(summary)
    return Result(summary, pages=[Raw(page) for page in shelf.saved(db, game).pages])


def result(data: Path | None, number: int | None) -> Result:
    """None is the latest game of Kitty Cat."""
    with reading(data) as db:
        return result_of(db, shelf.find(db, number))


def number_of(data: Path | None, game_id: str) -> int:
    with reading(data) as db:
        if (number := shelf.number_of(db, game_id)) is None:
            raise Refusal("That game is not in the journal. It is saved after its first throw.")
        return number


def kitty_game(db: sqlite3.Connection, number: int | None) -> tuple[shelf.Shelved, Saved]:
    game = shelf.find(db, number)
    if game.cover.heading.game != KITTY:
        raise Refusal(
            f"Game {game.number} is not Kitty Cat, so it has no throws. "
            f"`catbox export {game.number} --format json` gives its record."
        )
    return game, shelf.saved(db, game)
