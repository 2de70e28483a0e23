"""The choices that a family has in Cats Chase Mice."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, Struct

from catbox.core.family import Outer, Person
from catbox.core.inputs import CAT, person

Colour = Literal["red", "yellow", "green", "blue", "purple", "white"]
Level = Literal["forgetful", "sound", "strong"]

COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    """One place at the card table, with its switches for a beginner."""

    bot: Level | None = None
    """The bot that sits here, if any."""
    outer: Outer = "once"
    """When this player may see their two outer cards."""
    hints: bool = False
    """Hints on what to swap and when to knock."""
    adds_up: bool = False
    """This player adds up the hands before the box does."""


class Chair(Seat, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One place at the card table. A named player's switches go with them to any seat."""

    name: str | None = None
    """Who sits here, if not whoever has this colour in [players]."""


class TableRules(Struct, frozen=True, forbid_unknown_fields=True):
    """What holds for everyone at the table."""

    match: Literal["rounds", "timed", "hundred"] = "rounds"
    """Play some rounds, for a time, or until all but one have reached 100."""
    rounds: Annotated[int, Meta(ge=1, le=100)] = 3
    """The length of a match of rounds."""
    minutes: Annotated[float, Meta(gt=0, le=600)] = 15
    """The length of a timed match."""
    pile_only: bool = False
    """Nobody may take the top discard."""
    two_by_two: bool = False
    """Hands lie in a square, and the nearest two are the outer cards."""
    real_cards: bool = False
    """You play with a real deck, and the box keeps the score."""


class CardRules(TableRules, frozen=True, forbid_unknown_fields=True):
    """The rules of one match, as they are stored. They hold no name."""

    seats: dict[Colour, Seat] = {}


class CardSettings(TableRules, frozen=True, forbid_unknown_fields=True):
    """The rules of Cats Chase Mice."""

    seats: dict[Colour, Chair] = {}
    """Who is at the table to begin with, by colour."""

    def names(self, players: Mapping[str, str]) -> dict[Colour, str]:
        """Who is in each seat that no bot has: its own `name`, or else as `players` suggests."""
        people = {colour: chair.name for colour, chair in self.seats.items() if not chair.bot}
        usual, seated = by_colour(players), {person(name) for name in people.values() if name}
        spare = {colour: name for colour, name in usual.items() if person(name) not in seated}
        return {c: spare.get(c, "") if name is None else name.strip() for c, name in people.items()}

    def switches(self, players: Mapping[str, str]) -> dict[str, dict[str, Any]]:
        """What the seats say of the people in them, by name, as fields of a `Person`."""
        return {name: switches_of(self.seats[c]) for c, name in self.names(players).items() if name}


def table_of(rules: TableRules) -> TableRules:
    """The same rules without the seats."""
    return TableRules(*(getattr(rules, name) for name in TableRules.__struct_fields__))


def switches_of(holder: Seat | Person) -> dict[str, Any]:
    return {switch: getattr(holder, switch) for switch in ("outer", "hints", "adds_up")}


def by_colour(players: Mapping[str, str]) -> dict[Colour, str]:
    """Kitty Cat's players by colour. Its Cat takes the first spare one."""
    seated = {colour: players[colour] for colour in COLOURS if players.get(colour)}
    spare = [colour for colour in COLOURS if colour not in seated]
    return seated | {spare[0]: players[CAT]} if spare and players.get(CAT) else seated
