"""Reading a text file however it was saved, and replacing a file whole or not at all."""

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from catbox.core.errors import Refusal


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Each start reads the settings, and a library that detects encodings would add 3 MB to it.
codecs.register_error("windows-1252", _as_windows_1252)


def read_text(path: Path, largest: int, what: str) -> str:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > largest
            data = b"" if too_large else file.read(largest + 1)  # a pipe has no size
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    if too_large or len(data) > largest:
        size = f"{largest >> 20} MiB" if largest >> 20 else f"{largest >> 10} KiB"
        raise Refusal(f"{path} is larger than {size}, the most for a {what}. Cut it down.")
    return text_of(data, str(path), what)


def text_of(data: bytes, source: str, what: str) -> str:
    text = data.decode(json.detect_encoding(data), "windows-1252")
    if "\0" in text:
        raise Refusal(f"{source} is not a text file. Save the {what} as plain text (UTF-8).")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


@contextmanager
def replacing(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """Write to a draft, which then takes the file's place. A power cut leaves the old or the new.

    A link is followed. The file keeps its owner, and its permissions unless `mode` gives others.
    """
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError, PermissionError):  # a boot partition has no owners
                draft.chmod(path.stat().st_mode if mode is None else mode)
                if os.name == "posix":
                    os.chown(draft, path.stat().st_uid, path.stat().st_gid)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def write_durably(path: Path, data: bytes, mode: int | None = None) -> None:
    """As `replacing`, making any folders that the file needs."""
    new_folders = [folder for folder in path.resolve().parents if not folder.exists()]
    path.resolve().parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, mode) as file:
        file.write(data)
    for folder in new_folders:
        sync(folder.parent)


def sync(folder: Path) -> None:
    """Make the names in a folder durable. Windows cannot open a folder, and has no need to."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
