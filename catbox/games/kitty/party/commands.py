"""What the grown-up in charge can ask of a party. A repeat of any of them is harmless."""

from typing import Annotated

from msgspec import Meta, Struct

MOST_MINUTES = 600


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class Plan(_Command, frozen=True, tag="plan"):
    """Before the start: change what is given."""

    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES)] | None = None
    seats: Annotated[int, Meta(ge=2, le=7)] | None = None


class Start(_Command, frozen=True, tag="start"):
    """Draw the first round."""


class Leave(_Command, frozen=True, tag="leave"):
    """A child goes home, and keeps their results. Before the start, they come off the list."""

    name: str


class Return(_Command, frozen=True, tag="return"):
    name: str


class Again(_Command, frozen=True, tag="again"):
    """Take a heat back from its mat, or strike out its result, and play it afresh."""

    heat: str


class Final(_Command, frozen=True, tag="final"):
    """Finish the round that has begun, and go to the final."""


class End(_Command, frozen=True, tag="end"):
    """Stop now. The standings decide."""


class Forget(_Command, frozen=True, tag="forget"):
    """Remove the party, its names and its games, here and on every mat."""


Command = Plan | Start | Leave | Return | Again | Final | End | Forget
