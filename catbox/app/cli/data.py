"""`catbox backup`, `restore` and `forget`: looking after what the box has stored."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from catbox.app.cli import options
from catbox.app.cli.history import counted
from catbox.app.forgetting import forget, take_out
from catbox.app.restoring import stage_restore
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.family import Forget
from catbox.core.inputs import person
from catbox.core.language import listed
from catbox.journal import store
from catbox.journal.backup import Contents, backup
from catbox.journal.database import reading
from catbox.journal.folder import bring_up_to_date, editing
from catbox.settings.reading import load_table, settings_from, settings_path
from catbox.settings.remembered import after_edits


def _held(contents: Contents) -> str:
    parts = [counted(contents.games, "game")]
    parts += [f"a family of {contents.people}"] if contents.people else []
    parts += [counted(contents.recordings, "recording")] if contents.recordings else []
    return listed(parts + ["the settings"] * contents.settings)


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@options.config
@options.data
def backup_command(file: Path, config: Path | None, data: Path | None) -> None:
    """Copy the games, family, recordings, party and settings to a new FILE, even during play."""
    if file.exists():
        raise Refusal(f"{file} is already there. Give the backup a new name.")
    click.echo(f"Backed up {_held(backup(data, file, config or settings_path()))} to {file}.")


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@options.config
@options.data
def restore_command(file: Path, config: Path | None, data: Path | None) -> None:
    """Go back to a backup. All that it replaces is first backed up in the data folder."""
    if not file.is_file():
        raise Refusal(f"There is no file {file}. Give one that `catbox backup` wrote.")
    settings_file = config or settings_path()
    with editing(data) as folder:
        contents = stage_restore(folder.path, file, settings_file)
        aside = folder.finish_restore()
        folder.back_up()
    click.echo(f"Restored {_held(contents)} from {file}.")
    if contents.settings:
        click.echo(f"The settings are in {settings_file}.")
    else:
        click.echo("It held no settings that can be used, so the settings file is as it was.")
    if aside:
        click.echo(f"To go back, restore {aside}.")


@click.command("forget")
@click.argument("name")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@options.config
@options.data
def forget_command(name: str, yes: bool, config: Path | None, data: Path | None) -> None:
    """Delete a person's name, record and recordings for good. Their games stay, unnamed."""
    bring_up_to_date(data)
    file = config or settings_path()
    with reading(data) as db:
        memory = store.memory(db)
        with suppress(Refusal):  # the file may name someone whom the box has yet to meet
            table = load_table(file)
            memory = after_edits(memory, settings_from(table), table)
        family = memory.family
        if not (ids := Forget(name).ids(family)):
            known = sorted({each.name for each in family.everyone})
            cure = suggest(name, known) if known else "It knows nobody yet."
            raise Refusal(f"The box knows nobody called {quoted(name)}. {cure}")
        played = "SELECT number FROM games WHERE instr(CAST(heading AS TEXT), ?)"
        games = counted(len({row for each in ids for row in db.execute(played, (each,))}), "game")
    if not yes:
        try:
            click.confirm(f"Forget {name}, who played {games}? This cannot be undone", abort=True)
        except click.Abort:
            if sys.stdin.isatty():
                raise
            raise Refusal("Nothing was forgotten. Add --yes to forget without asking.") from None
    people, left = [each for each in family.everyone if each.id in ids], family.without(ids)
    forget(data, people, file)
    click.echo(f"Forgot {name}, who played {games}.")
    click.echo("Backups and exports that you saved elsewhere still hold the name.")
    if left.get(name, "guest"):
        click.echo("A party's guest has the same name. Run this again to forget them too.")
    # A running box has seen to its own settings file, as it was at the start.
    names = {person(each.name) for each in people if each.status != "guest"}
    take_out(file, names - {person(each.name) for each in left.people})
