"""Finding a stored game of Kitty Cat, and what people changed in it."""

import sqlite3

from msgspec import Struct

from catbox.core.errors import Refusal
from catbox.core.saved import Saved
from catbox.games.kitty.history.announced import Announced
from catbox.games.kitty.rules.events import Overruled, Redone, Undone
from catbox.games.kitty.rules.record import KEY as KITTY
from catbox.journal import store


class Change(Struct, frozen=True):
    """A correction. With no player, the throw was undone."""

    throw: int
    player: str | None
    verdict: str | None


def changes(game: Announced) -> tuple[Change, ...]:
    """A redo takes its undo off the list."""
    made = []
    for correction in game.corrections:
        match correction:
            case Undone(throw=throw):
                made.append(Change(throw, None, None))
            case Redone(throw=throw):
                made.remove(Change(throw, None, None))
            case Overruled(throw=throw, player=player, ruling=ruling):
                made.append(Change(throw, game.setup.name(player), ruling))
    return tuple(made)


def kitty_game(db: sqlite3.Connection, number: int | None) -> tuple[store.StoredGame, Saved]:
    """None is the latest."""
    game = store.find(db, number, KITTY)
    if game.cover.heading.game != KITTY:
        raise Refusal(
            f"Game {game.number} is not Kitty Cat, so it has no throws. "
            f"`catbox replay {game.number}` shows its rounds."
        )
    return game, store.saved(db, game)
