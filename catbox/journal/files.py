"""Saving what a command makes."""

from collections.abc import Iterable
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile

from catbox.core.errors import Refusal
from catbox.journal.database import cause

SQLITE = b"SQLite format 3\0"


def write_whole(path: Path, chunks: Iterable[str]) -> None:
    """The file is touched only once all of its text is ready, so a refusal spoils nothing."""
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(SQLITE)) == SQLITE:
                    raise Refusal(f"{path} is a journal or a backup. Choose another name.")
        with SpooledTemporaryFile(16 * 2**20) as ready:
            for chunk in chunks:
                ready.write(chunk.encode())
            ready.seek(0)
            with path.open("wb") as file:
                copyfileobj(ready, file)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {cause(error)}. Choose another place.") from None
