"""`catbox restore`: go back to a backup."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.history.listing import counted
from catbox.journal.backup import restore


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def command(file: Path, data: Path | None) -> None:
    """Go back to a backup. The present games are set aside."""
    games, aside = restore(data, file)
    click.echo(f"Restored {counted(games, 'game')} from {file}.")
    if aside:
        click.echo(f"The journal that was there is kept as {aside}.")
