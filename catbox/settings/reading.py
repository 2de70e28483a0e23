"""Finds the settings file and reads it, or says where it is wrong and what would mend it."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from catbox import locales
from catbox.core.catalogue import kinds
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.files import read_text
from catbox.core.inputs import INPUTS, SEATS, tidy_name
from catbox.settings.model import Settings

LARGEST = 64 * 1024
FILE_NAME = "catbox.toml"

# The parser's memory grows with the square of a key's parts, and no setting has more than four.
_ENDLESS_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}"""
# "C:\temp\new" is good TOML, with a tab and a line break in it.
_WINDOWS_PATH = r'(?m)^[^#=\n]*+=[ \t]*+"[A-Za-z]:\\(?!\\)'

Place = tuple[str | int, ...]


class Wrong(Refusal):
    """A refusal that knows which key it is about."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


@contextmanager
def blaming(*place: str) -> Iterator[None]:
    """Turn a refusal into a `Wrong` about this key."""
    try:
        yield
    except Refusal as refusal:
        raise Wrong(place, f"[{place[0]}]: {refusal}") from None


def settings_path() -> Path:
    """`catbox.toml` here if there is one, or else the one in the user's settings folder."""
    if Path(FILE_NAME).exists():
        return Path(FILE_NAME)
    from platformdirs import user_config_path

    return user_config_path("catbox") / FILE_NAME


def load_settings(path: Path | None) -> Settings:
    """The settings of this file, or else of the usual one, or else the defaults."""
    return settings_from(filed_table(path) or {})


def filed_table(path: Path | None) -> dict[str, Any] | None:
    """Just what this file, or else the usual one, sets. None if there is no file."""
    found = find_settings(path)
    return load_table(found) if found else None


def find_settings(path: Path | None) -> Path | None:
    """The file that was asked for, or else the usual one if it is there."""
    if path is not None:
        return path
    usual = settings_path()
    return usual if os.path.exists(usual) else None  # noqa: PTH110 (Path.exists may raise)


def load_table(path: Path) -> dict[str, Any]:
    """Read and check a file, and return just what it sets."""
    text = read_text(path, LARGEST, "settings file")
    table = _toml(text, str(path))
    _checked(table, text, str(path))
    return table


def parse_settings(text: str, source: str) -> Settings:
    return _checked(_toml(text, source), text, source)


def _checked(table: Mapping[str, Any], text: str, source: str) -> Settings:
    try:
        return settings_from(table)
    except Wrong as wrong:
        from catbox.settings.mistakes import line_of

        line = line_of(wrong.place, text)
        raise Refusal(f"{source}{f', line {line}' if line else ''}: {wrong}") from None


def settings_from(table: Mapping[str, Any], *, strict: bool = True) -> Settings:
    """Check a parsed file, or raise `Wrong`. Unless `strict`, any value may be given as text."""
    try:
        settings = msgspec.convert(table, Settings, strict=strict)
    except msgspec.ValidationError as error:
        from catbox.settings.mistakes import find_mistake

        raise Wrong(*find_mistake(table, strict, str(error))) from None
    players = {seat: tidy_name(name) for seat, name in settings.players.items()}
    settings = msgspec.structs.replace(
        settings, players=players, language=settings.language.lower()
    )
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


def _toml(text: str, source: str) -> dict[str, Any]:
    def line_at(found: re.Match[str]) -> int:
        return text.count("\n", 0, found.end()) + 1

    text = text.replace("\u00a0", " ")  # as it comes when pasted from a web page
    if endless := re.search(_ENDLESS_KEY, text):
        cure = "No setting has so many dots in its key. Take the line out."
        raise Refusal(f"{source}, line {line_at(endless)}: {cure}")
    try:
        if not (path := re.search(_WINDOWS_PATH, text)):
            return _upgraded(tomllib.loads(text))
        error = f"at line {line_at(path)}"
    except tomllib.TOMLDecodeError as wrong:
        error = str(wrong)
    except (RecursionError, ValueError):
        cure = "A value has far too many brackets or digits. Take it out."
        raise Refusal(f"{source}: {cure}") from None
    from catbox.settings.typos import find_typo

    line, cure = find_typo(text, error)
    raise Refusal(f"{source}, line {line}: {cure}")


def _upgraded(table: dict[str, Any]) -> dict[str, Any]:
    """Drop a withdrawn key, which must not keep a box from starting."""
    if isinstance(game := table.get("game"), dict):
        game.pop("edition", None)
    return table


def _check_names(settings: Settings) -> None:
    try:
        locales.check(settings.language)
    except Refusal as refusal:
        raise Wrong(("language",), str(refusal)) from None
    for table, choices in (("inputs", INPUTS), ("players", SEATS)):
        for key in (key for key in getattr(settings, table) if key not in choices):
            raise Wrong((table, key), f"[{table}] has no {quoted(key)}. {suggest(key, choices)}")
    for kind in kinds().values():
        kind.setup(settings)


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
