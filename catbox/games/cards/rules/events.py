"""What happens in a round. `Saw` is the only secret: the whole table sees everything else."""

from msgspec import Struct

from catbox.games.cards.rules.deck import Card
from catbox.games.cards.rules.settings import Colour


class _Event(Struct, frozen=True, tag_field="what"):
    pass


class Saw(_Event, frozen=True, tag="saw"):
    """A player sees a card of their own: in a slot, or else the one that they have drawn."""

    player: Colour
    slot: int | None
    card: Card


class Dealt(_Event, frozen=True, tag="dealt"):
    top: Card


class Shown(_Event, frozen=True, tag="shown"):
    """A card lies face up."""

    player: Colour
    slot: int
    card: Card


class Took(_Event, frozen=True, tag="took"):
    player: Colour
    slot: int
    card: Card
    old: Card


class Drew(_Event, frozen=True, tag="drew"):
    player: Colour


class Kept(_Event, frozen=True, tag="kept"):
    player: Colour
    slot: int
    old: Card


class Discarded(_Event, frozen=True, tag="discarded"):
    """The drawn card goes on the discards: thrown away, or `used` for its power."""

    player: Colour
    card: Card
    used: bool = False


class Peeked(_Event, frozen=True, tag="peeked"):
    player: Colour
    slot: int


class Swapped(_Event, frozen=True, tag="swapped"):
    player: Colour
    slot: int
    other: Colour
    other_slot: int


class Shuffled(_Event, frozen=True, tag="shuffled"):
    """The discards under the top one are the new pile."""


class Ended(_Event, frozen=True, tag="ended"):
    """A turn is over."""

    player: Colour
    knocked: bool = False


class Revealed(_Event, frozen=True, tag="revealed"):
    hands: dict[Colour, tuple[Card, ...]]


class Replaced(_Event, frozen=True, tag="replaced"):
    """At the end, a power card in a hand gives way to the top of the pile."""

    player: Colour
    slot: int
    card: Card
    old: Card


Public = (
    Dealt | Shown | Took | Drew | Kept | Discarded | Peeked | Swapped | Shuffled | Ended
    | Revealed | Replaced
)  # fmt: skip
Event = Public | Saw
