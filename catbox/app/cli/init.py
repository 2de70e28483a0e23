"""`catbox init`: write a settings file."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.core.errors import Refusal


@click.command("init")
@options.config
def init_command(config: Path | None) -> None:
    """Write a commented settings file: catbox.toml, or the one named."""
    from catbox.settings.reading import FILE_NAME
    from catbox.settings.template import template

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
