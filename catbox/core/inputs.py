"""The things on the table, and the edges that their pins give."""

import unicodedata
from collections.abc import Sequence
from typing import ClassVar, Final, Literal, NamedTuple, get_args

from msgspec import Struct

from catbox.core.errors import Refusal, quoted
from catbox.core.language import _

Colour = Literal["red", "yellow", "green", "blue", "purple", "white"]  # clockwise

COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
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
    """As it is kept and shown: with no spaces round it, and its accents joined on."""
    return unicodedata.normalize("NFC", name.strip())


def person(name: str) -> str:
    """A name as it is compared: in any letter case and however it was typed."""
    return " ".join(tidy_name(name.casefold()).translate(_APOSTROPHES).split())


def check_name(name: str) -> None:
    """Any printable text may be a player's name; outputs must keep it as text."""
    if not name.strip() or len(name) > LONGEST_NAME:
        raise Refusal(
            _(
                "The name {name} must have 1 to {most} characters.",
                name=quoted(name),
                most=LONGEST_NAME,
            )
        )
    for letter in name:
        if (
            unicodedata.category(letter) in _UNPRINTABLE
            or unicodedata.bidirectional(letter) in _REORDERING
        ):
            raise Refusal(
                _("The name {name} holds a control character. Take it out.", name=quoted(name))
            )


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
