"""`catbox init` and `settings`: write a settings file, and show what is in force."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click
from msgspec import json

from catbox.app.cli import options
from catbox.app.cli.family import described
from catbox.core.errors import Refusal
from catbox.core.memory import by_key
from catbox.journal.database import recall
from catbox.settings.model import Settings, is_secret
from catbox.settings.reading import FILE_NAME, filed_table, find_settings, settings_from
from catbox.settings.remembered import after_edits, in_force, without_people
from catbox.settings.template import template


@click.command("settings")
@click.option("--all", "everything", is_flag=True, help="Show the defaults too.")
@options.config
@options.data
def settings_command(*, everything: bool, config: Path | None, data: Path | None) -> None:
    """Show the settings in force, and where from."""
    table = filed_table(config)
    filed = settings_from(table or {})
    memory = after_edits(recall(data), filed, table)
    in_file = _values(without_people(filed))
    values = _values(in_force(filed, memory))
    written, usual = by_key(table or {}), _values(Settings())
    rows = []
    for key, value in values.items():
        if value != in_file.get(key):
            was = f", over {_shown(key, in_file[key])} in the file" if key in written else ""
            rows.append((key, value, f"chosen at the table{was}"))
        elif key in written and value != {}:
            rows.append((key, value, "the file"))
        elif everything and key in usual:
            rows.append((key, value, "the default"))
    click.echo(f"The file: {find_settings(config) or 'none. `catbox init` writes one.'}")
    for key, value, origin in rows:
        click.echo(f"{f'{key} = {_shown(key, value)}':48}  # {origin}")
    if not everything:
        click.echo("The rest are the defaults, which --all shows.")
    if memory.family.people:
        click.echo("\nThe family, which `catbox family` changes:")
        click.echo("\n".join(map(described, memory.family.people)))


def _values(settings: Settings) -> dict[str, Any]:
    return by_key({section: getattr(settings, section) for section in settings.__struct_fields__})


def _shown(key: str, value: Any) -> str:
    if value is None:
        return "unset"
    if is_secret(key):
        return "hidden"
    if isinstance(value, Mapping):
        inner = [f"{k} = {_shown(k, v)}" for k, v in value.items() if v is not None]
        return f"{{{', '.join(inner)}}}"
    if isinstance(value, list):
        return f"[{', '.join(_shown(key, each) for each in value)}]"
    return f"{value:.10g}" if isinstance(value, float) else json.encode(value).decode()


@click.command("init")
@options.config
def init_command(config: Path | None) -> None:
    """Write a commented settings file: catbox.toml, or the one named."""
    path = config or Path(FILE_NAME)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(template())
    except OSError as error:
        if path.is_file():
            raise Refusal(
                f"{path} is there already. Edit it, or name another with --config."
            ) from None
        raise Refusal(
            f"{path} cannot be written: {error.strerror}. Name another with --config."
        ) from None
    click.echo(f"Wrote {path}. Take the # off a line to change it.")
