"""The family's recordings: files in the data folder, and a table in a backup."""

import re
import shutil
import sqlite3
from itertools import count
from pathlib import Path

from catbox.journal import store
from catbox.journal.database import Damaged
from catbox.runtime.disk import OWN_VOICE, write_durably

Clips = dict[str, bytes]  # by path, such as "names/gran.wav"

_PATH = re.compile(r"[\w@-]+/[^/\x00]+\.wav")


def in_folder(data: Path) -> Clips:
    folder = data / OWN_VOICE
    paths = {path.relative_to(folder).as_posix(): path for path in folder.glob("*/*.wav")}
    return {name: path.read_bytes() for name, path in paths.items() if _PATH.fullmatch(name)}


def _holds_any(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'recordings'").fetchone())


def pack(db: sqlite3.Connection, clips: Clips) -> None:
    """In place of any that it holds. With none, it is a plain journal."""
    if _holds_any(db):
        db.executescript("DROP TABLE recordings; VACUUM")
    with db:
        if clips:
            db.execute("CREATE TABLE recordings (path TEXT PRIMARY KEY, wav BLOB, crc INTEGER)")
        for path, wav in clips.items():
            crc = store.checksum(path.encode(), wav)
            db.execute("INSERT INTO recordings VALUES (?, ?, ?)", (path, wav, crc))


def unpack(db: sqlite3.Connection) -> Clips:
    if not _holds_any(db):
        return {}
    clips = {}
    for path, wav, crc in db.execute("SELECT path, wav, crc FROM recordings"):
        if crc != store.checksum(path, wav) or not _PATH.fullmatch(path.decode()):
            raise Damaged("a recording cannot be read")
        clips[path.decode()] = wav
    return clips


def put_in_place(data: Path, clips: Clips) -> Path | None:
    """Returns where the recordings that were there have been put."""
    folder, draft, aside = data / OWN_VOICE, data / f"{OWN_VOICE}.new", None
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for path, wav in clips.items():
            write_durably(draft / path, wav)
        if folder.exists():
            names = (data / f"{OWN_VOICE}.replaced-{n}" for n in count(1))
            aside = folder.rename(next(name for name in names if not name.exists()))
        if clips:
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return aside


def set_aside_in(data: Path) -> list[Path]:
    return sorted(data.glob(f"{OWN_VOICE}.replaced-*"))
