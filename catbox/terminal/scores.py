"""A judged game as plain lines."""

from collections.abc import Iterator

from catbox.games.kitty.report import Score, ThrowScore


def score_lines(score: Score) -> Iterator[str]:
    for throw in score.throws:
        yield from throw_lines(throw)
    yield from score.notices
    yield "Scores: " + ", ".join(f"{player} {points}" for player, points in score.scores.items())
    if score.over:
        yield f"{'Winners' if score.winners[1:] else 'Winner'}: {', '.join(score.winners)}"


def throw_lines(throw: ThrowScore) -> Iterator[str]:
    yield f"Throw {throw.number}: the die is {throw.die}{' (undone)' if throw.undone else ''}"
    for verdict in throw.verdicts:
        flag = " Photo finish!" if verdict.photo_finish else ""
        yield f"  {verdict.points:+4}  {verdict.sentence}{flag}"
