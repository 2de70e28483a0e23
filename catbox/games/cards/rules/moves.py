"""What a player may do on their turn."""

from typing import Annotated

from msgspec import Meta, Struct

from catbox.games.cards.rules.settings import Colour

Slot = Annotated[int, Meta(ge=0, le=3)]


class BaseCommand(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    """A move, or any other command."""


class Take(BaseCommand, frozen=True, tag="take"):
    """Put the top discard in place of one of your cards."""

    slot: Slot


class Draw(BaseCommand, frozen=True, tag="draw"):
    """Draw from the pile: to begin a turn, or to use a Draw 2."""


class Keep(BaseCommand, frozen=True, tag="keep"):
    """Put the drawn card in place of one of your cards."""

    slot: Slot


class Discard(BaseCommand, frozen=True, tag="discard"):
    """Throw the drawn card away. After the first card of a Draw 2, this draws the second."""


class Peek(BaseCommand, frozen=True, tag="peek"):
    slot: Slot


class Swap(BaseCommand, frozen=True, tag="swap"):
    slot: Slot
    other: Colour
    other_slot: Slot


class Knock(BaseCommand, frozen=True, tag="knock"):
    """End your turn with "Cats chase mice!"."""


class Done(BaseCommand, frozen=True, tag="done"):
    """End your turn without knocking."""


Move = Take | Draw | Keep | Discard | Peek | Swap | Knock | Done
