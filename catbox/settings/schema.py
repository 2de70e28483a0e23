"""What each setting may be, in words, read from the structs that define them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from catbox.core import schema
from catbox.core.errors import quoted, suggest
from catbox.core.schema import Place, bare
from catbox.settings.model import GAME_SECTIONS, Settings, is_secret


class Key(NamedTuple):
    name: str
    type: inspect.Type
    default: Any  # None where it is unset, or has to be given
    description: str


def keys_of(table: inspect.StructType) -> list[Key]:
    keys = []
    for field in table.fields:
        default = None if field.default is msgspec.NODEFAULT else field.default
        description = schema.note(field.type, "description")
        keys.append(Key(field.name, bare(field.type), default, description))
    return keys


def sections() -> list[Key]:
    whole = inspect.type_info(Settings)
    assert isinstance(whole, inspect.StructType)
    language, *rest = keys_of(whole)
    return [language, *sorted(rest, key=lambda key: key.name not in ("players", *GAME_SECTIONS))]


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
    """A real setting in the wrong section is a likelier slip than a misspelling."""
    if key == "language":
        return "It belongs at the top of the file, above every [section]."
    for section in sections():
        if (
            isinstance(section.type, inspect.StructType)
            and key in section.type.cls.__struct_fields__
        ):
            return f"It belongs under [{section.name}]."
    return None
