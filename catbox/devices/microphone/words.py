"""Finds where words start in a stream of sound, however the stream is cut into pieces."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.onset import EARLIEST, LATEST, LOOK_AHEAD, LOOK_BACK, first_sound
from catbox.devices.microphone.weights import Numbers

Sound = NDArray[np.float32]  # mono, at RATE, on a scale of 1

HOP = RATE // 100  # levels are 10 ms apart, and lengths below count those
BEFORE = 2  # with more, the "s" of "strikes" makes "One" sound like "twelve"
AFTER = 48  # is all that a word is known by, which bounds the wait for a verdict
RISE = 30  # within which a word is at its loudest
APART = 15

_FREQUENCIES = np.fft.rfftfreq(HOP * 2, 1 / RATE)
_VOWELS = (_FREQUENCIES >= 100) & (_FREQUENCIES <= 2500)  # so that "strikes one" has a gap in it
_TAPER = np.hanning(HOP * 2)
_SILENCE = -75.0  # dB


class Word(NamedTuple):
    start: int  # a frame of the stream
    sound: Sound
    called: float  # the log odds that it was called out alone, and is not talk


class WordFinder:
    """A word starts where the level steps up and stays up, with nothing much louder to follow."""

    def __init__(self) -> None:
        self.words: deque[Word] = deque()
        self._sound: Sound = np.zeros(0, np.float32)
        self._levels = np.zeros(0)
        self._first = 0  # the hop at which those two begin
        self._next = 6  # the hop to be looked at next
        self._last_step = -APART
        self._soonest = 0  # the hop before which no more words start

    @property
    def settled(self) -> int:
        """No word that starts before this frame is still to be found."""
        return max(self._next - EARLIEST, self._soonest) * HOP

    def add(self, sound: Sound) -> None:
        self._sound = np.concatenate([self._sound, sound])
        self._levels = np.append(self._levels, levels_of(self._sound[len(self._levels) * HOP :]))
        while (at := self._next - self._first) + RISE <= len(self._levels):
            if self._next - self._last_step >= APART and steps_up(self._levels, at):
                if at + LOOK_AHEAD > len(self._levels):
                    break
                late, called = first_sound(powers_about(self._sound, at))
                self._soonest = max(self._soonest, self._next + late)
                if (start := self._soonest - self._first) + AFTER > len(self._levels):
                    break
                sound = self._sound[max(start - BEFORE, 0) * HOP : (start + AFTER) * HOP]
                self.words.append(Word((self._soonest + 1) * HOP, sound, called))
                self._last_step, self._soonest = self._next, self._soonest + 1
            self._next += 1
        done = max(self._next - self._first - LOOK_BACK, 0)
        self._sound, self._levels = self._sound[done * HOP :], self._levels[done:]
        self._first += done

    def finish(self) -> None:
        """The stream has ended: find what words there are in the last of it."""
        self.add(np.zeros((LATEST + AFTER + 2) * HOP, np.float32))


def steps_up(levels: Numbers, at: int) -> bool:
    before = levels[at - 6 : at - 1].mean()
    if levels[at] < before + 3 or levels[at : at + 3].min() < before + 3:
        return False
    ahead = levels[at : at + RISE]
    top = np.sort(ahead)[-5]  # a bang is over in less
    return bool(
        top >= max(before + 8, _SILENCE + 15)
        and ahead[:10].min() >= before + 3
        and ahead[1:6].mean() >= top - 20
        and ahead[:12].max() >= top - 8  # or it is a murmur, and the word comes after it
        and (ahead >= top - 8).sum() >= 9
    )


def levels_of(sound: Sound) -> Numbers:
    """In dB."""
    return 10 * np.log10(_powers_of(sound).sum(axis=1)) if len(sound) >= 2 * HOP else np.zeros(0)


def powers_about(sound: Sound, hop: int) -> Numbers:
    """From LOOK_BACK before the hop, even at the start of a stream, to LOOK_AHEAD after it."""
    powers = _powers_of(sound[max(hop - LOOK_BACK, 0) * HOP : (hop + LOOK_AHEAD + 1) * HOP])
    return np.pad(powers, ((max(LOOK_BACK - hop, 0), 0), (0, 0)), "edge")


def _powers_of(sound: Sound) -> Numbers:
    """A spectrum of 20 ms for each hop, in the band where vowels are."""
    windows = np.lib.stride_tricks.sliding_window_view(sound, 2 * HOP)[::HOP]
    powers: Numbers = np.abs(np.fft.rfft(windows * _TAPER)[:, _VOWELS]) ** 2 / (0.75 * HOP**2)
    powers += 10 ** (_SILENCE / 10) / powers.shape[1]
    return powers
