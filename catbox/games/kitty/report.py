"""A game's result as people and programs read it: names, milliseconds and sentences."""

from collections.abc import Sequence

from msgspec import Struct

from catbox.core.debounce import Fault
from catbox.core.inputs import CAT
from catbox.core.language import _
from catbox.core.time import SECOND, to_ms
from catbox.games.kitty.rules.events import Correction
from catbox.games.kitty.rules.scorecard import Scorecard, points_for
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import CalledOff, Ruling, Throw, Verdict
from catbox.games.kitty.text import CALLED_OFF, is_photo_finish, sensor_fault, sentence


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
    by_look: bool = False  # the second look overturned the race
    unsure: bool = False  # the box could not tell, so the verdict is its guess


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
    bell_ms: float | None = None
    level: int | None = None  # in a solo game


class Score(Struct, frozen=True):
    scores: dict[str, int]
    throws: tuple[ThrowScore, ...]
    over: bool
    winners: tuple[str, ...]
    retired: tuple[str, ...]
    notices: tuple[str, ...]  # sensor faults, and throws that were called off


Trouble = Fault | CalledOff | Correction


def score_game(timeline: Timeline) -> Score:
    return score_card(
        timeline.card,
        timeline.setup,
        [*timeline.faults, *timeline.called_off, *timeline.passed_over],
    )


def score_card(card: Scorecard, setup: Setup, troubles: Sequence[Trouble] = ()) -> Score:
    scores = card.standing.scores
    return Score(
        scores={setup.name(player): score for player, score in scores.items()},
        throws=tuple(score_throw(card, n, setup) for n in range(1, len(card.throws) + 1)),
        over=bool(card.winners),
        winners=tuple(map(setup.name, card.winners)),
        retired=tuple(
            setup.name(player) for player in scores if player not in card.standing.still_in
        ),
        notices=tuple(map(_notice, sorted(troubles, key=lambda trouble: trouble.at))),
    )


def score_throw(card: Scorecard, number: int, setup: Setup) -> ThrowScore:
    throw = card.throws[number - 1]
    verdicts = score_verdicts(throw.verdicts, throw, setup)
    return ThrowScore(
        number=number,
        die=throw.die,
        cat=setup.name(throw.seating[CAT]),
        points={setup.name(p): points for p, points in card.points(number).items()},
        verdicts=verdicts,
        zero_ms=_ms(throw.zero),
        landing_ms=_ms(throw.landing),
        photo_finish=any(verdict.photo_finish for verdict in verdicts),
        undone=throw.undone,
        moments=(
            *(Moment(to_ms(at), "call", called) for at, called in throw.calls),
            *(Moment(to_ms(move.at), move.input, int(move.on)) for move in throw.moves),
        ),
        bell_ms=to_ms(throw.zero + throw.wait) if throw.zero is not None and throw.wait else None,
        level=throw.level or None,
    )


def score_verdicts(
    verdicts: Sequence[Verdict], throw: Throw | None, setup: Setup
) -> tuple[VerdictScore, ...]:
    """`throw` is None for the faults of a throw that is still under way."""
    worth = zip(verdicts, points_for(verdicts, setup), strict=True)
    return tuple(_score_verdict(verdict, points, throw, setup) for verdict, points in worth)


def _score_verdict(
    verdict: Verdict, points: int, throw: Throw | None, setup: Setup
) -> VerdictScore:
    return VerdictScore(
        player=setup.name(verdict.player),
        verdict=verdict.ruling,
        time_ms=to_ms(verdict.at),
        reaction_ms=_ms(verdict.reaction),
        margin_ms=_ms(verdict.margin),
        player_id=verdict.player,
        seat=verdict.seat,
        points=points,
        sentence=sentence(verdict, throw, setup),
        photo_finish=is_photo_finish(verdict, setup),
        head_start_ms=to_ms(verdict.head_start),
        overruled=verdict.overruled,
        by_look=verdict.by_look,
        unsure=verdict.unsure,
    )


def _notice(trouble: Trouble) -> str:
    if isinstance(trouble, Fault):
        what = sensor_fault(trouble.input, trouble.kind)
    elif isinstance(trouble, CalledOff):
        what = _(CALLED_OFF[trouble.reason])
    else:
        what = _(
            "A correction of throw {number} does not fit, and was passed over.",
            number=trouble.throw,
        )
    return _("At {seconds} s: {what}", seconds=round(trouble.at / SECOND, 1), what=what)


def _ms(nanoseconds: int | None) -> float | None:
    return None if nanoseconds is None else to_ms(nanoseconds)
