"""How the box's memory ranks against the settings file: whichever changed last wins."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import convert, json, to_builtins
from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal
from catbox.core.family import Family, Person
from catbox.core.inputs import SEATS, person
from catbox.core.memory import Memory, by_key
from catbox.settings.model import GAME_SECTIONS, Settings
from catbox.settings.reading import settings_from

CHOOSABLE = ("language", "players", "sound", *GAME_SECTIONS)
_USUAL = asdict(Person(""))
_HEAD_START = "head_start_ms"  # withdrawn: whoever is given one becomes little


def _checksum(*parts: object) -> int:
    return zlib.crc32(json.encode(parts, order="sorted"))


def after_edits(memory: Memory, settings: Settings, table: Mapping[str, Any] | None) -> Memory:
    """Take in what has changed in the file since the box last saw it.

    `table` is just what the file sets, or None if there is no file, which changes nothing.
    """
    if table is None:
        return replace(memory, filed=(), restored=False) if memory.restored else memory
    keys = by_key({section: table[section] for section in CHOOSABLE if section in table})
    keys = {key: value for key, value in keys.items() if value != {}}  # a heading sets nothing
    details = list(_details(settings))
    filed: dict[Any, object] = {**keys}
    filed.update(((person(name), field), value) for name, field, value in details)
    seen = set(memory.filed)

    def edited(key: object) -> bool:
        """Set, changed or taken out. A restore is later than any edit."""
        if memory.restored:
            return False
        return _checksum(key, filed[key]) not in seen if key in filed else _checksum(key) in seen

    family, seats = memory.family, dict(memory.seats)
    chairs = {colour: chair.name for colour, chair in settings.cards.seats.items() if not chair.bot}
    seatings = ("kitty", "players", settings.players), ("cards", "cards.seats", chairs)
    for game, key, names in seatings:
        if edited(key) or (key in keys and game not in seats):
            family = _joined(family, *names.values())
            seats[game] = {s: p.id for s, name in names.items() if name and (p := family.get(name))}
    family = _joined(family, *(name for name, field, _ in details if edited((person(name), field))))
    sums = [each for key, v in filed.items() for each in (_checksum(key), _checksum(key, v))]
    return replace(
        memory,
        family=Family(tuple(_as_filed(each, filed, edited) for each in family.everyone)),
        seats=seats,
        choices={key: value for key, value in memory.choices.items() if not edited(key)},
        filed=tuple(sorted(sums)),
        restored=False,
    )


def _details(settings: Settings) -> Iterator[tuple[str, str, object]]:
    """What the file says of people: a name, a field of `Person`, and its value."""

    def name_of(who: str) -> str:
        """A key is a name, or a seat, which stands for whoever the file puts there if anyone."""
        seat = settings.seat_of(who)
        return settings.players.get(seat, "") if seat else who

    for who, ms in settings.head_starts.items():
        if name := name_of(who):
            yield name, _HEAD_START, ms
    for who, handicap in settings.handicaps.items():
        if name := name_of(who):
            fields = asdict(handicap) | {"little": True, "learns": False}
            yield from ((name, field, value) for field, value in fields.items())
    for name, switches in settings.cards.switches(settings.players).items():
        yield from ((name, field, v) for field, v in switches.items() if v != _USUAL[field])


def _as_filed(each: Person, filed: Mapping[Any, Any], edited: Callable[[object], bool]) -> Person:
    if each.status != "family":
        return each
    name = person(each.name)
    fields = {f: filed.get((name, f), _USUAL[f]) for f in _USUAL if edited((name, f))}
    if filed.get((name, _HEAD_START)) and edited((name, _HEAD_START)):
        fields["little"] = True
    return replace(each, **fields)


def _joined(family: Family, *names: str | None) -> Family:
    for name in filter(None, names):
        with suppress(Refusal):  # a full family must not keep the box from starting
            family = family.keeping(family.member(name))
    return family


def without_people(settings: Settings) -> Settings:
    """The settings less what the family now holds, which follows a person and not a seat."""
    little = {"lag_ms": _USUAL["lag_ms"], "bonus": _USUAL["bonus"]}
    given = {who: little for who, ms in settings.head_starts.items() if ms}
    by_seat = settings.by_seat(given | to_builtins(settings.handicaps))
    nameless = {s: by_seat[s] for s in SEATS if s in by_seat and not settings.players.get(s)}
    changes = {"head_starts": {}, "handicaps": convert(nameless, GAME_SECTIONS["handicaps"])}
    return replace(settings, **changes)


def with_choices(
    settings: Settings, choices: Mapping[str, Any], *, insist: bool = False
) -> Settings:
    """The settings under choices by key, where None is the default. Bad ones are skipped."""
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


def in_force(settings: Settings, memory: Memory) -> Settings:
    """The file's settings under what was chosen at the table, with the seats' present names."""
    chosen = with_choices(without_people(settings), memory.choices)
    players, at_cards = (
        {seat: each.name for seat, each in memory.seated(game).items()}
        for game in ("kitty", "cards")
    )
    chairs = {
        colour: chair if chair.name is None else replace(chair, name=at_cards.get(colour, ""))
        for colour, chair in chosen.cards.seats.items()
    }
    named: dict[str, Any] = {"players": players, "cards": replace(chosen.cards, seats=chairs)}
    return replace(chosen, **named)
