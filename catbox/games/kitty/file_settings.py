"""Kitty Cat's set-up, as the settings file gives it."""

from catbox.core.errors import Refusal
from catbox.core.inputs import BUTTONS
from catbox.games.kitty.rules.settings import Setup
from catbox.settings.model import Settings
from catbox.settings.reading import Wrong, check_name_at


def setup_from(settings: Settings) -> Setup:
    for name in settings.handicaps:
        check_name_at(("handicaps", name), name)
    inputs = settings.inputs.items()
    setup = Setup(
        rules=settings.game,
        names=settings.players,
        handicaps=settings.by_seat(settings.handicaps),
        sensors={name: given.timing(name) for name, given in inputs if name not in BUTTONS},
        pace=settings.pace,
    )
    try:
        setup.check(among=tuple(setup.names))
    except Refusal as refusal:
        raise Wrong(("players",), f"[players]: {refusal}") from None
    return setup
