"""Saving the text that a command makes."""

from collections.abc import Iterable
from pathlib import Path

from catbox.core.errors import Refusal
from catbox.core.files import replacing
from catbox.journal.database import cause

SQLITE = b"SQLite format 3\0"
# A file with one of these endings is opened as what it claims to be, and ours are plain text.
OTHER_FORMATS = (
    ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".pdf",
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svgz", ".zip", ".gz", ".parquet", ".sqlite",
)  # fmt: skip
OPENED_BY = {".csv": ", which any spreadsheet opens", ".svg": ", which any browser opens"}


def check_ending(path: Path, ending: str) -> None:
    """Refuse a name that promises another format than the one that `ending` stands for."""
    if path.suffix.lower() in OTHER_FORMATS:
        raise Refusal(
            f"catbox does not write {path.suffix} files. "
            f"Use {path.with_suffix(ending)}{OPENED_BY.get(ending, '')}."
        )


def write_whole(path: Path, chunks: Iterable[str], ending: str) -> None:
    """Write a text file, replacing it only once all is ready, so that a refusal spoils nothing."""
    check_ending(path, ending)
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(SQLITE)) == SQLITE:
                    raise Refusal(f"{path} is a journal or a backup. Choose another name.")
        is_pipe = path.exists() and not path.is_file()
        with path.open("wb") if is_pipe else replacing(path) as file:
            file.writelines(chunk.encode() for chunk in chunks)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {cause(error)}. Choose another place.") from None
