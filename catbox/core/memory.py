"""What the box remembers from one evening to the next, besides its games."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from catbox.core.family import Family, FamilyChange, Remove, Rename
from catbox.core.inputs import person, tidy_name

# These sections go by seat or by name, so half of one table and half of another makes no sense.
_WHOLE = ("players", "head_starts", "handicaps")


def by_key(table: Mapping[str, Any]) -> dict[str, Any]:
    """From the shape of the settings file to plain values by key, such as "game.format"."""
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
    game: str | None = None  # the key of the game that was open last
    # Checksums of what the settings file said, by which an edit is noticed. They hold no name.
    filed: tuple[int, ...] = ()

    def after(self, change: FamilyChange) -> "Memory":
        """A seat follows a rename, and is left nameless by a removal."""
        family, renamed = self.family.after(change), self.renamed_by(change)
        choices = with_name_changed(self.choices, *renamed) if renamed else self.choices
        return replace(self, family=family, choices=choices)

    def renamed_by(self, change: FamilyChange) -> tuple[str, str] | None:
        """The old name and the new, which is "" for a removal. None if no name changes."""
        if isinstance(change, Remove):
            return change.name, ""
        if isinstance(change, Rename) and (known := self.family.get(change.name)):
            return known.name, tidy_name(change.to)
        return None


def with_name_changed(choices: Mapping[str, Any], old: str, new: str) -> dict[str, Any]:
    return {key: _renamed(key, value, old, new) for key, value in choices.items()}


def _renamed(key: str, value: Any, old: str, new: str) -> Any:
    """Names stand as the values of [players], the keys of its like, and under `name`."""
    if not isinstance(value, dict):
        return value
    table = {}
    for inner, each in value.items():
        if key in ("head_starts", "handicaps") and person(inner) == person(old):
            continue  # it is the person's own by now
        is_name = isinstance(each, str) and (key == "players" or inner == "name")
        if not (is_name and person(each) == person(old)):
            table[inner] = _renamed("", each, old, new)
        elif new:
            table[inner] = new
    return table
