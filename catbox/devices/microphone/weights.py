"""The few weights that are ours. `python -m bench.listening_fit` fits and writes them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.floating]

FILE = Path(__file__).with_name("weights.npz")


class Weights(NamedTuple):
    hidden: Numbers  # from `onset_terms` to a hidden layer
    onset: Numbers  # from there to a hop's score
    one: Numbers  # of `Recogniser.terms`, for "One" against talk
    another: Numbers  # likewise, for another number


@cache
def weights() -> Weights:
    with np.load(FILE) as file:
        return Weights(*(file[name].astype(np.float32) for name in Weights._fields))
