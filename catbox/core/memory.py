"""What the box remembers from one evening to the next, besides its games."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, convert, json
from msgspec.structs import replace

from catbox.core.family import Family, Person
from catbox.core.inputs import person

# These sections go by seat or by name, so half of one table and half of another makes no sense.
_WHOLE = ("players", "handicaps")


def by_key(table: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten a table in the shape of the settings file to values by key, such as "game.format"."""
    keyed: dict[str, Any] = {}
    for section, values in json.decode(json.encode(table)).items():
        if section in _WHOLE or not isinstance(values, dict):
            keyed[section] = values
        else:
            keyed |= {f"{section}.{key}": value for key, value in values.items()}
    return keyed


class Memory(Struct, frozen=True, omit_defaults=True):
    family: Family = Family()
    choices: dict[str, Any] = {}  # settings that were chosen at the table, by key
    seats: dict[str, dict[str, str]] = {}  # by game, each seat's person id
    game: str | None = None  # the key of the game that was open last
    # Checksums of what the settings file said, by which an edit is noticed. They hold no name.
    filed: tuple[int, ...] = ()
    restored: bool = False  # from a backup, so the next settings file may be another one

    def seated(self, game: str) -> dict[str, Person]:
        """Who sits where in a game. A seat whose person has left the family is left out."""
        people = {seat: self.family.by_id(each) for seat, each in self.seats.get(game, {}).items()}
        return {seat: each for seat, each in people.items() if each and each.status == "family"}


def upgraded(old: bytes) -> Memory:
    """The memory of journal format 2, in which a person was a name and could have a head start."""
    fields = json.decode(old)
    people: dict[str, Person] = {}
    for each in fields.get("family", {}).get("people", ()):
        little = bool(each.pop("head_start_ms", 0) or each.get("little"))
        # Two spellings of one name, as with either apostrophe, were two people.
        first = people.setdefault(person(each["name"]), convert(each, Person))
        people[person(first.name)] = replace(first, little=first.little or little)

    def ids(names: Mapping[str, str | None]) -> dict[str, str]:
        seats: dict[str, str] = {}
        for seat, name in names.items():
            if name and (known := people.get(person(name))) and known.id not in seats.values():
                seats[seat] = known.id
        return seats

    choices, seats = fields.get("choices", {}), {}
    if "players" in choices:
        seats["kitty"] = ids(choices["players"] or {})
    if chairs := choices.get("cards.seats"):
        seats["cards"] = ids({colour: chair.get("name") for colour, chair in chairs.items()})
        choices["cards.seats"] = {
            c: {"name": ""} if v.get("name") else v for c, v in chairs.items()
        }
    gone = ("players", "head_starts", "handicaps", "game.edition")
    return Memory(
        Family(tuple(people.values())),
        {key: value for key, value in choices.items() if key not in gone},
        seats,
        fields.get("game"),
        tuple(fields.get("filed", ())),
    )
