"""One open microphone, which knows when each of its frames was heard."""

import time

import alsaaudio
import numpy as np

from catbox.core.errors import Refusal
from catbox.devices.audio.alsa import BUFFER, PERIOD, cause, close_pcm, open_pcm
from catbox.devices.audio.card import LONGEST_STALL, SLOWEST_START, FrameClock, stamp_of
from catbox.devices.audio.samples import FULL_SCALE
from catbox.devices.microphone.words import Sound


class Capture:
    """Raises Refusal once sound has been missed, since later frames could not be dated."""

    def __init__(self, device: str | None, now: int) -> None:
        self.frames = 0
        self._pcm = open_pcm(device, capture=True)
        self._clock = FrameClock()
        self._moved = now

    def read(self, now: int) -> Sound:
        """All that is waiting."""
        data, count = bytearray(), 1
        try:
            while count > 0:
                if len(data) > 4 * (BUFFER + PERIOD):
                    raise Refusal("That microphone has no clock. Pick another from `arecord -l`.")
                count, period = self._pcm.read()
                data += period if count > 0 else b""
            waiting = self._pcm.avail()
            # A virtual `now` is far ahead of the real one; a real one has aged a little.
            at = stamp_of(self._pcm, max(now, time.monotonic_ns()))
        except alsaaudio.ALSAAudioError as error:
            raise _lost(cause(error)) from error
        if count < 0 or waiting < 0:
            raise _lost("its sound broke up")
        if data:
            self.frames, self._moved = self.frames + len(data) // 2, now
            self._clock.read(self.frames + waiting, at)
        elif now - self._moved > (LONGEST_STALL if self.frames else SLOWEST_START):
            raise _lost("it has stopped")
        return (np.frombuffer(data, np.int16) / FULL_SCALE).astype(np.float32)

    def time_of(self, frame: int) -> int:
        """Known once something has been read."""
        return self._clock.time_of(frame)

    def close(self) -> None:
        close_pcm(self._pcm)


def _lost(why: str) -> Refusal:
    return Refusal(f"The microphone is lost: {why}. Plug it in again.")
