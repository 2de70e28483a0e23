"""Reads a text file however it was saved. The one piece of I/O that the readers share."""

import re
from pathlib import Path

from catbox.core.errors import Refusal

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
ANY_MESS = 100.0  # rows of numbers and punctuation look like noise, and are text all the same
# Almost any bytes make UTF-16 of some sort, but no file of ours is without a sign of ASCII.
NOT_TEXT = re.compile(r"\x00|\A[^\s!-~\ufeff\x1a]+\Z")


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
    from charset_normalizer import from_bytes

    found = from_bytes(data, threshold=ANY_MESS, cp_isolation=ENCODINGS, preemptive_behaviour=False)
    # By looks alone, UTF-8 with an invisible mark in it would be taken for Windows-1252.
    exact = (each for each in found if "utf_8" in each.could_be_from_charset and b"\0" not in data)
    best = next(exact, found.best())
    if best is None or NOT_TEXT.search(text := str(best)):
        raise Refusal(f"{source} is not a text file. Save the {what} as plain text (UTF-8).")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
