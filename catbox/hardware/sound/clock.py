"""Ties the frames of a stream to the clock of the pins."""

import time
from collections import deque
from typing import Any

from catbox.core.time import MS, SECOND
from catbox.voice.samples import length_of

OLDEST_STAMP = 250 * MS


def stamp_of(pcm: Any, now: int) -> int:
    """When the device got to where `avail` has just said it is.

    The count that comes with the stamp is no use: behind a rate converter it is in the card's
    frames, not ours. Some plug-ins stamp with wall time or not at all, and `now` must do.
    """
    seconds, nanoseconds, _ = pcm.htimestamp()
    stamp: int = seconds * SECOND + nanoseconds
    return stamp if now - OLDEST_STAMP <= stamp <= time.monotonic_ns() else now


class FrameClock:
    """Goes by the middle one of its last readings, so a freeze in mid-reading moves nothing."""

    def __init__(self) -> None:
        self._origins: deque[int] = deque(maxlen=5)

    def read(self, frame: int, at: int) -> None:
        self._origins.append(at - length_of(frame))

    def time_of(self, frame: int) -> int:
        return sorted(self._origins)[(len(self._origins) - 1) // 2] + length_of(frame)
