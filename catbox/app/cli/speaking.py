"""The box's language, for commands that print for the family."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from catbox import locales
from catbox.core.language import ENGLISH


@contextmanager
def speaking(language: str | None, config: Path | None, data: Path | None) -> Iterator[None]:
    """Use the given language, or else the box's, meanwhile: for what goes on the paper."""
    if language is None:
        from catbox.journal.database import recall
        from catbox.settings.reading import filed_table, settings_from
        from catbox.settings.remembered import after_edits, in_force

        filed = settings_from((table := filed_table(config)) or {})
        language = in_force(filed, after_edits(recall(data), filed, table)).language
    locales.speak(language)
    try:
        yield
    finally:
        locales.speak(ENGLISH)
