"""`catbox records`: how each person has done."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.history.chart import progress_svg
from catbox.games.kitty.history.listing import as_json_text, records_lines
from catbox.games.kitty.history.records import records
from catbox.journal.files import write_whole


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--svg", type=click.Path(path_type=Path), metavar="FILE", help="Draw the progress.")
@options.as_json
@options.data
def command(names: tuple[str, ...], svg: Path | None, as_json: bool, data: Path | None) -> None:
    """Show each player's record, and head starts to make games even."""
    found = records(data, names)
    if svg:
        write_whole(svg, [progress_svg(found.players)])
    click.echo(as_json_text(found) if as_json else "\n".join(records_lines(found)))
