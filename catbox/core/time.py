"""Time is integer nanoseconds on one monotonic clock. Wall time is only ever a label."""

MS = 1_000_000
SECOND = 1_000 * MS
NEVER = 2**62


def from_ms(milliseconds: float) -> int:
    return round(milliseconds * MS)


def to_ms(nanoseconds: int) -> float:
    return nanoseconds / MS


def earliest(*times: int | None) -> int | None:
    """The first of the times that are set."""
    return min((time for time in times if time is not None), default=None)
