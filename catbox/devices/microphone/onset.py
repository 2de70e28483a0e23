"""Dates a word's first sound, which may be too soft to step the level up, or lie under talk.

A small network scores each hop near the step, against the chance that no call starts there at all.
It knows no language.
"""

import numpy as np

from catbox.devices.microphone.weights import Numbers, weights

EARLIEST, LATEST = 15, 20  # hops from where the level stepped up
# The stretches round a hop, and the bands, over which the spectrum is averaged.
_SPANS = np.array([-24, -16, -10, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 13, 18])
_BANDS = [*range(13), 14, 16, 18, 21, 24, 28, 33, 40]
LOOK_BACK, LOOK_AHEAD = 40, LATEST + int(_SPANS[-1])
_NEAR = (0.7, 0.9, 1, 0.9, 0.7)  # a hop or two out is nearly as good


def first_sound(powers: Numbers) -> tuple[int, float]:
    """How many hops after the step it came, and the log odds that it is a call and not talk.

    `powers` has a spectrum for each hop from LOOK_BACK before the step to LOOK_AHEAD after it.
    """
    hidden = np.maximum(onset_terms(powers) @ weights().hidden, 0)
    scores = hidden @ weights().onset
    likeliest = np.convolve(np.exp(scores - scores.max()), _NEAR, "same").argmax()
    return int(likeliest) - EARLIEST, float(np.logaddexp.reduce(scores))


def onset_terms(powers: Numbers) -> Numbers:
    """A row for each hop that it could be. Levels are in bels against the word's loudest part."""
    top = np.sort(powers[LOOK_BACK:].sum(axis=1))[-5]
    bands = np.log10(np.add.reduceat(powers, _BANDS, axis=1) / top + 1e-5) + 2.5
    hops = np.arange(-EARLIEST, LATEST + 1)
    sums = np.pad(bands.cumsum(axis=0), ((1, 0), (0, 0)))[LOOK_BACK + hops[:, None] + _SPANS]
    means = np.diff(sums, axis=1) / np.diff(_SPANS)[:, None]
    terms = [means.reshape(len(hops), -1), hops / 5, abs(hops) / 5, np.ones(len(hops))]
    return np.column_stack(terms).astype(np.float32)
