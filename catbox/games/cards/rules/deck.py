"""The 54 cards."""

from collections.abc import Iterable
from random import Random
from typing import Final, Literal, TypeVar

from catbox.core.language import N_, _

Power = Literal["peek", "swap", "draw2"]
Card = int | Power

POWERS: Final[tuple[Power, ...]] = ("peek", "swap", "draw2")
DECK: Final[tuple[Card, ...]] = (*list(range(9)) * 4, *[9] * 9, *POWERS * 3)
AVERAGE: Final = 5  # of the 45 numbers, and so of a power card, which ends as one of them

SLOTS: Final = (0, 1, 2, 3)
OUTER: Final = (0, 3)

_TITLES: Final[dict[Card, str]] = {
    # Translators: a power card, which shows you one of your cards. It must fit on the card.
    "peek": N_("Peek"),
    # Translators: a power card, which exchanges two players' cards. It must fit on the card.
    "swap": N_("Swap"),
    # Translators: a power card, which gives two tries at the pile. It must fit on the card.
    "draw2": N_("Draw 2"),
}
# Always a label or the subject of a sentence, so that they need take no other case.
_YOURS = (
    N_("Your first card"),
    N_("Your second card"),
    N_("Your third card"),
    N_("Your fourth card"),
)
_THEIRS = (
    N_("{name}'s first card"),
    N_("{name}'s second card"),
    N_("{name}'s third card"),
    N_("{name}'s fourth card"),
)

T = TypeVar("T")


def shuffled(cards: Iterable[T], luck: Random) -> list[T]:
    # Python promises to keep only `random()` the same, and a stored seed must deal alike for ever.
    return sorted(cards, key=lambda _card: luck.random())


def title(card: Card) -> str:
    return _(_TITLES[card]) if card in _TITLES else str(card)


def your_card(slot: int) -> str:
    return _(_YOURS[slot])


def card_of(name: str, slot: int) -> str:
    return _(_THEIRS[slot], name=name)
