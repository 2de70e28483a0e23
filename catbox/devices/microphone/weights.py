"""Two small logistic regressions, which `python -m bench.listening_fit` fits and writes."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

FILE = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    onset: Numbers  # of `onset_terms`
    one: Numbers  # of `Recogniser.terms`, for "One" against talk
    another: Numbers  # likewise, for another number


@cache
def weights() -> Weights:
    return Weights(**{key: np.array(row) for key, row in json.loads(FILE.read_bytes()).items()})
