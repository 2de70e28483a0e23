"""Says what is wrong with a settings file that is good TOML, where, and what would mend it."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from catbox.core import schema
from catbox.core.errors import quoted, suggest
from catbox.core.schema import Place, bare
from catbox.settings.model import Settings, is_secret


def allowed(kind: inspect.Type) -> str:
    item = bare(kind.item_type) if isinstance(kind, inspect.CollectionType) else None
    repeats = isinstance(item, inspect.StructType)
    return "tables in [[double brackets]]" if repeats else schema.allowed(kind)


def find_mistake(table: Mapping[str, Any], strict: bool, otherwise: str) -> tuple[Place, str]:
    """The first thing that is wrong, and its cure."""
    match schema.first_mistake(table, Settings, strict=strict):
        case schema.Unknown(place, known):
            key = str(place[-1])
            where = (
                f"[{_dotted(place[:-1])}] has no setting" if place[1:] else "There is no section"
            )
            return place, f"{where} {quoted(key)}. {_home_of(key) or suggest(key, known)}"
        case schema.Missing(place):
            return place, f"[{_dotted(place[:-1])}] needs `{place[-1]}`. Add it."
        case schema.Unfit(place, value, kind):
            shown = "that" if is_secret(_dotted(place)) else _as_written(value)
            return place, f"{_dotted(place)} cannot be {shown}. {_cure(value, kind)}"
        case schema.Clash(place, cause):
            return place, f"In [{_dotted(place)}], {cause}."
    return (), otherwise


def _dotted(place: Place) -> str:
    return repr(".".join(map(str, place))[:80])[1:-1]


def _as_written(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else quoted(value)


def _cure(value: Any, kind: inspect.Type) -> str:
    if isinstance(value, str):
        if isinstance(kind, inspect.StrType) and kind.pattern:
            return "Give the name alone, in plain letters, digits and punctuation."
        if schema.fits(value, kind, strict=False):
            return "Leave out the quotes."
        if isinstance(kind, inspect.CollectionType) and schema.fits(value, bare(kind.item_type)):
            return "It is a list: put [square brackets] round it."
    return f"It must be {allowed(kind)}."


def _home_of(key: str) -> str | None:
    """Where a key belongs, if it is a real setting in the wrong section."""
    if key == "language":
        return "It belongs at the top of the file, above every [section]."
    for section in msgspec.structs.fields(Settings):
        if key in getattr(section.type, "__struct_fields__", ()):
            return f"It belongs under [{section.name}]."
    return None


def line_of(place: Place, text: str) -> int | None:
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
