"""`catbox forget`: take a player's name out of every game."""

import sys
from pathlib import Path

import click

from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.games.kitty.history.listing import counted
from catbox.journal.forget import forget, games_played


@click.command()
@click.argument("name")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@options.data
def command(name: str, yes: bool, data: Path | None) -> None:
    """Remove a player's name and record. Their games stay, unnamed."""
    games = counted(games_played(data, name), "game")
    if not yes:
        try:
            click.confirm(f"Forget {name}, who played {games}? This cannot be undone", abort=True)
        except click.Abort:
            if sys.stdin.isatty():
                raise
            raise Refusal("Nothing was forgotten. Add --yes to forget without asking.") from None
    copies = forget(data, name)
    click.echo(f"Forgot {name}, who played {games}.")
    click.echo("The settings file, backups and exports may still hold the name.")
    for copy in copies:
        click.echo(f"So may {copy}, which was set aside earlier.")
