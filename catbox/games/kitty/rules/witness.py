"""How likely each word is to have been "One", by its sound and by what the players did next.

The players heard it too, so their moves multiply the odds that the microphone gave.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import exp, log
from statistics import NormalDist

from catbox.core.inputs import Heard
from catbox.core.time import MS, SECOND

QUICKEST, SLOWEST = 150 * MS, 1500 * MS  # a move outside these times after a word is no answer
TOGETHER = 400 * MS
REACTIONS = NormalDist(log(0.55), 0.45)  # of the log of seconds: wide enough for any age
RUNS, FOOLED = 0.9, 0.15  # the chances that a free mouse runs on "One", and on another word
STRAYS = 0.05  # times a second that a mouse leaves for no reason
LEAST_ODDS, MOST_ODDS = 0.001, 50  # the sound alone is never certain
SURELY_ANOTHER = 0.9


def chance_of_one(word: Heard) -> float:
    return word.sure if word.number == 1 else 1 - word.sure


def is_call(word: Heard) -> bool:
    """Whether it may have been a number, rather than talk."""
    return word.number != 0 or chance_of_one(word) >= 0.1


def is_another(word: Heard) -> bool:
    """Whether it was surely a call, and surely not "One"."""
    return word.number not in (0, 1) and word.sure >= SURELY_ANOTHER


def bowl_fit(word: Heard, landing: int) -> float:
    """From 0 to 1: how well the landing suits an answer to this word."""
    slow = max(landing - word.at - SECOND, 0) / SECOND
    return exp(-3 * slow) * (0.1 if landing - word.at < 250 * MS else 1)


class Witnesses:
    """The recent words, and when each free mouse left its slot, as known `until` some time."""

    def __init__(self, words: Sequence[Heard], left: Mapping[str, list[int]], until: int) -> None:
        self.words, self._left, self._until = words, left, until

    @property
    def leaving(self) -> list[int]:
        return [at for times in self._left.values() for at in times]

    @property
    def strength(self) -> float:
        """Up to 1. With fewer than three free mice, little can gainsay a word that is misheard."""
        return min((1 + len(self._left)) / 4, 1) ** 2

    def odds(self, word: Heard) -> float:
        chance = chance_of_one(word)
        odds = max(chance / (1 - chance + 1 / MOST_ODDS), LEAST_ODDS)
        for times in self._left.values():
            odds *= self._mouse_says(word, times)
        return odds

    def runners(self, word: Heard) -> list[int]:
        """When mice left in answer to it, in order."""
        answers = (
            next((at for at in times if QUICKEST <= at - word.at <= SLOWEST), None)
            for times in self._left.values()
        )
        return sorted(at for at in answers if at is not None)

    def rush(self, since: int) -> int | None:
        """When the first of several mice left together, if any did after `since`."""
        lasts = sorted(times[-1] for times in self._left.values() if times and times[-1] >= since)
        return next((a for a, b in pairwise(lasts) if b - a <= TOGETHER), None)

    def _mouse_says(self, word: Heard, left: list[int]) -> float:
        """How many times likelier its part is if the word was "One"."""
        if after := [at for at in left if at > word.at]:
            calls = filter(is_call, self.words)
            otherwise = STRAYS + FOOLED * max((_density(after[0] - c.at) for c in calls), default=0)
            return (1 - RUNS) + RUNS * _density(after[0] - word.at) / otherwise
        if left and word.at - left[-1] < SECOND:  # a guess, which is rare
            return 0.3
        due = REACTIONS.cdf(log(max(self._until - word.at, 1) / SECOND))
        return (1 - 0.8 * RUNS * due) / (1 - FOOLED * due)  # a whole table may be slow


def _density(delay: int) -> float:
    return REACTIONS.pdf(log(delay / SECOND)) * SECOND / delay if delay > 0 else 0
