"""Files in the data folder that must outlast a power cut."""

import os
from contextlib import suppress
from pathlib import Path

OWN_VOICE = "own-voice"  # the folder of the family's recordings, which a backup holds too


def sync(folder: Path) -> None:
    """Make the names in a folder durable."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def write_durably(path: Path, data: bytes, mode: int | None = None) -> None:
    """Replace a file whole or not at all, making any folders that it needs.

    A link is followed. The file keeps its permissions, unless `mode` gives others.
    """
    path = path.resolve()
    if mode is None and path.exists():
        mode = path.stat().st_mode & 0o7777
    new_folders = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    try:
        with draft.open("wb") as file:
            if mode is not None:
                with suppress(PermissionError):  # a boot partition has no permissions
                    os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    for changed in (path, *new_folders):
        sync(changed.parent)
