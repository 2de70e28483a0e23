"""What the grown-up in charge can ask of a party. A repeat of any of them is harmless.

A child is given by id, by spoken name or by printed name.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_MINUTES = 600
# What a column holds. "reversed" is a whole name with the surname first, and "" is no name.
Column = Literal["", "called", "first", "last", "whole", "reversed"]


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class Plan(_Command, frozen=True, tag="plan"):
    """Before the start: change what is given."""

    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES)] | None = None
    seats: Annotated[int, Meta(ge=2, le=7)] | None = None


class Start(_Command, frozen=True, tag="start"):
    """Draw the first round."""


class Leave(_Command, frozen=True, tag="leave"):
    """A child goes home, and keeps their results. Before the start, they are left out."""

    name: str


class Return(_Command, frozen=True, tag="return"):
    name: str


class Change(_Command, frozen=True, tag="change"):
    """Change what is given of a child, or of a row that was left out."""

    name: str
    spoken: str | None = None
    printed: str | None = None
    little: bool | None = None
    plays: bool | None = None


class Columns(_Command, frozen=True, tag="columns"):
    """Say what each column of a class list holds."""

    list: str
    columns: tuple[Column, ...]


class Discard(_Command, frozen=True, tag="discard"):
    """Take away a class list, but for those on it who have begun a heat."""

    list: str


class ForgetChild(_Command, frozen=True, tag="forget_child"):
    name: str


class CarryOn(_Command, frozen=True, tag="carry_on"):
    """Play on with a heat that is paused, or that waits for the bowl after a restart."""

    heat: str


class Again(_Command, frozen=True, tag="again"):
    """Take a heat back from its mat, or strike out its result, and play it afresh."""

    heat: str


class Invite(_Command, frozen=True, tag="invite"):
    """Make the link by which guests may watch, or with `on` false, withdraw it."""

    on: bool = True


class Final(_Command, frozen=True, tag="final"):
    """Finish the round that has begun, and go to the final."""


class End(_Command, frozen=True, tag="end"):
    """Stop now. The standings decide."""


class Forget(_Command, frozen=True, tag="forget"):
    """Remove the party, its names and its games, here and on every mat."""


ListCommand = Leave | Return | Change | Columns | Discard | ForgetChild
Command = ListCommand | Plan | Start | CarryOn | Again | Invite | Final | End | Forget
