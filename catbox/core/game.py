"""What the box gives a game, and what it asks of one."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from msgspec import Struct

from catbox.core.cues import Cue
from catbox.core.household import Household
from catbox.core.inputs import Edge, Heard, Lost
from catbox.core.lines import Line
from catbox.core.receipt import Receipt
from catbox.core.saved import Past, Saved


class Context(Protocol):
    """What a game may use of the box: the time, the inputs, the family and the outputs."""

    @property
    def now(self) -> int: ...

    @property
    def levels(self) -> Mapping[str, bool]:
        """The raw level of every input that has given one."""

    @property
    def home(self) -> Household:
        """The family and its choices."""

    def host(self, key: str) -> None:
        """Turn to another game. This one is closed, and must do no more."""

    def cue(self, cue: Cue) -> None:
        """Hand a cue to the outputs. Never blocks."""

    def receipt(self) -> Receipt: ...

    def new_id(self) -> str:
        """An id for a game's record, unique whatever the seed and the wall clock."""


class Game:
    """Runs games of one kind, one after another, from lobby to winner, on the judging thread."""

    finished = False  # true once a game opened with `once` has announced its winner

    def sense(self, events: list[Edge | Lost | Heard], upto: int) -> None:
        """Take in edges of the mat's sensors, and words. None before `upto` is still to come."""

    def needs(self) -> int | None:
        """How far `upto` must get before the game has more to judge."""
        return None

    def interrupt(self) -> None:
        """A source has gone blind: call off whatever is not judged yet, and pause."""

    def press(self, button: str, held: bool) -> None:
        """A tap or a long press of one of the box's buttons."""

    def obey(self, command: Any, player: str | None = None) -> None:
        """Carry out a command, or raise Refusal and change nothing.

        `player` is the id of the seat that the sender has claimed; None is the table's own
        controls, which must not be shown anyone's secrets.

        Any page that the command causes is written here or in the `step` that follows, since the
        sender is answered once those pages are durable.
        """
        raise NotImplementedError

    def family_changed(self) -> None:
        """Someone has been renamed, removed or changed, from a page or the terminal."""

    def reword(self) -> None:
        """The language has changed: what the screens still show is in the old one."""

    def step(self) -> int | None:
        """Play on as far as the time allows. Returns when to be called again, if ever."""
        raise NotImplementedError

    def close(self) -> None:
        """The box is stopping, or turning to another game."""


class Opening(Struct, frozen=True):
    """How a game is to be opened."""

    seed: int
    bots: tuple[str, ...] = ()  # the ids of the players that no person plays
    simulated: bool = False  # the pins are simulated, so bots can sit at the mat
    once: bool = False  # finish after one game rather than offer another
    unfinished: Saved | None = None  # offer to carry on with this
    newcomer: bool = False  # nothing was ever played here
    lesson: bool = False  # begin with the lesson
    speeds: dict[str, str] = {}  # by seat, which a bot then has: "adult", "seven" or "four"
    # The pages' address and code, to be spoken. None where no phone could join.
    address: Callable[[], Line | None] = lambda: None
    own_wifi: Callable[[], None] | None = None  # raises the box's hotspot, where it has one
    languages: tuple[str, ...] = ()  # that the box can speak
    games: dict[str, Callable[[], Line]] = {}  # the others that need no screen: each one's title
    latest: Callable[[], Saved | None] = lambda: None  # the last game of this kind
    # Each person's record by id, without the game that has this id. None if it is not known yet.
    pasts: Callable[[str], Mapping[str, Past] | None] = lambda _: None
