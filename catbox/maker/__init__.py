"""All that a game in another package may use. docs/games.md describes it."""

from catbox.maker.kind import MatGame
from catbox.maker.playtest import Playtest
from catbox.maker.table import Steps, Table

__all__ = ["MatGame", "Playtest", "Steps", "Table"]
