"""What the referee decides, with its evidence."""

from typing import Literal

from msgspec import Struct

from catbox.core.debounce import Move
from catbox.core.time import to_ms

Ruling = Literal[
    "false_start",
    "broke_freeze",
    "escaped",
    "captured",
    "stayed",
    "trapped",
    "missed",
    "early_bowl",
    "excused",  # a sensor could not be trusted, or people let the player off
]
Reason = Literal[
    "unheard", "bowl", "paused", "corrected", "cut", "no_word", "too_soon", "microphone"
]
MOUSE_RULINGS = ("escaped", "captured", "stayed", "false_start", "broke_freeze", "excused")
CAT_RULINGS = ("trapped", "missed", "early_bowl", "excused")
FAULTS = ("false_start", "broke_freeze", "early_bowl")


class Verdict(Struct, frozen=True, gc=False, omit_defaults=True):
    player: str
    seat: str
    ruling: Ruling
    at: int  # the move, else the bowl's landing, else the end of the window
    reaction: int | None = None  # the move minus time zero
    margin: int | None = None  # the landing minus the move
    head_start: int = 0  # the mouse's, less the Cat's; only in old games
    call: int | None = None  # for a fault: the last number called
    overruled: Ruling | None = None  # what the referee said, if people changed it
    waited: int = 0  # for the bell, from which the reaction is then timed
    by_look: bool = False  # the second look overturned the race, so there is no margin
    unsure: bool = False  # the ruling is a guess, and nobody has settled it

    @property
    def lead(self) -> int | None:
        """The margin that decided the race."""
        return None if self.margin is None else self.margin + self.head_start


class Throw(Struct, frozen=True, gc=False, omit_defaults=True):
    """One finished throw."""

    die: str
    seating: dict[str, str]  # seat to player
    rolled: int
    ended: int
    calls: tuple[tuple[int, int], ...]  # when, and which number
    zero: int | None
    landing: int | None
    verdicts: tuple[Verdict, ...]
    moves: tuple[Move, ...] = ()  # from time zero on, for the photo finish
    undone: bool = False
    wait: int = 0  # from time zero to the bell
    lifted: bool = False  # the bowl was not held down for the second look
    maybe_late: bool = False  # as in its `Call`
    level: int = 0  # in a solo game

    def escapes_ms(self, player: str) -> list[int]:
        """The player's time, if they escaped and it may stand as a record."""
        return [
            round(to_ms(each.reaction))
            for each in self.verdicts
            if each.player == player and each.ruling == "escaped" and each.reaction is not None
            if not (self.undone or self.maybe_late or each.overruled or each.unsure)
        ]


class CalledOff(Struct, frozen=True):
    """A throw that was cut off before it ended, and scores nothing."""

    at: int
    reason: Reason
