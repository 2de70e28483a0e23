"""The games that the box can host, imported only when wanted."""

from importlib import import_module

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.game import Kind
from catbox.devices.audio.vocabulary import LINES

GAMES = ("kitty", "cards")


def kind_of(key: str) -> Kind:
    if key not in GAMES:
        raise Refusal(f"There is no game called {quoted(key)}. {suggest(key, GAMES)}")
    kind: Kind = import_module(f"catbox.games.{key}.kind").KIND
    return kind


def all_lines() -> dict[str, str]:
    """What each spoken clip says, by key."""
    lines = dict(LINES)
    for game in GAMES:
        for key, text in kind_of(game).lines.items():
            if lines.setdefault(key, text) != text:
                raise ValueError(f"The clip {key} cannot say both {lines[key]!r} and {text!r}.")
    return lines
