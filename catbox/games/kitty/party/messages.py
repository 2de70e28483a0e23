"""What a host and its mats tell each other.

Each message is the sender's whole state, never a change to it. So one may be lost or repeated,
and the next puts everything right.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from catbox.core.family import Person

Phase = Literal["gathering", "playing", "over"]
Id = Annotated[str, Meta(pattern=r"\A[0-9a-z-]{1,40}\Z")]
Count = Annotated[int, Meta(ge=0, le=10**12)]


class Tally(Struct, frozen=True, omit_defaults=True):
    """How one child did in one heat."""

    score: Count
    escapes: Count = 0
    catches: Count = 0  # mice, as the Cat
    stills: Count = 0  # throws in which they had to stop still, and did
    faults: Count = 0
    quickest_ms: Count | None = None  # of their escapes


class HeatResult(Struct, frozen=True):
    revision: Count  # rises with each correction
    over: bool  # false again if the last throw is undone
    throws: Count
    seats: dict[str, Tally]  # by starting seat


class Guest(Struct, frozen=True):
    name: str
    little: bool = False

    def person(self, guest_id: str) -> Person:
        return Person(self.name, guest_id, "guest", little=self.little, learns=False)


class Ticket(Struct, frozen=True):
    """A heat, as it is handed to a mat."""

    heat: Id
    seats: dict[str, str]  # a starting seat, and a guest's id
    throws_each: Annotated[int, Meta(ge=1, le=1000)]
    final: bool = False
    mat: Annotated[int, Meta(ge=1, le=9999)] | None = None  # its number, where there are several
    left: tuple[str, ...] = ()  # the seats of those who have gone home since it began
    carry_on: int = 0  # goes up when the host asks for a pause to end


class Orders(Struct, frozen=True):
    """What a host tells its mats."""

    party: Id | None = None
    phase: Phase = "over"
    tickets: dict[str, Ticket] = {}  # by mat
    guests: dict[str, Guest] = {}  # those on the tickets, by id
    forgotten: tuple[str, ...] = ()  # the ids of parties and guests, for a mat that was off


class Report(Struct, frozen=True):
    """What a mat tells its host."""

    party: Id | None = None  # the one that it is serving
    state: Literal["free", "heat", "resting", "busy"] = "free"  # busy: with some other game
    begun: Id | None = None  # the heat at its table, once the bowl has started it
    results: dict[str, HeatResult] = {}  # by heat
    stopped: bool = False  # that heat is paused, or waits for the bowl after a restart

    def is_calling(self, heat: str) -> bool:
        """Is the mat waiting for its heat to begin, perhaps afresh after it was given up?"""
        return self.state == "heat" and self.begun != heat
