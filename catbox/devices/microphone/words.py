"""Finds where words start in a stream of sound, however the stream is cut into pieces."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from catbox.devices.audio.samples import RATE

Sound = NDArray[np.float32]  # mono, at RATE, on a scale of 1

HOP = RATE // 100  # levels are 10 ms apart, and lengths below count those
BEFORE = 14  # of a word's sound that come ahead of its vowel, as in "six"
AFTER = 46  # is all that a word is known by, which bounds the wait for a verdict
LOOK_AHEAD = 30
LOOK_BACK = 40
APART = 15

_FREQUENCIES = np.fft.rfftfreq(HOP * 2, 1 / RATE)
_VOWELS = (_FREQUENCIES >= 150) & (_FREQUENCIES <= 2500)  # so that "strikes one" has a gap in it
_TAPER = np.hanning(HOP * 2)
_SILENCE = -75.0  # dB


class Word(NamedTuple):
    start: int  # a frame of the stream
    sound: Sound
    level: float  # dB below full scale, at its loudest
    clear: float  # dB by which it stands above what came just before


class WordFinder:
    """A word starts where the level steps up and stays up, with nothing much louder to follow."""

    def __init__(self) -> None:
        self.words: deque[Word] = deque()
        self._sound: Sound = np.zeros(0, np.float32)
        self._levels = np.zeros(0)
        self._first = 0  # the hop at which those two begin
        self._next = 6  # the hop to be looked at next
        self._last_start = -APART

    @property
    def settled(self) -> int:
        """No word that starts before this frame is still to be found."""
        return self._next * HOP

    def add(self, sound: Sound) -> None:
        self._sound = np.concatenate([self._sound, sound])
        self._levels = np.append(self._levels, levels_of(self._sound[len(self._levels) * HOP :]))
        while (at := self._next - self._first) + LOOK_AHEAD <= len(self._levels):
            if self._next - self._last_start >= APART and self._starts_at(at):
                if at + AFTER > len(self._levels):
                    break
                self.words.append(self._word_at(at))
                self._last_start = self._next
            self._next += 1
        done = max(self._next - self._first - LOOK_BACK, 0)
        self._sound, self._levels = self._sound[done * HOP :], self._levels[done:]
        self._first += done

    def finish(self) -> None:
        """The stream has ended: find what words there are in the last of it."""
        self.add(np.zeros((AFTER + 2) * HOP, np.float32))

    def _starts_at(self, at: int) -> bool:
        levels = self._levels
        before = levels[at - 6 : at - 1].mean()
        if levels[at] < before + 3 or levels[at : at + 3].min() < before + 3:
            return False
        ahead = levels[at : at + LOOK_AHEAD]
        top = np.sort(ahead)[-5]  # a bang is over in less
        return bool(
            top >= max(before + 8, _SILENCE + 15)
            and ahead[:10].min() >= before + 3
            and ahead[1:6].mean() >= top - 20
            and (ahead >= top - 8).sum() >= 9
        )

    def _word_at(self, at: int) -> Word:
        top = np.sort(self._levels[at : at + LOOK_AHEAD])[-5]
        before = np.sort(self._levels[max(at - LOOK_BACK, 0) : at])
        sound = self._sound[max(at - BEFORE, 0) * HOP : (at + AFTER) * HOP]
        return Word((self._next + 1) * HOP, sound, top, top - before[len(before) * 3 // 4])


def levels_of(sound: Sound) -> NDArray[np.float64]:
    """In dB, of each 20 ms, in the band where vowels are."""
    if len(sound) < 2 * HOP:
        return np.zeros(0)
    windows = np.lib.stride_tricks.sliding_window_view(sound, 2 * HOP)[::HOP]
    power = (np.abs(np.fft.rfft(windows * _TAPER)[:, _VOWELS]) ** 2).sum(axis=1)
    levels: NDArray[np.float64] = 10 * np.log10(power / (0.75 * HOP**2) + 10 ** (_SILENCE / 10))
    return levels
