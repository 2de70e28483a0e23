"""Reads a text file however it was saved. The one piece of I/O that the readers share."""

from pathlib import Path

from catbox.core.errors import Refusal

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # of those that fit a file, the first is taken
ANY_MESS = 100.0  # rows of numbers and punctuation look like noise, and are text all the same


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
    text = str(min(found, key=lambda match: ENCODINGS.index(match.encoding), default="\0"))
    if "\0" in text:
        raise Refusal(f"{source} is not a text file. Save the {what} as plain text (UTF-8).")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
