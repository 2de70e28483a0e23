"""The commented settings file, and the manual's tables, both written from the structs."""

import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from catbox.core.inputs import INPUTS
from catbox.core.schema import bare
from catbox.devices.pins.settings import DEFAULT_PINS
from catbox.settings.schema import Key, allowed, keys_of, sections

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
            inner = keys_of(kind)
            plain = [each for each in inner if not isinstance(each.type, inspect.DictType)]
            yield Table(name, kind.cls.__doc__ or "", plain, repeats)
            yield from tables([each for each in inner if each not in plain], f"{name}.")


def template() -> str:
    lines = ["# Settings for catbox. None is needed: take the # off a line to change it."]
    language = sections()[0]
    lines += ["", *_comment(language.description), f"#language = {_toml(language.default)}"]
    for table in tables():
        optional = table.repeats or table.name.startswith(
            ("cards.", "handicaps.")
        )  # its mere presence counts
        lines += ["", "", *_comment(table.about), "#" * optional + table.header]
        for key in table.keys:
            choices = isinstance(key.type, inspect.LiteralType)
            about = key.description + (f" It is {allowed(key.type)}." if choices else "")
            value = _EXAMPLES.get(f"{table.name}.{key.name}", key.default)
            lines += ["", *_comment(about), f"#{key.name} = {_toml(value)}"]
        if table.name == "inputs.red":
            lines += ["", "# The other inputs take the same keys."]
            for name in INPUTS[1:]:
                lines += [f"[inputs.{name}]", f"#pin = {DEFAULT_PINS[name]}"]
    return "\n".join(lines) + "\n"


def manual() -> str:
    lines = []
    for table in tables():
        lines += [f"### `{table.header}`", "", table.about, ""]
        for key in table.keys:
            default = "" if key.default is None else f" **{_toml(key.default)}**"
            lines.append(f"- `{key.name}`{default}{_range_of(key.type)}: {key.description}")
        lines.append("")
    return "\n".join(lines)


def _range_of(kind: inspect.Type) -> str:
    """The numbers or words that a key allows. Its default or description tells of other kinds."""
    if isinstance(kind, inspect.LiteralType):
        return f" ({', '.join(map(_toml, kind.values))})"
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        least = "up to " if kind.ge is None else f"{kind.ge:.10g}\N{EN DASH}"
        return f" ({least}{kind.le:.10g})"
    return ""


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 98, initial_indent="# ", subsequent_indent="# ")


def _toml(value: Any) -> str:
    """For text, numbers, switches and lists, JSON is TOML."""
    return msgspec.json.encode(value).decode()
