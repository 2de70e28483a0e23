"""Turns a judged game into its report."""

from collections.abc import Sequence

from catbox.core.mat import CAT
from catbox.core.time import SECOND, to_ms
from catbox.games.kitty.events import Correction
from catbox.games.kitty.judge import Judge
from catbox.games.kitty.report import Moment, Score, ThrowScore, VerdictScore
from catbox.games.kitty.rules import Setup
from catbox.games.kitty.scorecard import Scorecard, points_for
from catbox.games.kitty.sentences import CALLED_OFF, is_photo_finish, sensor_fault, sentence
from catbox.games.kitty.verdicts import CalledOff, Throw, Verdict
from catbox.sensing.moves import Fault

Trouble = Fault | CalledOff | Correction


def score_game(judge: Judge) -> Score:
    return score_card(
        judge.card, judge.setup, [*judge.faults, *judge.called_off, *judge.passed_over]
    )


def score_card(card: Scorecard, setup: Setup, troubles: Sequence[Trouble] = ()) -> Score:
    scores = card.standing.scores
    return Score(
        scores={setup.name(player): score for player, score in scores.items()},
        throws=tuple(score_throw(card, n, setup) for n in range(1, len(card.throws) + 1)),
        over=bool(card.winners),
        winners=tuple(map(setup.name, card.winners)),
        retired=tuple(setup.name(player) for player, score in scores.items() if not score),
        notices=tuple(map(_notice, sorted(troubles, key=lambda trouble: trouble.at))),
    )


def score_throw(card: Scorecard, number: int, setup: Setup) -> ThrowScore:
    throw = card.throws[number - 1]
    verdicts = tuple(score_verdict(verdict, throw, setup) for verdict in throw.verdicts)
    return ThrowScore(
        number=number,
        die=throw.die,
        cat=setup.name(throw.seating[CAT]),
        points={setup.name(p): points for p, points in card.standings[number].points.items()},
        verdicts=verdicts,
        zero_ms=_ms(throw.zero),
        landing_ms=_ms(throw.landing),
        photo_finish=any(verdict.photo_finish for verdict in verdicts),
        undone=throw.undone,
        moments=(
            *(Moment(to_ms(at), "call", called) for at, called in throw.calls),
            *(Moment(to_ms(move.at), move.input, int(move.on)) for move in throw.moves),
        ),
    )


def score_verdict(verdict: Verdict, throw: Throw | None, setup: Setup) -> VerdictScore:
    """`throw` is None for a fault in a throw that is still under way."""
    return VerdictScore(
        player=setup.name(verdict.player),
        verdict=verdict.ruling,
        time_ms=to_ms(verdict.at),
        reaction_ms=_ms(verdict.reaction),
        margin_ms=_ms(verdict.margin),
        player_id=verdict.player,
        seat=verdict.seat,
        points=points_for(verdict, throw, setup.rules),
        sentence=sentence(verdict, throw, setup),
        photo_finish=is_photo_finish(verdict, setup),
        head_start_ms=to_ms(verdict.head_start),
        overruled=verdict.overruled,
    )


def _notice(trouble: Trouble) -> str:
    if isinstance(trouble, Fault):
        what = sensor_fault(trouble.input, trouble.kind)
    elif isinstance(trouble, CalledOff):
        what = CALLED_OFF[trouble.reason]
    else:
        what = f"A correction of throw {trouble.throw} does not fit, and was passed over."
    return f"At {trouble.at / SECOND:.1f} s: {what}"


def _ms(nanoseconds: int | None) -> float | None:
    return None if nanoseconds is None else to_ms(nanoseconds)
