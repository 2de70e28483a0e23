"""What people can ask of the game, by button, key or page."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from catbox.games.kitty.rules.settings import Caller, Format, Rules, Style
from catbox.games.kitty.rules.verdicts import Ruling

Colour = Literal["red", "yellow", "green", "blue", "purple", "white"]
Speed = Literal["adult", "seven", "four"]  # a bot's, by age


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class SetUp(_Command, frozen=True, tag="setup"):
    """Between games: change what is given. `names` holds a name or an id, by starting seat."""

    rules: Rules | None = None
    names: dict[str, str] | None = None
    head_starts: Any = None  # only to be refused with its cure
    bots: tuple[str, ...] | None = None  # on simulated pins only
    speeds: dict[str, Speed] | None = None
    pace: Style | None = None
    guests: bool = False  # call them to their seats, and keep them out of the family
    replace: bool = False  # give up the game under way, if all the rest is in order


class Sit(_Command, frozen=True, tag="sit"):
    """Between games: who has one seat. A name comes with its person from any other seat."""

    seat: str
    name: str | None = None


class Choose(_Command, frozen=True, tag="choose"):
    """Between games: change what is given, and leave the other rules as they are."""

    format: Format | None = None
    throws_each: Annotated[int, Meta(ge=1, le=1000)] | None = None
    minutes: Annotated[float, Meta(gt=0, le=600)] | None = None
    caller: Caller | None = None
    pace: Style | None = None
    rules: dict[str, Any] | None = None  # any other keys of `[game]`


class Play(_Command, frozen=True, tag="play"):
    """Change what is given and begin, or else do neither. The game waits for its mice."""

    mice: tuple[Colour, ...] | None = None  # that people hold; by default those on the mat
    names: dict[str, str] | None = None
    bots: dict[str, Speed] | None = None
    rules: dict[str, Any] = {}  # any keys of `[game]`
    pace: Style | None = None
    lesson: bool = False
    replace: bool = False


class Heat(_Command, frozen=True, tag="heat"):
    """From a party: give up the game under way, and call these guests to their seats."""

    people: dict[str, str]  # person ids
    throws_each: int
    bots: bool = False


class Lesson(_Command, frozen=True, tag="lesson"):
    """Between games: teach the game, with practice throws that are not stored."""


class TrySensors(_Command, frozen=True, tag="test"):
    """Someone is trying the sensors, so for a while the bowl starts no game."""


class Start(_Command, frozen=True, tag="start"):
    """Begin with the mice on the mat, carry on with an unfinished game, or end a pause."""


class Pause(_Command, frozen=True, tag="pause"):
    """Call off the throw under way, and stop the clock."""


class Leave(_Command, frozen=True, tag="leave"):
    """Give up the game, or turn down an unfinished one, and go to the lobby."""


class Undo(_Command, frozen=True, tag="undo"):
    """Strike out a throw: by default the last one that stands."""

    throw: int | None = None


class Redo(_Command, frozen=True, tag="redo"):
    """Bring back a throw: by default the one that was just undone."""

    throw: int | None = None


class Overrule(_Command, frozen=True, tag="overrule"):
    """Change one verdict. `was` picks it where the player has several; by default their last."""

    player: str
    verdict: Ruling
    throw: int | None = None
    was: Ruling | None = None


class Pick(_Command, frozen=True, tag="pick"):
    """The Cat's secret choice of the next number."""

    number: Annotated[int, Meta(ge=1, le=12)]
    call: int | None = None  # the view's `call_number`, so that a late tap picks nothing else


class Drop(_Command, frozen=True, tag="drop"):
    """Play on without someone who has wandered off."""

    player: str


class End(_Command, frozen=True, tag="end"):
    """Stop here, and crown whoever leads."""


class Answer(_Command, frozen=True, tag="answer"):
    """To the referee's question, where it could not tell who was caught."""

    yes: bool


class Scores(_Command, frozen=True, tag="scores"):
    """Say the scores."""


Patch = SetUp | Sit | Choose | Play | Heat  # of the table for the next game
Correct = Undo | Redo | Overrule
Command = (
    SetUp
    | Sit
    | Choose
    | Play
    | Answer
    | Lesson
    | TrySensors
    | Start
    | Pause
    | Leave
    | Correct
    | Pick
    | Drop
    | End
    | Scores
)
