"""A settings file laid over a game's own settings, so that it need hold only what is to change."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal
from catbox.core.files import read_text
from catbox.games.kitty.rules.settings import Setup
from catbox.settings.reading import LARGEST, load_table, merged, settings_from


def _laid_over(played: Setup, table: dict[str, Any]) -> Setup:
    # A head start follows the person, wherever the file seats them today.
    seats = {name.casefold(): seat for seat, name in table.pop("players", {}).items()}
    head_starts = {}
    for who, ms in table.pop("head_starts", {}).items():
        player = played.player_called(who)
        if player in played.names or player not in seats:
            head_starts[player] = ms
        elif seats[player] not in played.names:
            head_starts[seats[player]] = ms
    own: dict[str, dict[str, Any]] = {
        "game": asdict(played.rules),
        "head_starts": played.head_starts,
        "inputs": {name: asdict(sensor) for name, sensor in played.sensors.items()},
    }
    for name, given in table.get("inputs", {}).items():
        if "sensor" in given:  # a kind of sensor brings its own lag and shadow
            own["inputs"].pop(name, None)
    asked = settings_from(merged(own, table | {"head_starts": head_starts}))
    return replace(asked.kitty, names=played.names)


def what_if(played: Setup, path: Path) -> Setup:
    try:
        table = load_table(path)
    except Refusal:
        # By itself, a file may lack something that the game has, such as a player's name.
        with suppress(Refusal, ValueError, AttributeError, TypeError, RecursionError):
            return _laid_over(played, tomllib.loads(read_text(path, LARGEST, "settings file")))
        raise
    try:
        return _laid_over(played, table)
    except Refusal as refusal:
        raise Refusal(f"{path} does not fit this game's settings: {refusal}") from None
