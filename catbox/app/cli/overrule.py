"""`catbox overrule`: change one verdict."""

from pathlib import Path
from typing import get_args

import click

from catbox.app.cli import options
from catbox.app.cli.undo import which_game, which_throw
from catbox.app.corrections import correct
from catbox.games.kitty.history.replay import corrected_lines
from catbox.games.kitty.rules.commands import Overrule
from catbox.games.kitty.rules.verdicts import Ruling

RULING = click.Choice(get_args(Ruling), case_sensitive=False)


@click.command()
@click.argument("player")
@click.argument("verdict", type=RULING, metavar="VERDICT")
@click.option("--was", type=RULING, metavar="VERDICT", help="Which, if the player has several.")
@which_game
@which_throw
@options.data
def command(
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
