"""The director's random choices. None of them may foretell "One"."""

from random import Random

from catbox.core.mat import COLOURS
from catbox.core.time import from_ms
from catbox.games.kitty.rules import Pace


class Suspense:
    def __init__(self, pace: Pace, seed: int | str) -> None:
        self._pace = pace
        self._random = Random(seed)

    def colour(self) -> str:
        return self._random.choice(COLOURS)

    def number(self) -> int:
        """The same chance every time and no upper limit, so counting the calls tells nothing."""
        return 1 if self._random.random() < self._pace.chance_of_one else self.other_number()

    def other_number(self) -> int:
        return self._random.randint(2, 12)

    def pause(self) -> int:
        """Mostly exponential: having waited a while says little about how long is left."""
        mean = self._pace.pause_ms
        return from_ms(mean * (0.4 + 0.6 * min(self._random.expovariate(1), 5)))
