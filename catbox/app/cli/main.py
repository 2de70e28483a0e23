"""The `catbox` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from catbox.app.cli import options
from catbox.core.catalogue import kinds
from catbox.core.errors import Refusal

# The box's own commands, and the module that has each `NAME_command`.
_OWN = {
    "family": "family",
    "history": "history",
    "export": "history",
    "watch": "watch",
    "init": "settings",
    "settings": "settings",
    "doctor": "doctor",
    "calibrate": "calibrate",
    "voice": "voice",
    "backup": "data",
    "restore": "data",
    "forget": "data",
    "sd-card": "sd_card",
}


def commands() -> dict[str, str]:
    """Each command in the order of --help, and its "module:object". The first of a name wins."""
    own = {
        name: f"catbox.app.cli.{module}:{name.replace('-', '_')}_command"
        for name, module in _OWN.items()
    }
    games: dict[str, str] = {}
    for kind in kinds().values():
        games |= {name: home for name, home in kind.commands.items() if name not in games}
    return games | own


class _Commands(click.Group):
    """Imports only the command that was asked for: a Pi Zero is slow to start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not (home := commands().get(cmd_name)):
            return None
        module, _, name = home.partition(":")
        with _needing_unix(ctx):
            command: click.Command = getattr(import_module(module), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _needing_unix(ctx):
                return super().invoke(ctx)
        except Refusal as refusal:
            import logging

            logging.getLogger(__name__).debug("Refused.", exc_info=refusal)
            click.echo(f"catbox: {refusal}", err=True)
            ctx.exit(2)


@contextmanager
def _needing_unix(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        if missing.name != "fcntl":
            raise
        ctx.fail("This needs Linux or macOS. On Windows, run catbox under WSL.")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="catbox", prog_name="catbox")
@options.verbose
def main() -> None:
    """Referee What's the time Kitty Cat? and host Cats Chase Mice."""
