"""Making and restoring a backup, which is a copy of the journal with the settings file in it."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.family import Family
from catbox.core.items import Item
from catbox.core.language import N_
from catbox.journal import copies, formats, store
from catbox.journal.database import TROUBLE, cause, data_folder, is_damage, open_to_read, reading
from catbox.journal.folder import SETTINGS_PATH

_NOT_A_BACKUP = N_("That is not a catbox backup, or it is damaged. Nothing was changed.")
_FAILED = N_("The backup cannot be restored: {cause}. Nothing was changed.")


class Contents(NamedTuple):
    games: int
    people: int
    recordings: int
    settings: bool


def _contents(db: sqlite3.Connection, settings: bytes | None) -> Contents | None:
    """What a journal holds, or None if that is nothing."""
    [(games,)] = db.execute("SELECT count(*) FROM games")
    [(items, recordings)] = db.execute("SELECT count(*), total(key GLOB 'voice/*') FROM items")
    found = Contents(games, len(store.family(db).people), int(recordings), settings is not None)
    return found if games or items or found.settings else None


def backup(data: Path | None, target: Path, settings_file: Path) -> Contents:
    """Write a backup, even while a box plays. The file is checked, and is whole or absent."""
    try:
        settings = settings_file.read_bytes() if settings_file.exists() else None
    except OSError as error:
        raise Refusal(f"{settings_file} cannot be read: {cause(error)}. Check its owner.") from None
    with reading(data) as db:
        if not (contents := _contents(db, settings)):
            raise Refusal(N_("There is nothing to back up in {folder}."), folder=data_folder(data))
        try:
            copies.copy(db, target, [Item(copies.SETTINGS, settings)])
        except TROUBLE as error:
            if is_damage(error):
                raise
            unwritten = f"{target} cannot be written: {cause(error)}. Choose another place."
            raise Refusal(unwritten) from None
    return contents


def stage(
    folder: Path, source: Path, settings_file: Path, vet: Callable[[bytes], bytes | None]
) -> Contents:
    """Check a backup, and leave it for `Folder.finish_restore`. From then on, it will be restored.

    `vet` is given the backup's settings, and returns those to restore, if any. It may refuse.
    """
    try:
        with closing(open_to_read(source)) as db:
            store.verify(db)
            settings = store.item(db, copies.SETTINGS)
            if not _contents(db, settings):
                raise Refusal(_NOT_A_BACKUP)
            settings = None if settings is None else vet(settings)
            memory = replace(store.memory(db), family=Family(), restored=True)
            changes = [
                Item("memory", json.encode(memory)),
                Item(copies.SETTINGS, settings),
                Item(SETTINGS_PATH, os.fsencode(settings_file.absolute())),
                Item(formats.ADOPTED, None),
            ]
            copies.copy(db, folder / copies.RESTORING, changes)
            return _contents(db, settings) or Contents(0, 0, 0, False)
    except TROUBLE as error:
        raise Refusal(_NOT_A_BACKUP if is_damage(error) else _FAILED, cause=cause(error)) from None
