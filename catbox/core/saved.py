"""A game as it is stored: a heading, then pages that only the game itself understands."""

from typing import Any

from msgspec import Struct


class Heading(Struct, frozen=True, omit_defaults=True):
    """Names stand here and nowhere else, so that a player can be forgotten."""

    id: str
    game: str
    players: dict[str, str]  # player id to name; "" for a player who gave none
    bots: tuple[str, ...]  # player ids
    setup: dict[str, Any]  # the game's own settings, as plain JSON values
    nicknames: dict[str, str] = {}  # player id to what a player with no name was called
    guests: bool = False  # a party's heat, which no record counts


class Outcome(Struct, frozen=True):
    """How the game stands after a page, by player id."""

    scores: dict[str, int]
    winners: tuple[str, ...] = ()
    over: bool = False
    abandoned: bool = False  # given up on purpose: never offered again


class Saved(Struct, frozen=True):
    heading: Heading
    pages: list[bytes]  # each page as JSON
