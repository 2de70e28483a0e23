"""Reads a text file however it was saved. The one piece of I/O that the readers share."""

import codecs
from pathlib import Path

from catbox.core.errors import Refusal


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
    text = _decode(data)
    if "\0" in text:
        raise Refusal(f"{path} is not a text file. Save the {what} as plain text (UTF-8).")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    for nothing, encoding in ((data[1:8:2], "utf-16-le"), (data[0:8:2], "utf-16-be")):
        if nothing == bytes(4):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
