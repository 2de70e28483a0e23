"""How the box's memory ranks against the settings file: whichever changed last wins."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal
from catbox.core.family import Add, Family, Person
from catbox.core.inputs import SEATS, person, tidy_name
from catbox.core.memory import Memory, by_key
from catbox.settings.model import Settings
from catbox.settings.reading import settings_from

CHOOSABLE = ("language", "game", "players", "handicaps", "pace", "sound", "cards")
# The memory takes its own copy of these, so that a seat follows a rename.
_SEATING = ("players", "cards.seats")


def _checksum(*parts: object) -> int:
    return zlib.crc32(json.encode(parts, order="sorted"))


def after_edits(memory: Memory, settings: Settings, table: Mapping[str, Any]) -> Memory:
    """Take in what has changed in the file since the box last saw it. `table` is what it sets."""
    keys = by_key({section: table[section] for section in CHOOSABLE if section in table})
    keys = {key: value for key, value in keys.items() if value != {}}  # a heading sets nothing
    details = dict(_details(settings))
    seen = set(memory.filed)
    filed: dict[object, object] = dict([*keys.items(), *details.items()])

    def edited(key: object) -> bool:
        """Set, changed or taken out."""
        return _checksum(key, filed[key]) not in seen if key in filed else _checksum(key) in seen

    choices = {key: value for key, value in memory.choices.items() if not edited(key)}
    choices |= {key: keys[key] for key in _SEATING if key in keys and edited(key)}
    seated = with_choices(settings, choices)
    named = [tidy_name(name) for name in (*settings.head_starts, *settings.handicaps)]
    fresh = {name for name, _ in filter(edited, details)}
    family = _joined(
        memory.family,
        *seated.players.values(),
        *seated.cards.names(seated.players).values(),
        *(name for name in named if person(name) in fresh),
    )
    for each in family.people:
        usual = asdict(Person(each.name))
        changed = [(person(each.name), field) for field in usual]
        fields = {key[1]: details.get(key, usual[key[1]]) for key in filter(edited, changed)}
        if fields:
            family = family.keeping(replace(each, **fields))
    sums = [each for key, v in filed.items() for each in (_checksum(key), _checksum(key, v))]
    return replace(memory, family=family, choices=choices, filed=tuple(sorted(sums)))


def _details(settings: Settings) -> Iterator[tuple[tuple[str, str], object]]:
    """What the file says of people, by who it is and the field of `Person`."""
    usual = asdict(Person(""))
    for who, ms in settings.head_starts.items():
        if name := _name_of(who, settings):
            yield (name, "head_start_ms"), ms
    for who, handicap in settings.handicaps.items():
        if name := _name_of(who, settings):
            fields = asdict(handicap) | {"little": True, "learns": False}
            yield from (((name, field), value) for field, value in fields.items())
    for name, switches in settings.cards.switches(settings.players).items():
        yield from (((person(name), key), v) for key, v in switches.items() if v != usual[key])


def _name_of(who: str, settings: Settings) -> str:
    """A key is a name, or a seat, which stands for whoever the file puts there if anyone."""
    seat = settings.seat_of(who)
    return person(settings.players.get(seat, "") if seat else who)


def _joined(family: Family, *names: str) -> Family:
    for name in names:
        if name and len(family.people) < 100:
            family = family.after(Add(name))
    return family


def without_people(settings: Settings) -> Settings:
    """Less what the family now holds, which goes with a person and does not stay in a seat."""

    def of_seats(table: Mapping[str, Any]) -> dict[str, Any]:
        seats = settings.by_seat(table)
        return {seat: seats[seat] for seat in SEATS if seat in seats and not names.get(seat)}

    names = settings.players
    return replace(
        settings, head_starts=of_seats(settings.head_starts), handicaps=of_seats(settings.handicaps)
    )


def with_choices(
    settings: Settings, choices: Mapping[str, Any], *, insist: bool = False
) -> Settings:
    """`choices` go by key, and None is the default. A section that they would spoil is left be."""
    for section in CHOOSABLE:
        prefix = f"{section}."
        chosen = {k.removeprefix(prefix): v for k, v in choices.items() if k.startswith(prefix)}
        if section in choices:
            chosen = choices[section] or {}
        elif chosen:
            chosen = to_builtins(getattr(settings, section)) | chosen
        else:
            continue
        if isinstance(chosen, dict):
            chosen = {key: value for key, value in chosen.items() if value is not None}
        try:
            alone = settings_from({section: chosen})
        except Refusal:
            if insist:
                raise
        else:
            settings = replace(settings, **{section: getattr(alone, section)})
    return settings
