"""Dates a word's first sound, which may be too soft to step the level up, or lie under talk."""

import numpy as np
from numpy.typing import NDArray

from catbox.devices.microphone.weights import Numbers, weights

EARLIEST, LATEST = 15, 12  # hops from where the level stepped up
_LOW = 9  # bins up to 500 Hz, where a "w" begins
_NEAR = (0.7, 0.9, 1, 0.9, 0.7)  # a hop or two out is nearly as good


def first_sound(powers: Numbers, step: int) -> int:
    """The hop at which it most likely came. `powers` has a spectrum for each hop."""
    chances = np.exp(onset_terms(powers, step) @ weights().onset)
    return step - EARLIEST + int(np.convolve(chances, _NEAR, "same").argmax())


def onset_terms(powers: Numbers, step: int) -> Numbers:
    """A row for each hop that it could be. Lengths are in tenths of a second, levels in bels."""
    levels, lows = np.log10(powers.sum(axis=1)), np.log10(powers[:, :_LOW])
    top, floor = np.sort(levels[step:])[-5], np.percentile(levels[:step], 20)
    vowel = step + np.argmax(levels[step:] >= top - 0.3)
    hops = np.arange(step - EARLIEST, step + LATEST + 1)

    def around(first: int, last: int) -> NDArray[np.int64]:
        return hops[:, None] + np.arange(first, last + 1)

    before = levels[around(-4, -2)].mean(axis=1)
    new_tone = lows[around(1, 6)].min(axis=1) - lows[around(-8, -2)].max(axis=1)
    return np.column_stack(
        [
            abs(hops - step) / 10,
            np.maximum(vowel - hops, 0) / 10,
            np.log1p(10 * np.maximum(new_tone.max(axis=1), 0)),
            np.clip(levels[hops - 1] - levels[around(-7, -3)].mean(axis=1), 0, 1),  # begun already
            np.maximum(before - floor, 0),  # not out of quiet
            np.maximum(top - 2 - levels[hops + 2], 0),  # too faint to be part of it
            np.clip(levels[around(1, 9)].min(axis=1) - before, -1, 1),
        ]
    )
