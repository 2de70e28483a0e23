"""A stored game told again: each throw as it was announced, then what people made of it."""

from collections.abc import Iterator
from typing import NamedTuple

from catbox.core.inputs import CAT
from catbox.core.language import listed
from catbox.core.time import SECOND
from catbox.games.kitty.history.announced import Announced
from catbox.games.kitty.history.photo_finish import photo_lines
from catbox.games.kitty.history.rejudge import Difference, Rejudged
from catbox.games.kitty.history.terminal_text import scores_line
from catbox.games.kitty.report import Score, score_throw
from catbox.games.kitty.rules.events import Overruled, Redone, Undone
from catbox.games.kitty.rules.verdicts import Throw
from catbox.games.kitty.text import NUMBERS, label, sentence


class Beat(NamedTuple):
    at: int  # from the roll
    text: str


def _happenings(game: Announced, throw: Throw) -> Iterator[tuple[int, str]]:
    for at, number in throw.calls:
        yield at, f"The clock strikes {NUMBERS[number - 1]}!"
    if throw.zero is not None and throw.wait:
        yield throw.zero + throw.wait, "The bell rings."
    for move in throw.moves:
        if move.input in throw.seating:
            who = label(game.setup, throw.seating[move.input], move.input)
            yield move.at, f"{who} {'is back' if move.on else 'runs'}."
    if throw.landing is not None:
        yield throw.landing, "The bowl lands."
    for verdict in throw.verdicts:
        if verdict.ruling in ("false_start", "broke_freeze"):
            yield verdict.at, sentence(verdict, throw, game.setup)


def _aftermath(game: Announced, number: int, photo: bool, width: int) -> Iterator[str]:
    setup, throw = game.setup, game.uncorrected[number - 1]
    for verdict in throw.verdicts:
        if verdict.ruling not in ("false_start", "broke_freeze"):
            yield f"  {sentence(verdict, throw, setup)}"
    for change in game.corrections:
        match change:
            case Undone() if change.throw == number:
                yield "  Corrected: this throw was undone."
            case Redone() if change.throw == number:
                yield "  Corrected: it was brought back."
            case Overruled(player=player, ruling=ruling) if change.throw == number:
                yield f"  Corrected: {setup.name(player)} {ruling.replace('_', ' ')}."
    scored = score_throw(game.card, number, setup)
    if photo or scored.photo_finish:
        yield from ("", *photo_lines(scored, width), "")
    scores = game.card.standings[number].scores
    yield f"  Scores: {scores_line({setup.name(p): score for p, score in scores.items()})}"


def beats(game: Announced, number: int, *, photo: bool = False, width: int = 80) -> Iterator[Beat]:
    """The lines that retell a throw, each with its time. A close one gets its photo finish."""
    throw = game.uncorrected[number - 1]
    cat = throw.seating[CAT]
    whose = "" if game.setup.name(cat).lower() == CAT else f" {game.setup.name(cat)} is the Cat."
    whose = f" Level {throw.level}." if throw.level else whose
    yield Beat(0, f"Throw {number}.{whose} The die shows {throw.die}.")
    for at, text in sorted(_happenings(game, throw), key=lambda happening: happening[0]):
        yield Beat(at - throw.rolled, f"{(at - throw.rolled) / SECOND:9.3f} s  {text}")
    for text in _aftermath(game, number, photo, width):
        yield Beat(throw.ended - throw.rolled, text)


def standing_line(score: Score) -> str:
    ending = f"{listed(score.winners)} won" if score.over else "no winner yet"
    retired = f" Retired: {', '.join(score.retired)}." if score.retired else ""
    return f"{scores_line(score.scores)}; {ending}.{retired}"


def _difference_line(difference: Difference) -> str:
    if difference.throw is None:
        return "A throw that was called off would count."
    if difference.player is None:
        return f"Throw {difference.throw} would not count."
    was, would_be = (
        " and ".join(rulings).replace("_", " ") or "no verdict"
        for rulings in (difference.was, difference.would_be)
    )
    return f"Throw {difference.throw}, {difference.player}: {was} -> {would_be}"


def rejudged_lines(again: Rejudged) -> Iterator[str]:
    for key, (was, asked) in again.settings.items():
        yield f"{key}: {_setting(was)} -> {_setting(asked)}"
    if not again.settings:
        yield "These are the settings that the game was played with."
    yield ""
    yield from map(_difference_line, again.differences)
    if not again.differences:
        yield "No verdict would differ."
    yield f"\nAs played:  {standing_line(again.was)}"
    yield f"Would be:   {standing_line(again.would_be)}"
    yield "The record has not been changed."


def _setting(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def corrected_lines(number: int, game: Announced) -> Iterator[str]:
    """What `catbox undo`, `redo` and `overrule` say."""
    change, score = game.corrections[-1], game.with_nicknames().score
    throw = score.throws[change.throw - 1]
    fate = {Undone: "undone", Redone: "back", Overruled: "changed"}[type(change)]
    yield f"Game {number}, throw {change.throw} is {fate}."
    if not throw.undone:
        yield from (f"  {verdict.sentence}" for verdict in throw.verdicts)
    yield f"Scores: {standing_line(score)}"
