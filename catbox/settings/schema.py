"""What each setting may be, in words, read from the structs that define them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import inspect

from catbox.core.errors import quoted, suggest
from catbox.settings.model import Settings

Place = tuple[str | int, ...]


class Key(NamedTuple):
    name: str
    type: inspect.Type
    default: Any  # None where it is unset, or has to be given
    description: str


def keys_of(table: inspect.StructType) -> list[Key]:
    keys = []
    for field in table.fields:
        notes = getattr(field.type, "extra_json_schema", None) or {}
        default = None if field.default is msgspec.NODEFAULT else field.default
        keys.append(Key(field.name, bare(field.type), default, notes.get("description", "")))
    return keys


def sections() -> list[Key]:
    whole = inspect.type_info(Settings)
    assert isinstance(whole, inspect.StructType)
    return keys_of(whole)


def bare(kind: inspect.Type) -> inspect.Type:
    """Without its notes, and without None, which TOML cannot write."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        given = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return bare(given[0]) if len(given) == 1 else kind
    return kind


def allowed(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType():
            return "one of " + ", ".join(msgspec.json.encode(v).decode() for v in kind.values)
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            bounds = {"over": kind.gt, "from": kind.ge, "up to": kind.le, "under": kind.lt}
            words = [f"{word} {bound:.10g}" for word, bound in bounds.items() if bound is not None]
            whole = isinstance(kind, inspect.IntType)
            return " ".join(["a whole number" if whole else "a number", *words])
        case inspect.StrType():
            return "text in quotes"
        case inspect.CollectionType():
            item = bare(kind.item_type)
            tables = isinstance(item, inspect.StructType)
            return "tables in [[double brackets]]" if tables else f"a list, each {allowed(item)}"
        case inspect.UnionType():
            return ", or ".join(allowed(bare(each)) for each in kind.types)
    return "a table of settings"


def find_mistake(table: Mapping[str, Any], strict: bool, otherwise: str) -> tuple[Place, str]:
    """The first thing that is wrong, and its cure. msgspec itself names no key of a dict."""
    mistakes = _mistakes(table, bare(inspect.type_info(Settings)), (), strict)
    return next(mistakes, ((), otherwise))


def _mistakes(
    value: Any, kind: inspect.Type, place: Place, strict: bool
) -> Iterator[tuple[Place, str]]:
    name = ".".join(map(str, place))[:80].encode("unicode_escape").decode()
    if isinstance(kind, inspect.StructType) and isinstance(value, Mapping):
        keys = {key.name: key.type for key in keys_of(kind)}
        for key, inner in value.items():
            if key not in keys:
                where = f"[{name}] has no setting" if place else "There is no section"
                yield (*place, key), f"{where} {quoted(key)}. {_home_of(key) or suggest(key, keys)}"
            else:
                yield from _mistakes(inner, keys[key], (*place, key), strict)
        try:
            msgspec.convert(value, kind.cls, strict=strict)
        except msgspec.ValidationError as error:
            cause = str(error).replace("Object missing required field", "it needs").rstrip(".")
            yield place, f"In [{name}], {cause}."
    elif isinstance(kind, inspect.DictType) and isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _mistakes(key, bare(kind.key_type), (*place, key), strict)
            yield from _mistakes(inner, bare(kind.value_type), (*place, key), strict)
    elif isinstance(kind, inspect.CollectionType) and isinstance(value, (list, tuple)):
        for index, inner in enumerate(value):
            yield from _mistakes(inner, bare(kind.item_type), (*place, index), strict)
    elif not _fits(value, kind, strict):
        yield place, f"{name} cannot be {quoted(value)}. It must be {allowed(kind)}."


def _fits(value: Any, kind: inspect.Type, strict: bool) -> bool:
    match kind:
        case inspect.LiteralType():
            return value in kind.values
        case inspect.BoolType():
            return _converts(value, bool, strict)
        case inspect.IntType() | inspect.FloatType():
            number = int if isinstance(kind, inspect.IntType) else float
            bounds = {name: getattr(kind, name) for name in ("gt", "ge", "le", "lt")}
            return _converts(value, Annotated[number, msgspec.Meta(**bounds)], strict)
        case inspect.StrType():
            return isinstance(value, str)
        case inspect.UnionType():
            return any(_fits(value, bare(each), strict) for each in kind.types)
    return False


def _converts(value: Any, to: Any, strict: bool) -> bool:
    try:
        msgspec.convert(value, to, strict=strict)
    except msgspec.ValidationError:
        return False
    return True


def _home_of(key: str) -> str | None:
    """A real setting in the wrong section is a likelier slip than a misspelling."""
    for section in sections():
        if (
            isinstance(section.type, inspect.StructType)
            and key in section.type.cls.__struct_fields__
        ):
            return f"It belongs under [{section.name}]."
    return None
