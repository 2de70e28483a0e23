"""Scores and records as lines for a terminal."""

from collections.abc import Iterator

from catbox.games.kitty.history.chart import sparkline
from catbox.games.kitty.history.records import Records
from catbox.games.kitty.report import Score

FIGURES = {
    "games": "games",
    "wins": "wins",
    "unfinished": "unfinished",
    "escapes": "escapes",
    "false\nstarts": "false_starts",
    "best\nms": "best_reaction_ms",
    "median\nms": "median_reaction_ms",
    "best\nescape": "best_escape_ms",
    "solo\ngames": "solo_games",
    "best\nlevel": "best_level",
}


def scores_line(scores: dict[str, int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores.items())


def records_lines(records: Records) -> Iterator[str]:
    from rich.console import Console
    from rich.table import Table

    if not (players := records.players):
        yield "No records yet. They come from games that people play, not bots."
        return
    figures = {title: [getattr(one, key) for one in players] for title, key in FIGURES.items()}
    for kind in sorted({k for one in players for k in one.top_score_by_game} - {"kitty", "cards"}):
        figures[f"{kind}\nbest"] = [one.top_score_by_game.get(kind) for one in players]
    figures = {title: column for title, column in figures.items() if any(column) or title == "wins"}
    table = Table("", box=None, pad_edge=False)
    for title in figures:
        table.add_column(title, justify="right")
    table.add_column("progress")
    for one, *row in zip(players, *figures.values(), strict=True):
        table.add_row(one.name, *("-" if n is None else f"{n:.0f}" for n in row), sparkline(one))
    console = Console(width=200, color_system=None, markup=False, emoji=False)
    with console.capture() as drawn:
        console.print(table)
    yield from map(str.rstrip, drawn.get().splitlines())
    if any(one.progress for one in players):
        yield "Progress is the median reaction in recent games, finished or not: lower is quicker."


def score_lines(score: Score) -> Iterator[str]:
    for throw in score.throws:
        yield f"Throw {throw.number}: the die is {throw.die}{' (undone)' if throw.undone else ''}"
        for verdict in throw.verdicts:
            flag = " Photo finish!" if verdict.photo_finish else ""
            yield f"  {verdict.points:+4}  {verdict.sentence}{flag}"
    yield from score.notices
    yield f"Scores: {scores_line(score.scores)}"
    if score.over:
        yield f"{'Winners' if score.winners[1:] else 'Winner'}: {', '.join(score.winners)}"
