"""`catbox backup`: copy every game to one file."""

from pathlib import Path

import click

from catbox.cli import options
from catbox.journal.backup import backup
from catbox.journal.printing import counted


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def command(file: Path, data: Path | None) -> None:
    """Copy every game to a new FILE, even while the box plays."""
    click.echo(f"Backed up {counted(backup(data, file), 'game')} to {file}.")
