"""The commented settings file that `catbox init` writes, made from the settings' structs."""

import ast
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from inspect import getsource
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from catbox.core.inputs import INPUTS
from catbox.core.schema import bare
from catbox.devices.pins.settings import DEFAULT_PINS
from catbox.settings.mistakes import allowed
from catbox.settings.model import GAME_SECTIONS, Settings


class Key(NamedTuple):
    name: str
    type: inspect.Type
    default: Any  # None where it is unset, or has to be given
    description: str


_PLAYERS_ABOUT = "Names, by the seat that each player starts in: cat, or a colour."
_PLAYER = Key("cat", inspect.StrType(), None, "A name of up to 24 letters; likewise each colour.")
# What to show for a key that has no default.
_EXAMPLES: dict[str, Any] = {
    "game.format": "match",
    "players.cat": "Mum",
    "game.wobble_ms": 150,
    "game.look_ms": 250,
    "game.to_beat": 5,
    "game.one_penalty": True,
    "game.retire": False,
    "game.nicknames": True,
    "pace.tumble_ms": 600,
    "pace.pause_ms": 350,
    "pace.gap_ms": 850,
    "pins.chip": "pinctrl-rp1",
    "inputs.red.pin": DEFAULT_PINS["red"],
    "inputs.red.pull": "up",
    "inputs.red.lag_ms": 0,
    "inputs.red.lets_go_mm": 10,
    "inputs.red.settle_ms": 30,
    "inputs.red.shadow": False,
    "sound.device": "plughw:CARD=Headphones",
    "sound.latency_device": "plughw:CARD=Headphones",
    "sound.recordings": "/var/lib/catbox/recordings",
    "displays.kind": "serlcd",
    "displays.port": "/dev/serial/by-id/usb-1a86_USB_Serial-if00-port0",
    "displays.columns": 20,
    "displays.rows": 4,
    "displays.baud": 9600,
    "cards.seats.red.bot": "sound",
    "cards.seats.red.name": "Tom",
    "microphone.device": "plughw:CARD=Device",
    "microphone.model": "/var/lib/catbox/model",
    "mqtt.broker": "homeassistant.local",
    "mqtt.port": 1883,
    "mqtt.user": "catbox",
    "mqtt.password": "secret",
    "mqtt.tls": True,
    "mqtt.ca_file": "/etc/catbox/broker.crt",
    "mqtt.name": "playroom",
    "mqtt.names": True,
    "mqtt.party_secret": "abcd efgh jkmn pqrs",
}


class Table(NamedTuple):
    name: str
    about: str
    keys: list[Key]
    repeats: bool = False  # written in double brackets, and only to add one

    @property
    def header(self) -> str:
        return f"[[{self.name}]]" if self.repeats else f"[{self.name}]"


def _docstrings(struct: type) -> Iterator[tuple[str, str]]:
    """Each field of a class, and the docstring under it, which Python itself does not keep."""
    for each in reversed(struct.__mro__):
        with suppress(OSError, TypeError):  # it has no source
            for pair in pairwise(ast.iter_child_nodes(ast.parse(getsource(each)).body[0])):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        yield name, text


def keys_of(table: inspect.StructType) -> Iterator[Key]:
    about = dict(_docstrings(table.cls))
    for field in table.fields:
        default = None if field.default is msgspec.NODEFAULT else field.default
        yield Key(field.name, bare(field.type), default, about.get(field.name, ""))


def sections() -> list[Key]:
    whole = inspect.type_info(Settings)
    assert isinstance(whole, inspect.StructType)
    language, *rest = keys_of(whole)
    return [language, *sorted(rest, key=lambda key: key.name not in ("players", *GAME_SECTIONS))]


def tables(keys: list[Key] | None = None, prefix: str = "") -> Iterator[Table]:
    for key in sections() if keys is None else keys:
        name, kind = prefix + key.name, key.type
        repeats = isinstance(kind, inspect.CollectionType)
        if name == "players":
            yield Table(name, _PLAYERS_ABOUT, [_PLAYER])
        elif isinstance(kind, inspect.DictType):
            name, kind = f"{name}.red", bare(kind.value_type)
        elif isinstance(kind, inspect.CollectionType):
            kind = bare(kind.item_type)
        if isinstance(kind, inspect.StructType):
            inner = list(keys_of(kind))
            plain = [each for each in inner if not isinstance(each.type, inspect.DictType)]
            yield Table(name, kind.cls.__doc__ or "", plain, repeats)
            yield from tables([each for each in inner if each not in plain], f"{name}.")


def template() -> str:
    lines = ["# Settings for catbox. None is needed: take the # off a line to change it."]
    language = sections()[0]
    lines += ["", *_comment(language.description), f"#language = {as_toml(language.default)}"]
    for table in tables():
        # These mean something by being there at all, so their headings are commented out too.
        optional = table.repeats or table.name.startswith(("cards.", "handicaps."))
        lines += ["", "", *_comment(table.about), "#" * optional + table.header]
        for key in table.keys:
            choices = isinstance(key.type, inspect.LiteralType)
            about = key.description + (f" It is {allowed(key.type)}." if choices else "")
            value = _EXAMPLES.get(f"{table.name}.{key.name}", key.default)
            lines += ["", *_comment(about), f"#{key.name} = {as_toml(value)}"]
        if table.name == "inputs.red":
            lines += ["", "# The other inputs take the same keys."]
            for name in INPUTS[1:]:
                lines += [f"[inputs.{name}]", f"#pin = {DEFAULT_PINS[name]}"]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 98, initial_indent="# ", subsequent_indent="# ")


def as_toml(value: Any) -> str:
    """For text, numbers, switches and lists, JSON is TOML."""
    return msgspec.json.encode(value).decode()
