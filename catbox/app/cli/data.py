"""`catbox backup`, `restore` and `forget`: looking after the stored games."""

import sys
from pathlib import Path

import click

from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.games.kitty.history.terminal_text import counted


def _held(games: int, people: int) -> str:
    return counted(games, "game") + (f" and a family of {people}" if people else "")


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def backup_command(file: Path, data: Path | None) -> None:
    """Copy the games and the family to a new FILE, even while the box plays."""
    from catbox.journal.backup import backup

    click.echo(f"Backed up {_held(*backup(data, file))} to {file}.")


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def restore_command(file: Path, data: Path | None) -> None:
    """Go back to a backup. The present games and family are set aside."""
    from catbox.journal.backup import restore

    contents, aside = restore(data, file)
    click.echo(f"Restored {_held(*contents)} from {file}.")
    if aside:
        click.echo(f"The journal that was there is kept as {aside}.")


@click.command("forget")
@click.argument("name")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@options.data
def forget_command(name: str, yes: bool, data: Path | None) -> None:
    """Remove someone from the family and the records. Their games stay, unnamed."""
    from catbox.games.kitty.history.statistics import catch_up
    from catbox.journal.forget import forget, games_played

    games = counted(games_played(data, name), "game")
    if not yes:
        try:
            click.confirm(f"Forget {name}, who played {games}? This cannot be undone", abort=True)
        except click.Abort:
            if sys.stdin.isatty():
                raise
            raise Refusal("Nothing was forgotten. Add --yes to forget without asking.") from None
    copies = forget(data, name, catch_up)
    click.echo(f"Forgot {name}, who played {games}.")
    click.echo("The settings file, backups and exports may still hold the name.")
    for copy in copies:
        click.echo(f"So may {copy}, which was set aside earlier.")
