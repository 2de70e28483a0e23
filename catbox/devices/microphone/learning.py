"""What tells one Cat's "One" from their other words, learnt from the throws that they call.

It keeps a few averages of each recent word, from which no sound can be made, and compares a new
word with them by kernel regression. It knows no language.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
from msgspec import DecodeError, Struct, msgpack

from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.weights import Numbers
from catbox.devices.microphone.words import Sound

MOST_ONES, MOST_OTHERS = 16, 64
FEWEST_ONES = 3  # with which it has an opinion
SURE_ONES, SURE_RUN = 6, 2  # to be sure, it must have this many, and have known the last few
KNOWN = 0.2  # the likeness at which it knew a "One"

_OF_THE_MODEL, _OF_THE_SPECTRUM = 5 * 288, 8 * 13
_MELS = np.log1p(np.fft.rfftfreq(400, 1 / RATE) / 700)
_CENTRES, _STEP = np.linspace(np.log1p(100 / 700), np.log1p(6000 / 700), 28, retstep=True)
_BANDS = np.maximum(0, 1 - abs(_MELS[:, None] - _CENTRES[1:-1]) / _STEP)
_ORDERS = np.arange(1, 13)
_CEPSTRUM = np.cos(np.pi * (np.arange(26)[:, None] + 0.5) * _ORDERS / 26) * np.sqrt(_ORDERS)


def features_of(sound: Sound, states: Numbers) -> Numbers:
    """The speech encoder's states over five parts of a word, and its spectrum over eight."""
    windows = np.lib.stride_tricks.sliding_window_view(sound, 400)[::320]
    powers = np.abs(np.fft.rfft(windows * np.hanning(400))) ** 2 @ _BANDS
    powers = powers / (powers.max() + 1e-12) + 1e-3
    levels = np.log(powers.sum(axis=1))
    spectrum = np.column_stack([np.log(powers) @ _CEPSTRUM, 4 * (levels - levels.max())])
    parts = (*np.array_split(states[3:23], 5), *np.array_split(spectrum, 8))
    return np.concatenate([part.mean(axis=0) for part in parts]).astype(np.float16)


class Learnt(Struct, frozen=True, dict=True):
    ones: tuple[bytes, ...] = ()  # the features of each, the newest last
    others: tuple[bytes, ...] = ()
    run: int = 0  # of the latest Ones, how many it knew before it was told

    @classmethod
    def loaded(cls, item: bytes | None) -> "Learnt":
        """A damaged item is as good as none."""
        with suppress(DecodeError):
            ones, others = msgpack.decode(item or b"", type=tuple[list[bytes], list[bytes]])
            if {*map(len, ones + others)} == {2 * (_OF_THE_MODEL + _OF_THE_SPECTRUM)}:
                return cls(tuple(ones), tuple(others), SURE_RUN).doubted()
        return cls()

    def doubted(self) -> "Learnt":
        """The room or the speaker may have changed, so it must know one more "One" to be sure."""
        return Learnt(self.ones, self.others, min(self.run, SURE_RUN - 1))

    def item(self) -> bytes:
        return msgpack.encode([self.ones, self.others])

    @property
    def is_sure(self) -> bool:
        return len(self.ones) >= SURE_ONES and self.run >= SURE_RUN

    def likeness(self, features: Numbers) -> float | None:
        """About 1 for "One" and 0 for any other word. None while it has too little to go by."""
        if min(len(self.ones), len(self.others)) < FEWEST_ONES:
            return None
        mean, known, shares = self._fit
        return float(_kernel(known, _directions(features[None] - mean))[:, 0] @ shares)

    def taught(self, one: Numbers, others: Sequence[Numbers]) -> "Learnt":
        return Learnt(
            (*self.ones, one.tobytes())[-MOST_ONES:],
            (*self.others, *(other.tobytes() for other in others))[-MOST_OTHERS:],
            self.run + 1 if (self.likeness(one) or 0) >= KNOWN else 0,
        )

    @cached_property
    def _fit(self) -> tuple[Numbers, Numbers, Numbers]:
        words = np.array([np.frombuffer(w, np.float16) for w in self.ones + self.others], "f4")
        known = _directions(words - (mean := words.mean(axis=0)))
        truths = np.arange(len(words)) < len(self.ones)
        shares = np.linalg.solve(_kernel(known, known) + 0.1 * np.eye(len(words)), truths)
        return mean, known, shares


def _directions(words: Numbers) -> Numbers:
    """So that the two kinds of feature count alike."""
    kinds = np.split(words, [_OF_THE_MODEL], axis=1)
    return np.hstack([k / (np.linalg.norm(k, axis=1, keepdims=True) + 1e-9) for k in kinds])


def _kernel(these: Numbers, those: Numbers) -> Numbers:
    return np.exp(0.7 * (these @ those.T - 2))
