"""A referee for the table game What's the time Kitty Cat?

The names in `__all__` are the whole public API. Every module inside the package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from catbox.core.errors import Refusal

if TYPE_CHECKING:
    from catbox.app.watching import Event, watch
    from catbox.games.kitty.report import Score, ThrowScore, VerdictScore
    from catbox.games.kitty.scoring import score, score_file

__all__ = [
    "Event",
    "Refusal",
    "Score",
    "ThrowScore",
    "VerdictScore",
    "score",
    "score_file",
    "watch",
]

_HOMES = {
    "catbox.games.kitty.scoring": ("score", "score_file"),
    "catbox.app.watching": ("Event", "watch"),
    "catbox.games.kitty.report": ("Score", "ThrowScore", "VerdictScore"),
}


def __getattr__(name: str) -> Any:
    """Imported on first use, so that a command pays only for what it needs."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module 'catbox' has no attribute {name!r}")
