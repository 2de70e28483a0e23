"""The `catbox` command."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from catbox.app.cli import options
from catbox.core.errors import Refusal

# Each command, in the order of --help, and the module that has its `NAME_command`.
COMMANDS = {
    "play": "play",
    "cards": "cards",
    "party": "party",
    "family": "family",
    "watch": "watch",
    "score": "history",
    "init": "setup",
    "settings": "settings",
    "setup": "setup",
    "doctor": "doctor",
    "calibrate": "setup",
    "voice": "voice",
    "mat": "printing",
    "deck": "printing",
    "history": "history",
    "replay": "replay",
    "records": "history",
    "undo": "corrections",
    "redo": "corrections",
    "overrule": "corrections",
    "export": "history",
    "backup": "data",
    "restore": "data",
    "forget": "data",
}


class _Commands(click.Group):
    """Imports only the command that was asked for: a Pi Zero is slow to start."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        gc.set_threshold(30_000)  # importing makes many objects and next to no rubbish
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with _needing_unix(ctx):
            module = import_module(f"catbox.app.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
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
