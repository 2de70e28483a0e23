"""A settings file laid over a game's own settings, so that it need hold only what is to change."""

from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal
from catbox.core.inputs import person
from catbox.games.kitty.file_settings import setup_from
from catbox.games.kitty.rules.settings import Setup
from catbox.settings.reading import load_table, merged, settings_from


def _as_played(by_name: dict[str, Any], played: Setup, today: dict[str, str]) -> dict[str, Any]:
    """What is a person's follows them, wherever the file seats them today."""
    seats = {person(name): seat for seat, name in today.items()}
    by_seat = {}
    for who, value in by_name.items():
        player = played.player_called(who)
        if player in played.names or player not in seats:
            by_seat[player] = value
        elif seats[player] not in played.names:
            by_seat[seats[player]] = value
    return by_seat


def _laid_over(played: Setup, table: dict[str, Any]) -> Setup:
    today = table.pop("players", {})
    table["handicaps"] = _as_played(table.get("handicaps", {}), played, today)
    own: dict[str, dict[str, Any]] = {
        "game": asdict(played.rules),
        "handicaps": {player: asdict(each) for player, each in played.handicaps.items()},
        "inputs": {name: asdict(sensor) for name, sensor in played.sensors.items()},
    }
    for name, given in table.get("inputs", {}).items():
        if "sensor" in given:  # a kind of sensor brings its own lag and shadow
            own["inputs"].pop(name, None)
    asked = setup_from(settings_from(merged(own, table)))
    return replace(asked, names=played.names, legacy=played.legacy)


def what_if(played: Setup, path: Path) -> Setup:
    table = load_table(path)
    try:
        return _laid_over(played, table)
    except Refusal as refusal:
        raise Refusal(f"{path} does not fit this game's settings: {refusal}") from None
