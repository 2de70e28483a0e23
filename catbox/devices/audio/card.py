"""One open ALSA stream, which knows how far it has played and when each frame sounds."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.core.time import MS, SECOND
from catbox.devices.audio.libasound import PERIOD, AlsaError, Pcm, Underrun, turn_up
from catbox.devices.audio.samples import RATE, Samples, frames_in, length_of, silence

LEAD = frames_in(350 * MS)  # how far ahead of the speaker a stream is kept
SLOWEST_START = 2 * SECOND
LONGEST_STALL = 500 * MS
QUEUED = frames_in(50 * MS)  # USB counts a little as played before the stream has really begun
SLIGHT = frames_in(MS // 2)  # a rate converter rounds


class FrameClock:
    """Dates frames by the median of its last readings, so a freeze in one moves nothing."""

    def __init__(self) -> None:
        self._origins: deque[int] = deque(maxlen=5)

    def read(self, frame: int, at: int) -> None:
        self._origins.append(at - length_of(frame))

    def time_of(self, frame: int) -> int:
        return sorted(self._origins)[(len(self._origins) - 1) // 2] + length_of(frame)


class Card:
    """Frames count from the last restart. Raises Refusal once the card is of no more use."""

    def __init__(self, pcm: Pcm, now: int) -> None:
        self._pcm, self.name, self.size = pcm, pcm.name, pcm.size
        turn_up(self.name)
        with self._or_lost():
            self.restart(now)
            # A real card underruns when it is empty; null and file swallow all and run on.
            self.keeps_time = True
            with suppress(Underrun):
                self.keeps_time = self._pcm.avail() <= self.size - PERIOD

    def restart(self, now: int) -> None:
        """Throw away all that has not been played."""
        self.written = self.played = 0
        self._started = self._moved = now
        self._clock = FrameClock()
        with self._or_lost():
            self._pcm.clear()
            with suppress(Underrun):  # which `follow` will find
                self.written = self._pcm.write(silence(min(LEAD, self.size)).tobytes())

    def follow(self, now: int) -> None:
        """Bring `played` up to date."""
        if self.keeps_time:
            with self._or_lost():
                played = self.written - self.size + self._pcm.avail()
                sounding, at = self._sounding(played, now)
        else:
            played = frames_in(now - self._started)
            sounding, at = played, now
            if played > self.written:
                raise Underrun
        if played > self.played:
            self.played, self._moved = played, now
            self._clock.read(sounding, at)
        elif now - self._moved > (LONGEST_STALL if self.played > QUEUED else SLOWEST_START):
            # Translators: the {cause} in "The sound card is lost".
            raise _lost(_("it has stopped playing"))

    def _sounding(self, played: int, now: int) -> tuple[int, int]:
        """A frame and when it reached the air, by the driver's account.

        USB holds frames that have left the buffer, and the Pi's jack is ahead of its own count.
        Both say so in a delay that is reckoned to the present, so it goes with `now`.
        """
        stamp, delay = self._pcm.stamp(now), self._pcm.delay()
        if delay is not None and SLIGHT < abs(self.written - delay - played) < RATE:
            return self.written - delay, now
        return played, stamp

    def time_of(self, frame: int) -> int:
        """Known once something has been played."""
        return self._clock.time_of(frame)

    def write(self, samples: Samples) -> None:
        """As much as there is room for."""
        with self._or_lost():
            self.written += self._pcm.write(samples.tobytes())

    def close(self) -> None:
        self._pcm.close()

    @contextmanager
    def _or_lost(self) -> Iterator[None]:
        try:
            yield
        except AlsaError as error:
            self.close()
            raise _lost(str(error)) from error


def _lost(why: str) -> Refusal:
    return Refusal(_("The sound card is lost: {cause}. Plug it in again.", cause=why))
