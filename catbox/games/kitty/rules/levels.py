"""The clockwork Cat's levels. Each has a fixed time, so that levels compare from game to game."""

from catbox.core.time import MS
from catbox.games.kitty.rules.verdicts import Throw

LIVES = 3
SLOWEST = 2000 * MS  # from "One" to the bowl, at level 1
SOONER = 0.9  # at each level
RUN_UP = 8  # levels below the one to beat, where the bowl takes over twice as long


def pounce(level: int) -> int:
    """How long after "One" the clockwork bowl lands."""
    return round(SLOWEST / MS * SOONER ** (level - 1)) * MS


def first_level(to_beat: int) -> int:
    return max(1, to_beat - RUN_UP)


def next_level(throw: Throw) -> int:
    """The level after a throw. It stays if a mouse was caught, and skips any too easy for all."""
    escapes = [verdict for verdict in throw.verdicts if verdict.ruling == "escaped"]
    if not escapes or any(verdict.ruling == "captured" for verdict in throw.verdicts):
        return throw.level
    spare = min(each.margin or 0 for each in escapes) / pounce(throw.level)
    return throw.level + 1 + (spare > 1 / 2) + (spare > 2 / 3)
