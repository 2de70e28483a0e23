"""Forgetting all of a party's guests."""

from pathlib import Path

from catbox.journal.folder import editing


def forget_guests(data: Path | None) -> list[Path]:
    with editing(data) as folder:
        folder.forget(folder.memory().family.having("guest"))
    return []
