"""Undo and overrule from the command line: on the running box, or else on the stored game."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from catbox.app.control_socket import Request, send
from catbox.games.kitty.history import statistics
from catbox.games.kitty.history.announced import announced
from catbox.games.kitty.history.results import Result, kitty_game, number_of, result, result_of
from catbox.games.kitty.rules.commands import Overrule, Undo
from catbox.games.kitty.rules.record import KEY, amend
from catbox.journal import store
from catbox.journal.database import (
    JOURNAL,
    data_folder,
    explained,
    open_to_write,
    reading,
    transaction,
)
from catbox.runtime.locks import InUse, lock_folder


def _append(db: sqlite3.Connection, number: int | None, command: Undo | Overrule) -> Result:
    game, saved = kitty_game(db, number)
    announced(saved)  # which refuses pages that it cannot read
    page, outcome = amend(saved, command)
    outcome = replace(outcome, abandoned=game.outcome.abandoned and not outcome.over)
    store.add_page(db, game.cover, game.pages, json.encode(page), outcome)
    statistics.catch_up(db)
    return result_of(db, store.find(db, game.number, KEY))


def _in_use(folder: Path, held: ExitStack) -> bool:
    try:
        held.enter_context(lock_folder(folder))
    except InUse:
        return True
    return False


def correct(data: Path | None, number: int | None, command: Undo | Overrule) -> Result | None:
    """Returns the game as it now stands; None if a box obeyed but could not save it."""
    folder = data_folder(data)
    with explained(folder), ExitStack() as held:
        if folder.exists() and _in_use(folder, held):
            game_id = None
            if number is not None:
                with reading(folder) as db:
                    game_id = kitty_game(db, number)[0].cover.heading.id
            reply = send(folder, Request(command, game_id))
            if reply.result == "saved":
                return result(folder, number_of(folder, reply.detail))
            if reply.result == "unsaved":
                return None
        with reading(folder) as db:
            number = kitty_game(db, number)[0].number  # a refusal must leave no new file behind
        with closing(open_to_write(folder / JOURNAL)) as db, transaction(db):
            return _append(db, number, command)
