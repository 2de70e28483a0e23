"""`catbox export`: results for a spreadsheet or a program, or a game as a trace."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.history.export import FORMS, export
from catbox.journal.files import write_whole


@click.command()
@click.argument("game", type=int, required=False)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMS, case_sensitive=False),
    help="Unless set, json for a .json file and otherwise csv.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Save it.")
@options.data
def command(game: int | None, form: str | None, output: Path | None, data: Path | None) -> None:
    """Export results as CSV or JSON, or a game as a trace.

    Results are of every game, and a trace is of the latest, unless GAME gives a number.
    """
    form = form or ("json" if output and output.suffix.lower() == ".json" else "csv")
    chunks = export(data, form, game)
    if output:
        write_whole(output, chunks)
    else:
        for chunk in chunks:
            click.echo(chunk.encode(), nl=False)
