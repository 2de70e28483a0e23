"""`catbox backup`: copy every game to one file."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.history.listing import counted
from catbox.journal.backup import backup


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def command(file: Path, data: Path | None) -> None:
    """Copy every game to a new FILE, even while the box plays."""
    click.echo(f"Backed up {counted(backup(data, file), 'game')} to {file}.")
