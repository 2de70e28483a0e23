"""A timeline: everything that a game's result depends on, and nothing else."""

from typing import final

from msgspec import Struct

from catbox.core.inputs import Edge, Heard, Lost, Stuck
from catbox.games.kitty.rules.verdicts import Reason, Ruling


class _Event(Struct, frozen=True, gc=False, array_like=True):
    at: int


@final
class Roll(_Event, frozen=True, tag="roll"):
    """The die shows its colour, and a throw begins."""

    colour: str


@final
class Call(_Event, frozen=True, tag="call"):
    """The first audible sample of a number."""

    number: int
    wait: int = 0  # from then until the bell, if one rang
    maybe_late: bool = False  # the speaker's lag is unknown, so reactions to it set no record


class Void(_Event, frozen=True, tag="void"):
    """The throw under way is not to count."""

    reason: Reason


class Paused(_Event, frozen=True, tag="paused"):
    """The clock stops, and a throw that is not yet decided is called off."""


class Resumed(_Event, frozen=True, tag="resumed"):
    pass


class Undone(_Event, frozen=True, tag="undone"):
    throw: int


class Redone(_Event, frozen=True, tag="redone"):
    throw: int


class Overruled(_Event, frozen=True, tag="overruled"):
    throw: int
    player: str
    ruling: Ruling
    was: Ruling | None = None


class Left(_Event, frozen=True, tag="left"):
    """A player drops out. Their score stands, but cannot win."""

    player: str


class Ended(_Event, frozen=True, tag="ended"):
    """People stop the game here, and the highest score wins."""


Raw = Edge | Lost | Stuck
Correction = Undone | Redone | Overruled
Act = Roll | Call | Void | Paused | Resumed | Left | Ended | Correction
Event = Raw | Heard | Act
