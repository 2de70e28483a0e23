"""What a page may ask of a game from another package."""

from typing import Literal

from msgspec import Struct

Colour = Literal["red", "yellow", "green", "blue", "purple", "white"]


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


class Start(_Command, frozen=True):
    """Begin a game with the mice that are on the mat, or on a virtual mat with these."""

    mice: tuple[Colour, ...] = ()


class Lift(_Command, frozen=True):
    """On a virtual mat, lift a mouse and put it back."""

    mouse: Colour


class Leave(_Command, frozen=True):
    """Give up the game under way."""


Command = Start | Lift | Leave
