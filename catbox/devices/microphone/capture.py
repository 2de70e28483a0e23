"""One open microphone, which knows when each of its frames was heard."""

import time

import numpy as np
import soxr

from catbox.core.errors import Refusal
from catbox.core.language import _
from catbox.devices.audio.card import LONGEST_STALL, SLOWEST_START, FrameClock
from catbox.devices.audio.finding import open_pcm
from catbox.devices.audio.libasound import AlsaError, Underrun
from catbox.devices.audio.samples import FULL_SCALE, RATE
from catbox.devices.microphone.words import Sound


class Capture:
    """Records at the device's own rate and resamples to RATE, which its frames count in.

    ALSA's converter would date the sound late and fold hiss into speech. Once any sound has been
    missed, later frames cannot be dated, so it raises Refusal.
    """

    def __init__(self, device: str | None, now: int) -> None:
        self.frames = 0
        self._pcm = open_pcm(device, capture=True, rate=None)
        self._resampler = soxr.ResampleStream(self._pcm.rate, RATE, 1, quality="MQ")
        self._clock = FrameClock()
        self._recorded, self._moved = 0, now

    def read(self, now: int) -> Sound:
        """All that is waiting."""
        pcm, data = self._pcm, b""
        try:
            while piece := pcm.read():
                data += piece
                if len(data) > 5 * pcm.size:
                    raise Refusal(_("That microphone has no clock. Pick one from `arecord -l`."))
            waiting = pcm.avail()
            # A virtual `now` is far ahead of the real one; a real one has aged a little.
            at = pcm.stamp(max(now, time.monotonic_ns()))
        except AlsaError as error:
            raise _lost(str(error)) from error
        except Underrun:
            # Translators: the {cause} in "The microphone is lost".
            raise _lost(_("its sound broke up")) from None
        if data:
            self._recorded, self._moved = self._recorded + len(data) // 2, now
            self._clock.read((self._recorded + waiting) * RATE // pcm.rate, at)
        elif now - self._moved > (LONGEST_STALL if self._recorded else SLOWEST_START):
            # Translators: the {cause} in "The microphone is lost".
            raise _lost(_("it has stopped"))
        recorded = (np.frombuffer(data, np.int16) / FULL_SCALE).astype(np.float32)
        sound: Sound = self._resampler.resample_chunk(recorded)
        self.frames += len(sound)
        return sound

    def time_of(self, frame: int) -> int:
        """Known once something has been read."""
        return self._clock.time_of(frame)

    def close(self) -> None:
        self._pcm.close()


def _lost(why: str) -> Refusal:
    return Refusal(_("The microphone is lost: {cause}. Plug it in again.", cause=why))
