"""The things on the table, and the edges that their pins give."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import ClassVar, Final, NamedTuple

from msgspec import Struct

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.language import N_

COLOURS: Final = ("red", "yellow", "green", "blue", "purple", "white")  # clockwise
CAT: Final = "cat"
BOWL: Final = "bowl"
SEATS: Final = (CAT, *COLOURS)
SENSORS: Final = (*COLOURS, BOWL)
# A mat may have a second input for each mouse, nearer the rim, where a trapped mouse is tugged to.
OUTER: Final = {colour: f"{colour}_outer" for colour in COLOURS}
MAT_INPUTS: Final = (*SENSORS, *OUTER.values())
MICROPHONE: Final = "microphone"
BUTTONS: Final = ("start", "undo", "pick")
INPUTS: Final = (*SENSORS, *BUTTONS, *OUTER.values())

LONGEST_NAME: Final = 24
# Controls and line breaks, and the marks that turn the rest of a line back to front.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_APOSTROPHES = str.maketrans("\u2019\u2018\u02bc\u00b4`", "'" * 5)


def seat_of(sensor: str) -> str:
    """The seat of the player who moves this sensor."""
    return CAT if sensor == BOWL else sensor.removesuffix("_outer")


def tidy_name(name: str) -> str:
    """A name as it is kept and shown: with no spaces round it, and its accents joined on."""
    return unicodedata.normalize("NFC", name.strip())


def person(name: str) -> str:
    """A name as it is compared: in any letter case and however it was typed."""
    return " ".join(tidy_name(name.casefold()).translate(_APOSTROPHES).split())


def check_name(name: str) -> None:
    """Refuse what cannot be a name. Any printable text can, so outputs must keep it as text."""
    if not name.strip() or len(name) > LONGEST_NAME:
        wrong = N_("The name {name} must have 1 to {most} characters.")
        raise Refusal(wrong, name=quoted(name), most=LONGEST_NAME)
    kinds = {*map(unicodedata.category, name), *map(unicodedata.bidirectional, name)}
    if kinds & (_UNPRINTABLE | _REORDERING):
        wrong = N_("The name {name} holds a control character. Take it out.")
        raise Refusal(wrong, name=quoted(name))


def check_names(names: Iterable[str]) -> None:
    """Refuse the players of one game if a name will not do, or if two are alike."""
    taken: dict[str, str] = {}
    for name in names:
        check_name(name)
        if first := taken.get(person(name)):
            twice = N_("Two players would be called {name}. Change one name.")
            raise Refusal(twice, name=quoted(first))
        taken[person(name)] = name


def check_seats(seats: Iterable[str]) -> None:
    for seat in seats:
        if seat not in SEATS:
            raise Refusal(f"There is no seat called {quoted(seat)}. {suggest(seat, SEATS)}")


class Edge(Struct, frozen=True, gc=False, array_like=True, tag="edge"):
    """One raw change. `on` is a mouse on its slot, the bowl down or a button pressed."""

    at: int
    input: str
    on: bool


class Lost(Struct, frozen=True, gc=False, array_like=True, tag="lost"):
    """Edges of this input went missing, from `at` until its next edge."""

    at: int
    input: str


class Stuck(Struct, frozen=True, gc=False, array_like=True, tag="stuck"):
    """This input was asked to move and gave no edge. It is not trusted until it gives one."""

    at: int
    input: str


class Heard(Struct, frozen=True, gc=False, array_like=True, tag="heard"):
    """A word that the microphone heard, dated by its first sound."""

    at: int
    number: int | None  # 1 to 12; None for a number other than 1 that cannot be named; 0 for talk
    sure: float  # from 0 to 1
    input: ClassVar[str] = MICROPHONE


class Drained(NamedTuple):
    """What a source had waiting, and its promise that nothing before `upto` is still to come."""

    events: Sequence[Edge | Lost | Heard]
    upto: int
