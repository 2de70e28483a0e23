"""A party's data: its class lists, their rows, and every heat that has been drawn."""

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.inputs import SEATS
from catbox.games.kitty.party.commands import Column
from catbox.games.kitty.party.messages import Guest, HeatResult, Phase, Tally

MOST_CHILDREN = 200
FINAL = 0  # in place of a round's number


class Row(Struct, frozen=True, omit_defaults=True):
    """One row of a class list. Unless it is left out, it is a child, and `id` is that guest's."""

    id: str
    name: str = ""  # as the box speaks it; no two children's are alike
    full_name: str = ""  # as the certificate prints it
    here: bool = True
    little: bool = False
    left_out: str = ""  # why: a key of `class_list.REASONS`
    repeats: str | None = None  # the id of an earlier row for the same child
    line: int = 0
    cells: tuple[str, ...] = ()
    edited: frozenset[str] = frozenset()  # fields that were set by hand, which no guess replaces

    @property
    def guest(self) -> Guest:
        return Guest(self.name, self.little)


class ClassList(Struct, frozen=True):
    """A file that was opened, or names that were typed at one go."""

    id: str
    columns: tuple[Column, ...]
    rows: tuple[str, ...]  # their ids
    encoding: str = ""  # if it had to be guessed
    sheet: str = ""  # the one that was read, if the workbook has others


class Heat(Struct, omit_defaults=True):
    id: str  # a heat that is taken back from a mat gets another, so no late result can count
    round: int
    children: list[str]  # their ids, in the order of the seats
    uncounted: list[str] = []  # they only keep a latecomer company, or left in the middle
    mat: str | None = None
    begun: bool = False
    result: HeatResult | None = None
    handed_s: float = 0
    took_s: float | None = None
    carry_on: int = 0  # how often the host has asked its mat to end a pause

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
        """How each child who sat down to it did, by id. Empty until it is done."""
        seats = self.result.seats if self.result and self.done else {}
        return {child: seats[seat] for seat, child in self.seating.items() if seat in seats}


class Party(Struct):
    """All that the host keeps. A heat may hold the id of a child since left out or forgotten."""

    id: str
    rows: dict[str, Row] = {}  # by id
    lists: list[ClassList] = []
    edits: int = 0  # goes up with each change to the rows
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
    guest_pass: str | None = None  # lets a guest's phone watch

    @property
    def phase(self) -> Phase:
        if self.ended or (self.final and self.final.done):
            return "over"
        return "playing" if self.rounds else "gathering"

    @property
    def final(self) -> Heat | None:
        return next((heat for heat in self.heats if heat.round == FINAL), None)

    @property
    def children(self) -> dict[str, Row]:
        return {child: row for child, row in self.rows.items() if not row.left_out}

    @property
    def here(self) -> list[str]:
        return [child for child in self.rows if self.is_here(child)]

    def is_here(self, child: str) -> bool:
        return bool((row := self.rows.get(child)) and row.here and not row.left_out)

    def rows_of(self, class_list: ClassList) -> list[Row]:
        return [self.rows[each] for each in class_list.rows if each in self.rows]

    def round(self, number: int) -> list[Heat]:
        return [heat for heat in self.heats if heat.round == number]

    def throws_in(self, heat: Heat) -> int:
        """How often each child is the Cat. Once is too few to settle a final."""
        return max(2, self.throws_each) if heat.round == FINAL else self.throws_each

    def forget(self, children: set[str]) -> set[str]:
        """Delete these children's rows, and any that repeat them. Returns the ids of them all."""
        gone = children.intersection(row for each in self.lists for row in each.rows)
        gone |= {row.id for row in self.rows.values() if row.repeats in children}
        self.rows = {child: row for child, row in self.rows.items() if child not in gone}
        lists = (replace(c, rows=tuple(r for r in c.rows if r not in gone)) for c in self.lists)
        self.lists, self.edits = [each for each in lists if each.rows], self.edits + bool(gone)
        return gone
