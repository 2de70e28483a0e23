"""A referee for the table game What's the time Kitty Cat?

The names in `__all__` are the whole public API. Every module inside the package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from catbox.core.errors import Refusal

if TYPE_CHECKING:
    from catbox.app.scoring import score, score_file
    from catbox.games.kitty.report import Score, ThrowScore, VerdictScore

__all__ = ["Refusal", "Score", "ThrowScore", "VerdictScore", "score", "score_file"]


def __getattr__(name: str) -> Any:
    """Imported on first use, so that a command pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'catbox' has no attribute {name!r}")
    home = "catbox.app.scoring" if name.islower() else "catbox.games.kitty.report"
    return getattr(import_module(home), name)
