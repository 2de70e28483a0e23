"""A belief about a hidden card or hand, as a bell curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

BLUR = 2.0  # the variance of a limit: nobody knocks at exactly the same total as the next person


@dataclass(slots=True)
class Guess:
    mean: float
    variance: float

    @staticmethod
    def of(weights: Sequence[float]) -> "Guess":
        """From the weight of each number, 0 to 9."""
        total = sum(weights)
        mean = sum(number * weight for number, weight in enumerate(weights)) / total
        square = sum(number * number * weight for number, weight in enumerate(weights)) / total
        return Guess(mean, max(0, square - mean * mean))

    def __add__(self, other: "Guess") -> "Guess":
        return Guess(self.mean + other.mean, self.variance + other.variance)

    def without(self, part: "Guess") -> "Guess":
        return Guess(self.mean - part.mean, max(0, self.variance - part.variance))

    def chance_under(self, other: "Guess") -> float:
        return _tail((self.mean - other.mean) / sqrt(self.variance + other.variance + 0.25))

    def above(self, limit: float) -> "Guess":
        """What is left of the belief on learning that the truth is over a limit."""
        spread = sqrt(self.variance + BLUR)
        z = min(4, (limit - self.mean) / spread)
        lift = exp(-z * z / 2) / sqrt(2 * pi) / _tail(z)
        share = self.variance / spread**2
        return Guess(
            self.mean + share * spread * lift, self.variance * (1 - share * lift * (lift - z))
        )

    def below(self, limit: float) -> "Guess":
        mirrored = Guess(-self.mean, self.variance).above(-limit)
        return Guess(-mirrored.mean, mirrored.variance)


def _tail(z: float) -> float:
    return erfc(z / sqrt(2)) / 2
