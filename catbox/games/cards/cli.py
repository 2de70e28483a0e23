"""`catbox cards`: Cats Chase Mice, in the terminal or on phones."""

from typing import Any

import click
from msgspec.structs import replace

from catbox.app.assembly import Rig, assemble, run
from catbox.app.cli import options
from catbox.app.cli.hosting import Hosting, add_log, hosting_options
from catbox.core.cues import Cue, Scene
from catbox.core.errors import Refusal
from catbox.core.household import Household, changes
from catbox.core.inputs import check_names
from catbox.core.interfaces import Output
from catbox.core.language import _, listed, series
from catbox.devices.console import Log
from catbox.games.cards.play.commands import Start
from catbox.games.cards.play.lobby import check_table, seat_table
from catbox.games.cards.play.view import View
from catbox.games.cards.rules.record import KEY
from catbox.games.cards.rules.settings import COLOURS, CardSettings, Chair, Level
from catbox.runtime.loop import Box
from catbox.settings.model import Settings


@click.command("cards")
@click.argument("names", nargs=-1)
@click.option("--players", type=click.IntRange(1, 6), metavar="N", help="How many people play.")
@click.option(
    "--against",
    type=options.one_of(Level),
    multiple=True,
    help="Add a bot. Give it once for each.",
)
@click.option(
    "--real/--no-real", default=None, help="Keep the score of real cards, or have the box deal."
)
@hosting_options
def cards_command(
    *,
    names: tuple[str, ...],
    players: int | None,
    against: tuple[Level, ...],
    real: bool | None,
    **given: Any,
) -> None:
    """Play Cats Chase Mice, with the people who are named or else those who played last."""
    hosting = Hosting(**given)
    settings, web, bots = hosting.settings(), hosting.web, hosting.bots
    if names and (bots or players):
        raise Refusal("The names say who plays. Leave out --players, --bots and --fast.")
    check_names(names)
    people = players or len(names)

    def table(in_force: Settings) -> CardSettings:
        usual = in_force.cards.real_cards and not against
        cards: CardSettings = replace(in_force.cards, real_cards=usual if real is None else real)
        if people or against or bots or not web:  # otherwise people take their seats by phone
            cards = seat_table(cards, in_force.players, people, against, only_bots=bots)
        if bots or not web:
            check_table(cards)
        return cards

    def give(home: Household, in_force: Settings) -> None:
        """Only what differs, so that the rest is remembered as usual. So are named players."""
        cards = table(in_force)
        if names:
            colours = [c for c in COLOURS if c in cards.seats and not cards.seats[c].bot]
            people = {str(c): home.family.member(n) for c, n in zip(colours, names, strict=True)}
            chairs = cards.seats | dict.fromkeys(colours, Chair(name=""))
            home.choose({KEY: {"seats": chairs}}, {KEY: people})
            cards = replace(cards, seats=in_force.cards.seats)
        home.give({KEY: changes(in_force.cards, cards)})

    # No pages unless asked for: a phone could claim the seat of someone at the keyboard.
    settings = replace(settings, web=replace(settings.web, enabled=web))
    plan = hosting.plan(
        game="cards",
        pins="simulated" if web else "none",  # the pages can turn to Kitty Cat's virtual mat
        bots=tuple(table(settings).seats) if bots else (),
        give=give,
    )
    with assemble(settings, plan) as rig:
        stays = web or rig.settings.cards.real_cards
        starter = _MatchStarter(rig.box, carries_on=bots, stays=stays)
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
            self._box.obey(Start(view.phase))
        elif view.phase == "over" and not self._stays:
            self._box.stop()


def _add_keyboard(rig: Rig) -> None:
    from rich.console import Console

    from catbox.games.cards.terminal.session import CardTerminal, listen

    terminal = CardTerminal(rig.box, Console(markup=False, highlight=False, emoji=False))
    rig.box.add_output(terminal, inline=True)
    listen(terminal.hear)


def _parting(view: View) -> str:
    scores = series([f"{player.name} {player.score}" for player in view.players])
    if view.phase == "over":
        names = listed([player.name for player in view.players if player.winner])
        return _("Final scores: {scores}. Won by {names}.", scores=scores, names=names)
    again = {"scores": scores, "command": "catbox cards"}
    return _("Scores so far: {scores}. Run {command} again to carry on.", **again)
