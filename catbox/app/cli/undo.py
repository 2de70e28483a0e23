"""`catbox undo`: strike out a throw."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.app.corrections import correct
from catbox.games.kitty.history.replay import corrected_lines
from catbox.games.kitty.rules.commands import Undo

NUMBER = click.IntRange(1, 10**15)
which_game = click.option(
    "--game", type=NUMBER, metavar="N", help="Unless set, the one being played, or the latest."
)
which_throw = click.option(
    "--throw", type=NUMBER, metavar="N", help="Unless set, the last one that stands."
)


@click.command()
@which_game
@which_throw
@options.data
def command(game: int | None, throw: int | None, data: Path | None) -> None:
    """Undo a throw, in the running game or a stored one."""
    click.echo("\n".join(corrected_lines(correct(data, game, Undo(throw)))))
