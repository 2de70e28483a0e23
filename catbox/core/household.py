"""The family and what it has chosen: who sits where, the rules, the volume and the language."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from catbox.core.cues import Cue, Forgotten, Language, People, Remember, Volume
from catbox.core.family import Family, FamilyChange, Forget, Person
from catbox.core.memory import Memory, by_key
from catbox.core.receipt import Receipt


class Household:
    """Owns the box's memory, and cues each change to the journal and the screens.

    Any thread may read it. Only the judging thread may change it.
    """

    def __init__(
        self,
        cue: Callable[[Cue], None],
        receipt: Callable[[], Receipt],
        speak: Callable[[str], None],
    ) -> None:
        """`speak` puts the process into a language."""
        self.memory = Memory()  # as the journal has it
        self.remembers = True  # otherwise what is chosen lasts only until the box stops
        self.volume = 80  # in percent
        self._given = Memory()  # choices and seats for this run alone, which outrank the rest
        self._cue, self._receipt, self._speak = cue, receipt, speak

    @property
    def family(self) -> Family:
        """A page may change it at any time, so keep ids and not people."""
        return self.memory.family

    @property
    def in_force(self) -> Memory:
        """The memory, with what was given for this run alone on top."""
        memory, given = self.memory, self._given
        return replace(
            memory, choices=memory.choices | given.choices, seats=memory.seats | given.seats
        )

    @property
    def given(self) -> dict[str, Any]:
        """The settings for this run alone, by key."""
        return self._given.choices

    def seats(self, game: str) -> dict[str, Person]:
        return self.in_force.seated(game)

    def keep(self, *people: Person) -> None:
        """Add these people, or replace whoever has the same id."""
        self.update(family=self.family.keeping(*people))

    def change(self, change: FamilyChange) -> None:
        if isinstance(change, Forget):
            self.forget(change.ids(self.family))
        else:
            self.update(family=self.family.after(change))

    def forget(self, ids: Iterable[str]) -> None:
        """Drop these people, and have the box and every output drop them too."""
        ids = set(ids)
        # The journal may know someone that this run does not.
        if people := tuple(self.family.by_id(each) or Person("", each) for each in ids):
            self.update(family=self.family.without(ids))
            self._cue(Forgotten(people, self._receipt()))

    def choose(
        self, settings: Mapping[str, Any], seats: Mapping[str, Mapping[str, Person]] = {}
    ) -> None:
        """Remember settings, in the shape of the file, and each game's seats, in one write.

        Someone new at a seat joins the family. If they cannot, nothing is changed.
        """
        family = self.family.keeping(*(each for table in seats.values() for each in table.values()))
        given, ids = self._given, _ids(seats)
        # What the command line gave is remembered only once the table has changed it.
        choices, ids = _differing(by_key(settings), given.choices), _differing(ids, given.seats)
        self._given = Memory(choices=_less(given.choices, choices), seats=_less(given.seats, ids))
        memory = self.memory
        self.update(family=family, choices=memory.choices | choices, seats=memory.seats | ids)

    def give(
        self, settings: Mapping[str, Any], seats: Mapping[str, Mapping[str, Person]] = {}
    ) -> None:
        """As `choose`, but for this run alone. Someone new still joins the family for good."""
        self.keep(*(each for table in seats.values() for each in table.values()))
        given = self._given
        self._given = Memory(
            choices=given.choices | by_key(settings), seats=given.seats | _ids(seats)
        )

    def set_volume(self, percent: int) -> None:
        if percent != self.volume:
            self.volume = percent
            self.choose({"sound": {"volume": percent}})
        self._cue(Volume(percent))

    def set_language(self, code: str) -> None:
        self._speak(code)
        self.choose({"language": code})
        self._cue(Language(code))

    def update(self, **fields: Any) -> None:
        self.store(replace(self.memory, **fields))

    def store(self, memory: Memory) -> None:
        before, self.memory = self.memory, memory
        if memory != before and self.remembers:
            self._cue(Remember(memory, self._receipt()))
        if memory.family != before.family:
            self._cue(People(memory.family))


def changes(was: Struct, now: Struct) -> dict[str, Any]:
    """The keys of a section of the settings that have changed, for `Household.choose`."""
    return _differing(asdict(now), asdict(was))


def _ids(seats: Mapping[str, Mapping[str, Person]]) -> dict[str, dict[str, str]]:
    return {game: {seat: each.id for seat, each in table.items()} for game, table in seats.items()}


def _differing(these: dict[str, Any], those: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in these.items() if key not in those or those[key] != value}


def _less(these: dict[str, Any], those: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in these.items() if key not in those}
