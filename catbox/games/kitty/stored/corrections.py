"""Undo, redo and overrule from the command line: on the running box, or else on the stored game."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from catbox.app.control_socket import Amend, Request, send
from catbox.core.errors import Refusal
from catbox.core.inputs import CAT
from catbox.core.saved import Saved
from catbox.games.kitty.history.announced import Announced, announced
from catbox.games.kitty.rules.commands import Correct, Overrule
from catbox.games.kitty.rules.record import KEY, amend
from catbox.journal import store, tallies
from catbox.journal.database import data_folder, reading
from catbox.journal.folder import editing, write
from catbox.runtime.locks import InUse


class Corrected(NamedTuple):
    number: int
    game: Announced


def kitty_game(db: sqlite3.Connection, number: int | None) -> tuple[store.StoredGame, Saved]:
    """A stored game of Kitty Cat by its number, or else the latest."""
    game = store.find(db, number, KEY)
    if game.heading.game != KEY:
        raise Refusal(
            f"Game {game.number} is not Kitty Cat, so it has no throws. "
            f"`catbox replay {game.number}` tells how it went."
        )
    return game, store.saved(db, game)


def _read(db: sqlite3.Connection, number: int | None) -> Corrected:
    game, saved = kitty_game(db, number)
    return Corrected(game.number, announced(saved))


def _append(db: sqlite3.Connection, number: int | None, command: Correct) -> Corrected:
    game, saved = kitty_game(db, number)
    played = announced(saved)
    if not played.whole:
        raise Refusal(
            f"The end of game {game.number} does not follow from its beginning, so it cannot be "
            "corrected. If it is the unfinished game, start the box and carry it on first."
        )
    if isinstance(command, Overrule):  # by the name that history shows
        command = replace(command, player=played.setup.player_called(command.player))
    page, outcome = amend(saved, command)
    outcome = replace(outcome, abandoned=game.outcome.abandoned and not outcome.over)
    store.add_page(
        db, store.GameRow(game.heading, game.started), game.pages, json.encode(page), outcome
    )
    tallies.catch_up(db)
    return _read(db, game.number)


def correct(data: Path | None, number: int | None, command: Correct) -> Corrected | None:
    """Make a correction, and return the game; None if a box obeyed but could not save it."""
    folder = data_folder(data)
    with reading(folder) as db:  # first, so that a refusal leaves no new file behind
        game_id = kitty_game(db, number)[0].heading.id
    with suppress(InUse), editing(folder) as ours:
        return ours.write(lambda db: _append(db, number, command))
    reply = send(folder, Request(command, None if number is None else game_id))
    if reply.result == "unsaved":
        return None
    if reply.result == "saved":
        with reading(folder) as db:
            return _read(db, store.number_of(db, reply.detail))
    corrected = write(folder, lambda db: _append(db, number, command))
    with suppress(Refusal):  # it is stored, whether or not the box has stopped meanwhile
        send(folder, Request(Amend(corrected.game.saved.heading.id)))
    return corrected


def was_the_cat(data: Path | None, number: int | None, throw: int | None, player: str) -> bool:
    """Whether this player was the Cat in a throw, as far as the journal can tell."""
    with suppress(Refusal, IndexError), reading(data) as db:
        game = _read(db, number).game
        seating = game.card.throws[(throw or game.card.last_standing_throw() or 0) - 1].seating
        return seating[CAT] == game.setup.player_called(player)
    return player.lower() == CAT
