"""The family and the remembered choices, for a command that has no box."""

from pathlib import Path

from catbox.core.memory import Memory
from catbox.journal import store
from catbox.journal.database import reading


def recall(data: Path | None) -> Memory:
    with reading(data) as db:
        return store.memory(db)
