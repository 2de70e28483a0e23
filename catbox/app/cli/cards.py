"""`catbox cards`: Cats Chase Mice, in the terminal or on phones."""

from typing import Any, get_args

import click
from msgspec.structs import replace

from catbox.app.assembly import Rig, assemble, run
from catbox.app.cli.hosting import Hosting, add_log, hosting_options
from catbox.core.cues import Cue, Scene
from catbox.core.interfaces import Output
from catbox.devices.console import Log
from catbox.games.cards.play.commands import Start
from catbox.games.cards.play.lobby import check_table, seat_table
from catbox.games.cards.play.view import View
from catbox.games.cards.rules.settings import Level
from catbox.runtime.loop import Box


@click.command("cards")
@click.option("--players", type=click.IntRange(1, 6), metavar="N", help="How many people play.")
@click.option(
    "--against",
    type=click.Choice(get_args(Level), case_sensitive=False),
    multiple=True,
    help="Add a bot. Give it once for each.",
)
@click.option("--real", is_flag=True, help="Keep the score of a game with real cards.")
@hosting_options
def cards_command(
    *, players: int | None, against: tuple[Level, ...], real: bool, **given: Any
) -> None:
    """Play Cats Chase Mice."""
    hosting = Hosting(**given)
    settings, web, bots = hosting.settings(), hosting.web, hosting.bots
    rules = replace(settings.cards, real_cards=real or settings.cards.real_cards)
    if players or against or bots or not web:  # otherwise people take their seats by phone
        rules = seat_table(rules, settings.players, players, against, only_bots=bots)
    if bots or not web:
        check_table(rules)
    # No pages unless asked for: a phone could claim the seat of someone at the keyboard.
    settings = replace(settings, cards=rules, web=replace(settings.web, enabled=web))
    plan = hosting.plan(
        game="cards",
        pins="simulated" if web else "none",  # the pages can turn to Kitty Cat's virtual mat
        bots=tuple(rules.seats) if bots else (),
    )
    with assemble(settings, plan) as rig:
        starter = _MatchStarter(rig.box, carries_on=bots, stays=web or rules.real_cards)
        if bots or not web:
            rig.box.add_output(starter, inline=True)
        if bots or web:
            add_log(rig)
        else:
            _add_keyboard(rig)
        run(rig)
    if starter.view and (bots or not web):
        Log().write(_parting(starter.view))


class _MatchStarter(Output):
    """Starts the one match that the command line asked for, and stops the box after it."""

    name = "match starter"
    hears = (Scene,)

    def __init__(self, box: Box, *, carries_on: bool, stays: bool) -> None:
        self.view: View | None = None
        self._box, self._carries_on, self._stays = box, carries_on, stays

    def show(self, cue: Cue, now: int) -> None:
        if not (isinstance(cue, Scene) and isinstance(view := cue.public, View)):
            return
        ended = self.view and self.view.phase == "over"
        if view.phase == "lobby" and ended:
            if not self._carries_on:
                self._box.stop()
            return
        self.view = view
        if view.phase == "lobby" or (view.phase == "offer" and self._carries_on):
            self._box.obey(Start())
        elif view.phase == "over" and not self._stays:
            self._box.stop()


def _add_keyboard(rig: Rig) -> None:
    from rich.console import Console

    from catbox.games.cards.terminal.session import CardTerminal, listen

    terminal = CardTerminal(rig.box, Console(markup=False, highlight=False, emoji=False))
    rig.box.add_output(terminal, inline=True)
    listen(terminal.hear)


def _parting(view: View) -> str:
    scores = ", ".join(f"{player.name} {player.score}" for player in view.players)
    if view.phase == "over":
        winners = " and ".join(player.name for player in view.players if player.winner)
        return f"Final scores: {scores}. Won by {winners}."
    return f"Scores so far: {scores}. Run catbox cards again to carry on."
