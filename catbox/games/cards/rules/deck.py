"""The 54 cards."""

from collections.abc import Iterable
from random import Random
from typing import Final, Literal, TypeVar

Power = Literal["peek", "swap", "draw2"]
Card = int | Power

POWERS: Final[tuple[Power, ...]] = ("peek", "swap", "draw2")
DECK: Final[tuple[Card, ...]] = (*list(range(9)) * 4, *[9] * 9, *POWERS * 3)
AVERAGE: Final = 5  # of the 45 numbers, and so of a power card, which ends as one of them

SLOTS: Final = (0, 1, 2, 3)
PLACES: Final = ("first", "second", "third", "fourth")
OUTER: Final = (0, 3)

T = TypeVar("T")


def shuffled(cards: Iterable[T], luck: Random) -> list[T]:
    # Python promises to keep only `random()` the same, and a stored seed must deal alike for ever.
    return sorted(cards, key=lambda _: luck.random())


def title(card: Card) -> str:
    return "Draw 2" if card == "draw2" else str(card).capitalize()
