"""The `catbox` command. Each subcommand is the `command` of the module of its name."""

import gc
from importlib import import_module
from typing import Any

import click

from catbox.core.errors import Refusal

COMMANDS = (
    "play", "cards", "score", "init", "setup", "doctor", "calibrate", "mat", "deck",
    "history", "replay", "records", "undo", "overrule", "export", "backup", "restore", "forget",
)  # fmt: skip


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
        try:
            command: click.Command = import_module(f"catbox.app.cli.{cmd_name}").command
        except ModuleNotFoundError as missing:
            if missing.name != "fcntl":
                raise
            ctx.fail("This needs Linux or macOS. On Windows, run catbox under WSL.")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(f"catbox: {refusal}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="catbox", prog_name="catbox")
def main() -> None:
    """Referee What's the time Kitty Cat? and host Cats Chase Mice."""
