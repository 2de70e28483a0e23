"""A game's result as people and programs read it: names, milliseconds and sentences."""

from msgspec import Struct

from catbox.games.kitty.verdicts import Ruling


class VerdictScore(Struct, frozen=True, gc=False):
    player: str
    verdict: Ruling
    time_ms: float
    reaction_ms: float | None
    margin_ms: float | None
    player_id: str  # the seat they began in
    seat: str
    points: int
    sentence: str
    photo_finish: bool
    head_start_ms: float
    overruled: Ruling | None


class Moment(Struct, frozen=True, gc=False):
    """A call (`what` is "call" and `value` its number), or a sensor's move to 1 or 0."""

    time_ms: float
    what: str
    value: int


class ThrowScore(Struct, frozen=True):
    number: int  # from 1; undone throws keep theirs
    die: str
    cat: str
    points: dict[str, int]
    verdicts: tuple[VerdictScore, ...]
    zero_ms: float | None
    landing_ms: float | None
    photo_finish: bool
    undone: bool
    moments: tuple[Moment, ...]


class Score(Struct, frozen=True):
    scores: dict[str, int]
    throws: tuple[ThrowScore, ...]
    over: bool
    winners: tuple[str, ...]
    retired: tuple[str, ...]
    notices: tuple[str, ...]  # sensor faults, and throws that were called off
