"""The games that the box can host, imported only when wanted."""

from importlib import import_module

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.game import Kind

GAMES = ("kitty", "cards")


def kind_of(key: str) -> Kind:
    if key not in GAMES:
        raise Refusal(f"There is no game called {quoted(key)}. {suggest(key, GAMES)}")
    kind: Kind = import_module(f"catbox.games.{key}.kind").KIND
    return kind
