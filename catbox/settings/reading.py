"""Finds the settings file and reads it, or says where it is wrong and what would mend it."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.files import read_text
from catbox.core.inputs import INPUTS, SEATS
from catbox.settings.model import Settings

LARGEST = 64 * 1024
FILE_NAME = "catbox.toml"

Place = tuple[str | int, ...]


class Wrong(Refusal):
    """A refusal that knows which key it is about."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


def settings_path() -> Path:
    """`catbox.toml` here if there is one, or else the one in the user's settings folder."""
    if Path(FILE_NAME).exists():
        return Path(FILE_NAME)
    from platformdirs import user_config_path

    return user_config_path("catbox") / FILE_NAME


def load_settings(path: Path | None) -> Settings:
    """With no path, the usual file if there is one, and otherwise the defaults."""
    if path is None:
        path = settings_path()
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a forbidden folder)
            return Settings()
    return parse_settings(read_text(path, LARGEST, "settings file"), str(path))


def load_table(path: Path) -> dict[str, Any]:
    """Just what a file sets, once it has been checked."""
    text = read_text(path, LARGEST, "settings file")
    parse_settings(text, str(path))
    return _toml(text)


def parse_settings(text: str, source: str) -> Settings:
    try:
        return settings_from(_toml(text))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        cure = 'Write each setting as key = value, with text in "straight quotes".'
        raise Refusal(f"{source}: {str(error)[:200]}. {cure}") from None
    except Wrong as wrong:
        line = _line_of(wrong.place, text)
        raise Refusal(f"{source}{f', line {line}' if line else ''}: {wrong}") from None


def settings_from(table: Mapping[str, Any], *, strict: bool = True) -> Settings:
    """With `strict` off, numbers and switches may be given as text."""
    try:
        settings = msgspec.convert(table, Settings, strict=strict)
    except msgspec.ValidationError as error:
        from catbox.settings.schema import find_mistake

        raise Wrong(*find_mistake(table, strict, str(error))) from None
    _check_names(settings)
    _check_pins(settings)
    return settings


def with_listen(settings: Settings, address: str | None) -> Settings:
    """`--listen`, checked as the setting would be."""
    if address is None:
        return settings
    web = msgspec.structs.asdict(settings.web) | {"listen": address}
    return msgspec.structs.replace(settings, web=settings_from({"web": web}).web)


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = dict(under)
    for key, value in over.items():
        tables = isinstance(value, Mapping) and isinstance(both.get(key), Mapping)
        both[key] = merged(both[key], value) if tables else value
    return both


def _toml(text: str) -> dict[str, Any]:
    return tomllib.loads(text.replace("\u00a0", " "))  # as it comes when pasted from a web page


def _check_names(settings: Settings) -> None:
    players = [*SEATS, *settings.players.values()]
    for table, unknown, choices in (
        ("inputs", [name for name in settings.inputs if name not in INPUTS], INPUTS),
        ("players", [seat for seat in settings.players if seat not in SEATS], SEATS),
        ("head_starts", [p for p in settings.head_starts if not settings.seat_of(p)], players),
    ):
        for key in unknown:
            raise Wrong((table, key), f"[{table}] has no {quoted(key)}. {suggest(key, choices)}")
    try:
        settings.kitty.check()
    except Refusal as refusal:
        raise Wrong(("players",), f"[players]: {refusal}") from None


def _check_pins(settings: Settings) -> None:
    users = settings.die.pins()
    wires = settings.wires()
    # Defaults first, so that the blame falls on a line that is in the file.
    for name in sorted(
        wires, key=lambda n: n in settings.inputs and settings.inputs[n].pin is not None
    ):
        pin = wires[name].pin
        if pin in users:
            cure = "Give one of them another pin"
            if users[pin].startswith("the die"):
                cure += ', or set [die] driver = "off"'
            message = f"Pin {pin} is used twice, by {users[pin]} and by {name}. {cure}."
            raise Wrong(("inputs", name, "pin"), message)
        users[pin] = name


def _line_of(place: Place, text: str) -> int | None:
    """The line that gets furthest into `place`. The standard parser keeps no positions."""
    best: tuple[int, int | None] = (0, None)
    table: list[str] = []
    repeats: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*(\[+)([^\]]*)\]", line):
            path = table = _keys(header[2])
            if header[1] == "[[":
                repeats[header[2]] = repeats.get(header[2], -1) + 1
                table.append(str(repeats[header[2]]))
        elif key := re.match(r"\s*([^#=]+)=", line):
            path = table + _keys(key[1])
        else:
            continue
        if path == [str(part) for part in place[: len(path)]] and len(path) > best[0]:
            best = (len(path), number)
    return best[1]


def _keys(dotted: str) -> list[str]:
    return [part.strip().strip("\"'") for part in dotted.split(".")]
