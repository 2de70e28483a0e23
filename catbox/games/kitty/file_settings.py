"""Kitty Cat's set-up, as the settings file gives it."""

from catbox.core.inputs import BUTTONS, check_name, check_names, tidy_name
from catbox.games.kitty.rules.settings import Setup
from catbox.settings.model import Settings
from catbox.settings.reading import blaming


def setup_from(settings: Settings) -> Setup:
    for name in settings.handicaps:
        with blaming("handicaps", name):
            check_name(tidy_name(name))
    with blaming("players"):
        check_names(name or seat for seat, name in settings.players.items())
    inputs = settings.inputs.items()
    return Setup(
        rules=settings.game,
        names=settings.players,
        handicaps=settings.by_seat(settings.handicaps),
        sensors={name: given.timing(name) for name, given in inputs if name not in BUTTONS},
        pace=settings.pace,
    )
