"""What people can ask of the game, by button, key or page."""

from typing import Annotated

from msgspec import Meta, Struct

from catbox.games.kitty.rules.settings import Rules
from catbox.games.kitty.rules.verdicts import Ruling


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do"):
    pass


class SetUp(_Command, frozen=True, tag="setup"):
    """Between games: change what is given. Names and head starts (ms) go by starting seat."""

    rules: Rules | None = None
    names: dict[str, str] | None = None
    head_starts: dict[str, Annotated[float, Meta(ge=0, le=2000)]] | None = None
    bots: tuple[str, ...] | None = None  # on simulated pins only


class Start(_Command, frozen=True, tag="start"):
    """Begin with the mice on the mat, carry on with an unfinished game, or end a pause."""


class Pause(_Command, frozen=True, tag="pause"):
    """Call off the throw under way, and stop the clock."""


class Leave(_Command, frozen=True, tag="leave"):
    """Give up the game, or turn down an unfinished one, and go to the lobby."""


class Undo(_Command, frozen=True, tag="undo"):
    """Strike out a throw: by default the last one that stands."""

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


Command = SetUp | Start | Pause | Leave | Undo | Overrule | Pick
