"""Head starts that would make a family's games even."""

from collections.abc import Iterable

from msgspec import Struct

from catbox.games.kitty.history.statistics import Tally

FEWEST_THROWS = 5
LONGEST_MS = 2000  # all that the settings allow
STEP_MS = 10


class HeadStart(Struct, frozen=True):
    name: str
    ms: int
    typical_ms: int  # what it is based on
    throws: int


def typical(seen: dict[int, int], longer_than: dict[int, int]) -> int:
    """The median of times, of which some are known only to be longer than a bound (Kaplan-Meier).

    A slow mouse is mostly caught before it moves. Its moves alone would show only its best.
    """
    waiting, still = sum(seen.values()) + sum(longer_than.values()), 1.0
    times = sorted(seen.keys() | longer_than.keys())
    for ms in times:
        still *= 1 - seen.get(ms, 0) / waiting
        if still <= 0.5 + 1e-9:
            return ms
        waiting -= seen.get(ms, 0) + longer_than.get(ms, 0)
    return times[-1]  # slower still, but nobody has seen by how much


def _pace(tally: Tally) -> HeadStart | None:
    """As a mouse, or else as the Cat for someone who is never anything else."""
    for seen, longer_than in ((tally.reactions, tally.too_slow), (tally.pounces, {})):
        if (throws := sum(seen.values()) + sum(longer_than.values())) >= FEWEST_THROWS:
            return HeadStart(tally.name, 0, typical(seen, longer_than), throws)
    return None


def suggest_head_starts(family: Iterable[Tally]) -> tuple[HeadStart, ...]:
    """Each gets the time by which they trail the quickest. Nothing, until two can be compared."""
    paces = sorted(filter(None, map(_pace, family)), key=lambda pace: pace.typical_ms)
    if len(paces) < 2:
        return ()
    return tuple(
        HeadStart(
            pace.name,
            min(LONGEST_MS, STEP_MS * round((pace.typical_ms - paces[0].typical_ms) / STEP_MS)),
            pace.typical_ms,
            pace.throws,
        )
        for pace in paces
    )
