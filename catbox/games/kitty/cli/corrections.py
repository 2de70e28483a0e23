"""`catbox undo`, `redo` and `overrule`: strike out a throw, bring it back, or change a verdict."""

from pathlib import Path

import click

from catbox.app.cli import options
from catbox.games.kitty.history.replay import corrected_lines
from catbox.games.kitty.history.verdict_words import ruling_called
from catbox.games.kitty.rules.commands import Correct, Overrule, Redo, Undo
from catbox.games.kitty.stored.corrections import correct, was_the_cat

NUMBER = click.IntRange(1, 10**15)
which_game = click.option(
    "--game", type=NUMBER, metavar="N", help="Unless set, the one being played, or the latest."
)
which_throw = click.option(
    "--throw", type=NUMBER, metavar="N", help="Unless set, the last one that stands."
)


def _correct(data: Path | None, game: int | None, command: Correct) -> None:
    if corrected := correct(data, game, command):
        click.echo("\n".join(corrected_lines(*corrected)))
    else:
        click.echo("The running box has made the correction, but cannot save it at present.")


@click.command("undo")
@which_game
@which_throw
@options.data
def undo_command(game: int | None, throw: int | None, data: Path | None) -> None:
    """Undo a throw, in the running game or a stored one."""
    _correct(data, game, Undo(throw))


@click.command("redo")
@which_game
@click.option("--throw", type=NUMBER, metavar="N", help="Unless set, the one just undone.")
@options.data
def redo_command(game: int | None, throw: int | None, data: Path | None) -> None:
    """Bring back a throw that was undone."""
    _correct(data, game, Redo(throw))


@click.command("overrule")
@click.argument("player")
@click.argument("verdict", nargs=-1, required=True, metavar="VERDICT")
@click.option("--was", metavar="VERDICT", help="Which, if the player has several.")
@which_game
@which_throw
@options.data
def overrule_command(
    player: str,
    verdict: tuple[str, ...],
    was: str | None,
    game: int | None,
    throw: int | None,
    data: Path | None,
) -> None:
    """Change one verdict, in the running game or a stored one.

    PLAYER is a name or a starting seat. VERDICT is escaped, captured, stayed, false_start or
    broke_freeze for a mouse; trapped, missed or early_bowl for the Cat; or excused for anyone.
    The box's own words will do too, such as caught, got away, too soon or let off.
    """
    printable = player.encode(errors="replace").decode()[:100]
    cat = was_the_cat(data, game, throw, printable)
    ruling = ruling_called(" ".join(verdict), cat=cat)
    old = None if was is None else ruling_called(was, cat=cat)
    _correct(data, game, Overrule(printable, ruling, throw, old))
