"""The names of the things on the table."""

import unicodedata
from typing import Final

from catbox.core.refusal import Refusal, quoted

COLOURS: Final = ("red", "yellow", "green", "blue", "purple", "white")  # clockwise
CAT: Final = "cat"
BOWL: Final = "bowl"
SEATS: Final = (CAT, *COLOURS)
SENSORS: Final = (*COLOURS, BOWL)
BUTTONS: Final = ("start", "undo", "pick")
INPUTS: Final = (*SENSORS, *BUTTONS)

LONGEST_NAME: Final = 24
# Controls and line breaks, and the marks that turn the rest of a line back to front.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def check_name(name: str) -> None:
    """Any printable text may be a player's name; outputs must keep it as text."""
    if not name.strip() or len(name) > LONGEST_NAME:
        raise Refusal(f"The name {quoted(name)} must have 1 to {LONGEST_NAME} characters.")
    for letter in name:
        if (
            unicodedata.category(letter) in _UNPRINTABLE
            or unicodedata.bidirectional(letter) in _REORDERING
        ):
            raise Refusal(f"The name {quoted(name)} holds a control character. Take it out.")
