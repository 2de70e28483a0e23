"""A timeline: everything that a game's result depends on, and nothing else."""

from msgspec import Struct

from catbox.core.inputs import Edge, Lost, Stuck
from catbox.games.kitty.rules.verdicts import Reason, Ruling


class _Event(Struct, frozen=True, gc=False, array_like=True, tag=str.lower):
    at: int


class Roll(_Event, frozen=True):
    """The die shows its colour, and a throw begins."""

    colour: str


class Call(_Event, frozen=True):
    """The first audible sample of a number."""

    number: int


class Void(_Event, frozen=True):
    """The throw under way is not to count."""

    reason: Reason


class Paused(_Event, frozen=True):
    """The clock stops, and a throw that is not yet decided is called off."""


class Resumed(_Event, frozen=True):
    pass


class Undone(_Event, frozen=True):
    throw: int


class Overruled(_Event, frozen=True):
    throw: int
    player: str
    ruling: Ruling
    was: Ruling | None = None


Raw = Edge | Lost | Stuck
Correction = Undone | Overruled
Act = Roll | Call | Void | Paused | Resumed | Correction
Event = Raw | Act
