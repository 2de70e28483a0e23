"""`catbox records` and `score`: what players have done, and what a trace comes to."""

from pathlib import Path

import click
from msgspec import json

from catbox.app.cli import options
from catbox.app.cli.history import as_json_text


@click.command("records")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@options.path("--svg", help="Draw the progress.")
@options.as_json
@options.data
def records_command(
    names: tuple[str, ...], svg: Path | None, as_json: bool, data: Path | None
) -> None:
    """Show each player's record: wins, reactions and bests."""
    from catbox.games.kitty.history.chart import progress_svg
    from catbox.games.kitty.history.records import records
    from catbox.games.kitty.history.terminal_text import records_lines
    from catbox.journal.files import write_whole

    found = records(data, names)
    if svg:
        write_whole(svg, [progress_svg(found.players)], ".svg")
    click.echo(as_json_text(found) if as_json else "\n".join(records_lines(found)))


@click.command("score")
@click.argument("file", type=click.Path(path_type=Path))
@options.path("--config", help="Settings to judge by, over any that the trace carries.")
@options.path("--sound", help="A recording of the room, in which the Cat calls the numbers.")
@options.as_json
def score_command(file: Path, config: Path | None, sound: Path | None, as_json: bool) -> None:
    """Judge a recorded or hand-written trace."""
    from catbox.games.kitty.history.terminal_text import score_lines
    from catbox.games.kitty.scoring import score_file

    score = score_file(file, config, sound=sound)
    click.echo(json.encode(score) if as_json else "\n".join(score_lines(score)))
