"""`catbox undo` and `catbox overrule`: strike out a throw, or change one verdict."""

from pathlib import Path
from typing import get_args

import click

from catbox.app.cli import options
from catbox.app.corrections import correct
from catbox.games.kitty.history.replay import corrected_lines
from catbox.games.kitty.rules.commands import Overrule, Undo
from catbox.games.kitty.rules.verdicts import Ruling

NUMBER = click.IntRange(1, 10**15)
which_game = click.option(
    "--game", type=NUMBER, metavar="N", help="Unless set, the one being played, or the latest."
)
which_throw = click.option(
    "--throw", type=NUMBER, metavar="N", help="Unless set, the last one that stands."
)


@click.command("undo")
@which_game
@which_throw
@options.data
def undo_command(game: int | None, throw: int | None, data: Path | None) -> None:
    """Undo a throw, in the running game or a stored one."""
    click.echo("\n".join(corrected_lines(correct(data, game, Undo(throw)))))


RULING = click.Choice(get_args(Ruling), case_sensitive=False)


@click.command("overrule")
@click.argument("player")
@click.argument("verdict", type=RULING, metavar="VERDICT")
@click.option("--was", type=RULING, metavar="VERDICT", help="Which, if the player has several.")
@which_game
@which_throw
@options.data
def overrule_command(
    player: str,
    verdict: Ruling,
    was: Ruling | None,
    game: int | None,
    throw: int | None,
    data: Path | None,
) -> None:
    """Change one verdict, in the running game or a stored one.

    PLAYER is a name or a starting seat. VERDICT is escaped, captured, stayed, false_start or
    broke_freeze for a mouse; trapped, missed or early_bowl for the Cat; or excused for anyone.
    """
    printable = player.encode(errors="replace").decode()[:100]
    outcome = correct(data, game, Overrule(printable, verdict, throw, was))
    click.echo("\n".join(corrected_lines(outcome)))
