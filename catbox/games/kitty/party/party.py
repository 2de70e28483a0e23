"""A party as it is stored: the children, and every heat that has been drawn."""

from msgspec import Struct, field

from catbox.core.inputs import SEATS
from catbox.games.kitty.party.messages import Phase, Result, Tally

MOST_CHILDREN = 200
FINAL = 0  # in place of a round's number


class Child(Struct):
    name: str  # as the box calls them; no two are alike
    full_name: str  # for the certificate
    here: bool = True


class Heat(Struct, omit_defaults=True):
    id: str  # a heat that is taken back from a mat gets another, so no late result can count
    round: int
    children: list[str]  # in the order of the seats
    uncounted: list[str] = []  # they only keep a latecomer company, or left in the middle
    mat: str | None = None
    begun: bool = False
    result: Result | None = None
    handed_s: float = 0
    took_s: float | None = None

    @property
    def waiting(self) -> bool:
        return self.mat is None

    @property
    def done(self) -> bool:
        return self.result is not None and self.result.over

    @property
    def on(self) -> bool:
        return not self.waiting and not self.done

    @property
    def seating(self) -> dict[str, str]:
        return dict(zip(SEATS, self.children, strict=False))

    def tallies(self) -> dict[str, Tally]:
        """By name, for those who sat down to it. Empty until it is done."""
        seats = self.result.seats if self.result and self.done else {}
        return {name: seats[seat] for seat, name in self.seating.items() if seat in seats}


class Party(Struct):
    id: str
    children: dict[str, Child] = field(default_factory=dict)  # by name
    minutes: int = 45
    seats: int = len(SEATS)  # the most in a heat
    rounds: int = 0  # none until it starts
    throws_each: int = 1
    heats: list[Heat] = []
    mats: list[str] = []  # their ids; the first is mat 1
    drawn: int = 0  # rounds
    issued: int = 0  # heats' ids
    spent_s: float = 0  # since the start, while the host's box was on
    ended: bool = False  # early, by the host

    @property
    def phase(self) -> Phase:
        if self.ended or (self.final and self.final.done):
            return "over"
        return "playing" if self.rounds else "gathering"

    @property
    def final(self) -> Heat | None:
        return next((heat for heat in self.heats if heat.round == FINAL), None)

    @property
    def here(self) -> list[str]:
        return [name for name, child in self.children.items() if child.here]

    def round(self, number: int) -> list[Heat]:
        return [heat for heat in self.heats if heat.round == number]

    def throws_in(self, heat: Heat) -> int:
        """As the Cat, for each child. One throw is too few to settle a final."""
        return max(2, self.throws_each) if heat.round == FINAL else self.throws_each
