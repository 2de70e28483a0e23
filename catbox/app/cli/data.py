"""`catbox backup`, `restore` and `forget`: looking after the stored games."""

import sys
from pathlib import Path

import click

from catbox.app.cli import options
from catbox.core.errors import Refusal
from catbox.core.inputs import person
from catbox.core.language import listed
from catbox.games.kitty.history.terminal_text import counted


def _held(games: int, people: int, recordings: int) -> str:
    parts = [counted(games, "game")]
    parts += [f"a family of {people}"] if people else []
    parts += [counted(recordings, "recording")] if recordings else []
    return listed(parts)


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def backup_command(file: Path, data: Path | None) -> None:
    """Copy the games, the family and their recordings to a new FILE, even during play."""
    from catbox.journal.backup import backup

    click.echo(f"Backed up {_held(*backup(data, file))} to {file}.")


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@options.data
def restore_command(file: Path, data: Path | None) -> None:
    """Go back to a backup. The present games, family and recordings are set aside."""
    from catbox.journal.backup import restore

    contents, aside, recordings = restore(data, file)
    click.echo(f"Restored {_held(*contents)} from {file}.")
    if aside:
        click.echo(f"The journal that was there is kept as {aside}.")
    if recordings:
        click.echo(f"The recordings that were there are kept in {recordings}.")


@click.command("forget")
@click.argument("name")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@options.data
def forget_command(name: str, yes: bool, data: Path | None) -> None:
    """Remove someone from the family, the records and the voice. Their games stay, unnamed."""
    from catbox.devices.audio.own_voice import NAMES, OwnVoice
    from catbox.games.kitty.history.statistics import catch_up
    from catbox.journal.database import data_folder
    from catbox.journal.forget import forget, games_played

    own = OwnVoice(data_folder(data))
    games = counted(games_played(data, name, recorded=person(name) in own.keys(NAMES)), "game")
    if not yes:
        try:
            click.confirm(f"Forget {name}, who played {games}? This cannot be undone", abort=True)
        except click.Abort:
            if sys.stdin.isatty():
                raise
            raise Refusal("Nothing was forgotten. Add --yes to forget without asking.") from None
    copies = forget(data, name, catch_up, first=lambda: own.remove(NAMES, name))
    click.echo(f"Forgot {name}, who played {games}.")
    click.echo("The settings file, backups and exports may still hold the name.")
    for copy in copies:
        click.echo(f"So may {copy}, which was set aside earlier.")
