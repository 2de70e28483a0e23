"""The games that are installed, found by the entry point `catbox.games`."""

import logging
from functools import cache
from importlib.metadata import entry_points

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.kind import Kind

FIRST_GAME = "kitty"  # the one that a box opens with, and that the others return to

_log = logging.getLogger(__name__)


@cache
def _loaded() -> tuple[dict[str, Kind], dict[str, str]]:
    found: dict[str, Kind] = {}
    broken: dict[str, str] = {}
    # Ours come first, so that no other package can take their names.
    entries = sorted(entry_points(group="catbox.games"), key=lambda e: e.module[:7] != "catbox.")
    for entry in entries:
        try:
            kind = entry.load()
            if not (isinstance(kind, Kind) and kind.key == entry.name and kind.title):
                raise TypeError(f"{entry.value} is not a game with the key {entry.name!r}")
            if found.setdefault(entry.name, kind) is not kind:
                raise ValueError("another game has that key")
        except (Exception, SystemExit) as error:  # someone else's code can fail in any way
            _log.debug("The game %s cannot be loaded.", entry.name, exc_info=True)
            broken[entry.name] = f"{type(error).__name__}: {error}"
    return dict(sorted(found.items(), key=lambda item: item[1].needs_screen)), broken


def kinds() -> dict[str, Kind]:
    """The installed games by key, with those that need no screen first."""
    return _loaded()[0]


def broken_games() -> dict[str, str]:
    """Each game that was left out, and why."""
    return _loaded()[1]


def kind_of(key: str) -> Kind:
    if key not in kinds():
        raise Refusal(f"There is no game called {quoted(key)}. {suggest(key, kinds())}")
    return kinds()[key]
