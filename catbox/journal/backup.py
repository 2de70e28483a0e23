"""A whole journal and the family's recordings as one file, and back again."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from catbox.core.errors import Refusal
from catbox.core.memory import Memory
from catbox.journal import memory, recordings, store
from catbox.journal.database import (
    JOURNAL,
    cause,
    data_folder,
    explained,
    is_damage,
    open_to_read,
    reading,
)
from catbox.journal.folder import TROUBLE
from catbox.journal.recovery import set_aside, spare_for
from catbox.runtime.disk import sync
from catbox.runtime.locks import lock_folder


class Contents(NamedTuple):
    games: int
    people: int
    recordings: int = 0


def _check(db: sqlite3.Connection, clips: int) -> Contents | None:
    """None if it holds nothing."""
    store.verify(db)
    games, remembered = db.execute("SELECT count(*) FROM games").fetchone()[0], memory.read(db)
    if not games and not clips and remembered == Memory():
        return None
    return Contents(games, len(remembered.family.people), clips)


def _copy(db: sqlite3.Connection, target: Path, clips: recordings.Clips) -> None:
    with closing(sqlite3.connect(target)) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, which any medium can hold
        recordings.pack(copy, clips)


def backup(data: Path | None, target: Path) -> Contents:
    """Safe while a box plays, and the file is whole or absent."""
    with reading(data) as db:
        clips = recordings.in_folder(data_folder(data))
        if not (contents := _check(db, len(clips))):
            raise Refusal(f"There are no games in {data_folder(data)}. Is --data right?")
        try:
            if target.exists():
                raise Refusal(f"{target} is already there. Give the backup a new name.")
            with TemporaryDirectory(dir=target.parent, prefix=".catbox-") as scratch:
                _copy(db, Path(scratch, JOURNAL), clips)
                Path(scratch, JOURNAL).rename(target)
            sync(target.parent)
        except TROUBLE as error:
            raise Refusal(
                f"{target} cannot be written: {cause(error)}. Choose another place."
            ) from None
    return contents


def _open_backup(source: Path) -> tuple[sqlite3.Connection, Contents, recordings.Clips]:
    db = None
    try:
        if not source.is_file():
            raise Refusal(f"There is no file {source}. Give one that `catbox backup` wrote.")
        db = open_to_read(source)
        clips = recordings.unpack(db)
        if contents := _check(db, len(clips)):
            return db, contents, clips
        why = "holds no games"
    except TROUBLE as error:
        damaged = "is not a catbox backup, or is damaged"
        why = damaged if is_damage(error) else f"cannot be read: {cause(error)}"
    if db:
        db.close()
    raise Refusal(f"{source} {why}. Nothing was changed. Give a file that `catbox backup` wrote.")


def restore(data: Path | None, source: Path) -> tuple[Contents, Path | None, Path | None]:
    """Returns what it held, and where the journal and the recordings that it replaces were put."""
    folder = data_folder(data)
    journal = folder / JOURNAL
    db, contents, clips = _open_backup(source)
    with closing(db), explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with lock_folder(folder):
            spare = spare_for(journal)
            try:
                _copy(db, spare, {})
                db.close()
                clips_aside = recordings.put_in_place(folder, clips)
                aside = set_aside(journal, "replaced") if journal.exists() else None
                spare.rename(journal)
            finally:
                spare_for(journal)
            sync(folder)
    return contents, aside, clips_aside
