"""The choices that a family has in Cats Chase Mice."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Colour = Literal["red", "yellow", "green", "blue", "purple", "white"]
Level = Literal["forgetful", "sound", "strong"]


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    """One place at the card table, with its switches for a beginner."""

    bot: Annotated[Level | None, Meta(description="The bot that sits here, if any.")] = None
    outer: Annotated[
        Literal["once", "any_time", "face_up"],
        Meta(description="When this player may see their two outer cards."),
    ] = "once"
    hints: Annotated[bool, Meta(description="Hints on what to swap and when to knock.")] = False
    adds_up: Annotated[
        bool, Meta(description="This player adds up the hands before the box does.")
    ] = False


class TableRules(Struct, frozen=True, forbid_unknown_fields=True):
    """What holds for everyone at the table."""

    match: Annotated[
        Literal["rounds", "timed", "hundred"],
        Meta(description="Play some rounds, for a time, or until all but one have reached 100."),
    ] = "rounds"
    rounds: Annotated[int, Meta(ge=1, le=100, description="The length of a match of rounds.")] = 3
    minutes: Annotated[float, Meta(gt=0, le=600, description="The length of a timed match.")] = 15
    pile_only: Annotated[bool, Meta(description="Nobody may take the top discard.")] = False
    two_by_two: Annotated[
        bool, Meta(description="Hands lie in a square, and the nearest two are the outer cards.")
    ] = False
    real_cards: Annotated[
        bool, Meta(description="You play with a real deck, and the box keeps the score.")
    ] = False


class CardRules(TableRules, frozen=True, forbid_unknown_fields=True):
    """The rules of Cats Chase Mice."""

    seats: Annotated[
        dict[Colour, Seat], Meta(description="Who is at the table to begin with, by colour.")
    ] = {}
