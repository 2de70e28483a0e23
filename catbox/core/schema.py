"""Finds why a value does not fit a struct, so that the mistake can be put in plain words."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import inspect

Place = tuple[str | int, ...]


class Unknown(NamedTuple):
    place: Place  # ends with the key
    known: list[str]


class Missing(NamedTuple):
    place: Place  # ends with the key


class Unfit(NamedTuple):
    place: Place
    value: Any
    kind: inspect.Type
    title: str  # from the nearest `Meta(title=...)`, or ""


class Clash(NamedTuple):
    """Each field is right, but the struct's own check refuses them."""

    place: Place
    cause: str


Mistake = Unknown | Missing | Unfit | Clash


def bare(kind: inspect.Type) -> inspect.Type:
    """A type without its `Meta`, and without None, which only means that it may be left out."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        given = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return bare(given[0]) if len(given) == 1 else inspect.UnionType(tuple(given))
    return kind


def _title(kind: inspect.Type) -> str:
    """What the type's `Meta` calls the value, if anything."""
    if isinstance(kind, inspect.UnionType):
        return next(filter(None, map(_title, kind.types)), "")
    if isinstance(kind, inspect.Metadata):
        return str((kind.extra_json_schema or {}).get("title") or _title(kind.type))
    return ""


def allowed(kind: inspect.Type, table: str = "a table of settings") -> str:
    """What a type allows, in words."""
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
            most = kind.max_length
            return f"text of up to {most} characters" if most else "text in quotes"
        case inspect.CollectionType():
            length = f" of up to {kind.max_length}" if kind.max_length else ""
            return f"a list{length}, each {allowed(bare(kind.item_type), table)}"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}"
        case inspect.UnionType():
            return ", or ".join(dict.fromkeys(allowed(bare(each), table) for each in kind.types))
    return table


def first_mistake(value: Any, shape: Any, *, strict: bool = True) -> Mistake | None:
    """Why a value does not fit. msgspec's own error speaks of Python, and names no dict's key."""
    return next(_mistakes(value, inspect.type_info(shape), (), "", strict), None)


def _mistakes(
    value: Any, noted: inspect.Type, place: Place, title: str, strict: bool
) -> Iterator[Mistake]:
    def within(inner: Any, kind: inspect.Type, key: str | int) -> Iterator[Mistake]:
        return _mistakes(inner, kind, (*place, key), title, strict)

    if value is None and _may_be_none(noted):
        return
    kind, title = bare(noted), _title(noted) or title
    choices = [bare(each) for each in kind.types] if isinstance(kind, inspect.UnionType) else [kind]
    structs = [each for each in choices if isinstance(each, inspect.StructType)]
    is_list = isinstance(value, (list, tuple))
    if structs and isinstance(value, Mapping):
        yield from _in_struct(value, structs, place, strict)
    elif isinstance(kind, inspect.DictType) and isinstance(value, Mapping):
        for key, inner in value.items():
            yield from within(key, kind.key_type, key)
            yield from within(inner, kind.value_type, key)
    elif isinstance(kind, inspect.CollectionType) and is_list and _short_enough(value, kind):
        for index, inner in enumerate(value):
            yield from within(inner, kind.item_type, index)
    elif isinstance(kind, inspect.TupleType) and is_list and len(value) == len(kind.item_types):
        for index, inner in enumerate(value):
            yield from within(inner, kind.item_types[index], index)
    elif not any(fits(value, each, strict) for each in choices):
        yield Unfit(place, value, kind, title)


def _in_struct(
    value: Mapping[str, Any], structs: list[inspect.StructType], place: Place, strict: bool
) -> Iterator[Mistake]:
    struct = structs[0]
    if tag := struct.tag_field:
        tagged = [each for each in structs if each.tag == value.get(tag)]
        if not tagged:
            tags = inspect.LiteralType(tuple(str(each.tag) for each in structs))
            yield (
                Unfit((*place, tag), value[tag], tags, "")
                if tag in value
                else Missing((*place, tag))
            )
            return
        struct = tagged[0]
    fields = {field.encode_name: field for field in struct.fields}
    for key, inner in value.items():
        if key in fields:
            yield from _mistakes(inner, fields[key].type, (*place, key), "", strict)
        elif key != tag and struct.forbid_unknown_fields:
            yield Unknown((*place, key), list(fields))
    for key, field in fields.items():
        if field.required and key not in value:
            yield Missing((*place, key))
    try:
        msgspec.convert(value, struct.cls, strict=strict)
    except msgspec.ValidationError as error:
        yield Clash(place, str(error).rstrip("."))


def fits(value: Any, kind: inspect.Type, strict: bool = True) -> bool:
    """Whether a single value fits a type. Unless `strict`, it may be given as text."""
    match kind:
        case inspect.AnyType() | inspect.RawType():
            return True
        case inspect.LiteralType():
            return any(value == each and type(value) is type(each) for each in kind.values) or (
                not strict and str(value) in map(str, kind.values)
            )
        case inspect.BoolType():
            return _converts(value, bool, strict)
        case inspect.IntType() | inspect.FloatType():
            number = int if isinstance(kind, inspect.IntType) else float
            bounds = {name: getattr(kind, name) for name in ("gt", "ge", "le", "lt")}
            return _converts(value, Annotated[number, msgspec.Meta(**bounds)], strict)
        case inspect.StrType() if isinstance(value, str):
            return _short_enough(value, kind) and bool(re.search(kind.pattern or "", value))
    return False


def _may_be_none(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _may_be_none(kind.type)
    return isinstance(kind, inspect.UnionType) and kind.includes_none


def _short_enough(value: Any, kind: inspect.StrType | inspect.CollectionType) -> bool:
    return kind.max_length is None or len(value) <= kind.max_length


def _converts(value: Any, to: Any, strict: bool) -> bool:
    try:
        msgspec.convert(value, to, strict=strict)
    except msgspec.ValidationError:
        return False
    return True
