"""Scores, history and records as lines for a terminal."""

from collections.abc import Iterator, Sequence

from msgspec import json

from catbox.games.kitty.history.chart import sparkline
from catbox.games.kitty.history.records import Records
from catbox.games.kitty.report import Score, ThrowScore
from catbox.journal.history import Standing, Summary

COLUMNS = (
    "",
    "games",
    "wins",
    "unfinished",
    "escapes",
    "false starts",
    "best",
    "median",
    "progress",
)


def as_json_text(value: object) -> bytes:
    return json.format(json.encode(value))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def scores_line(scores: dict[str, int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores.items())


def _standing(player: Standing, among_people: bool) -> str:
    score = "" if player.score is None else f" {player.score}"
    return player.shown + " (bot)" * (player.bot and among_people) + score


def summary_line(game: Summary) -> str:
    when = game.started[:16].replace("T", " ") if game.started else "date unknown"
    winners = listed([player.shown for player in game.players if player.winner])
    scores = ", ".join(_standing(player, not game.bots) for player in game.players)
    ending = f"{winners} won" if winners else game.state
    kind = "[bots] " * game.bots + "[party] " * game.guests
    return f"{game.number:>4}  {when:16}  {game.game}  {kind}{ending}: {scores}"


def _table(rows: list[tuple[str, ...]]) -> Iterator[str]:
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for name, *figures, chart in rows:
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=False))
        yield "  ".join((set_cell_size(name, widths[0]), *cells, chart)).rstrip()


def records_lines(records: Records) -> Iterator[str]:
    if not records.players:
        yield "No records yet. They come from games that people play, not bots."
        return
    rows: list[tuple[str, ...]] = [COLUMNS]
    for one in records.players:
        counts = map(str, (one.games, one.wins, one.unfinished, one.escapes, one.false_starts))
        times = (one.best_reaction_ms, one.median_reaction_ms)
        reactions = ("-" if ms is None else f"{ms:.0f} ms" for ms in times)
        rows.append((one.name, *counts, *reactions, sparkline(one)))
    yield from _table(rows)
    if any(one.progress for one in records.players):
        yield "Progress is the median reaction in recent games, finished or not: lower is quicker."
    if records.head_starts:
        yield "\nFor even games, put this in the settings file, in place of any such section:\n"
        yield "[head_starts]"
    for start in records.head_starts:
        name = json.encode(start.name).decode().replace("\u00a0", "\\u00a0")
        yield f"{name} = {start.ms}  # about {start.typical_ms} ms in {start.throws} throws"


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
