"""The people whom the box knows, and the changes that a page or the terminal may ask for."""

import re
from collections.abc import Iterable
from random import SystemRandom
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import check_name, person, tidy_name
from catbox.core.language import N_
from catbox.core.saved import Heading

MOST_PEOPLE: Final = 100  # in the family itself
NO_HEAD_STARTS: Final = "Head starts are gone. Mark the child as little instead: {cure}."

Status = Literal["family", "former", "guest"]
Lag = Annotated[float, Meta(ge=0, le=1000, title="The wait for the bell, in ms,")]
Bonus = Annotated[int, Meta(ge=0, le=1000, title="The bonus")]
Outer = Literal["once", "any_time", "face_up"]


def new_id() -> str:
    return SystemRandom().randbytes(8).hex()


class Person(Struct, frozen=True):
    """Someone who plays. Seats, games and recordings refer to the id; the name is only a label."""

    name: str
    id: str = field(default_factory=new_id)
    status: Status = "family"
    say: str = ""  # the name spelt as it sounds, where the voice gets it wrong
    little: bool = False  # goes on "One", while the big players wait for the bell
    learns: bool = True  # the box may change the next two
    lag_ms: Lag = 300  # how long the big players wait for this little one
    bonus: Bonus = 10  # added to a little one's escapes
    games_learnt: int = 0
    outer: Outer = "once"  # this and the rest are the card game's switches
    hints: bool = False
    adds_up: bool = False


class Family(Struct, frozen=True):
    """The family, its former members and its guests, in the order that the box met them."""

    everyone: tuple[Person, ...] = field(default=(), name="people")

    @property
    def people(self) -> tuple[Person, ...]:
        """The present members, of whom no two have the same name."""
        return self.having("family")

    def having(self, status: Status) -> tuple[Person, ...]:
        return tuple(each for each in self.everyone if each.status == status)

    def by_id(self, person_id: str | None) -> Person | None:
        return next((each for each in self.everyone if each.id == person_id), None)

    def get(self, who: str, status: Status = "family") -> Person | None:
        """Someone by id or by name. Of several former members or guests so named, the latest."""
        people, name = self.having(status)[::-1], person(who)
        return next((each for each in people if each.id == who or person(each.name) == name), None)

    def find(self, who: str) -> Person | None:
        """A member, or else a former member, or else a guest."""
        return self.get(who) or self.get(who, "former") or self.get(who, "guest")

    def member(self, who: str) -> Person:
        """Whoever an id or a typed name stands for at a seat. Pass a newcomer to `keeping`."""
        if known := self.get(who):
            return known
        if re.fullmatch("[0-9a-f]{16}", who):  # from a page that has missed a removal
            raise nobody_called(who)
        former = self.get(who, "former")
        return replace(former, name=who, status="family") if former else Person(who)

    def guest(self, who: str) -> Person:
        """As `member`, among the guests. A guest is never taken for a member with that name."""
        return self.get(who, "guest") or Person(who, status="guest")

    def keeping(self, *people: Person) -> "Family":
        """The family with these people added, or in the place of whoever has the same id."""
        everyone = {each.id: each for each in self.everyone}
        for each in people:
            kept = replace(each, name=tidy_name(each.name), say=tidy_name(each.say))
            for text in (kept.name, kept.say or kept.name):
                check_name(text)
            everyone[kept.id] = kept
        family = Family(tuple(everyone.values()))
        names = [person(each.name) for each in family.people]
        for each in people:
            if each.status == "family" and names.count(person(each.name)) > 1:
                taken = N_("Someone is called {name} already. Choose another name.")
                raise Refusal(taken, name=quoted(each.name))
        if len(names) > MOST_PEOPLE:
            full = N_("The family has {most} people, the most. Remove someone first.")
            raise Refusal(full, most=MOST_PEOPLE)
        return family

    def without(self, ids: Iterable[str]) -> "Family":
        gone = set(ids)
        return Family(tuple(each for each in self.everyone if each.id not in gone))

    def labelled(self, heading: Heading) -> Heading:
        """A game's heading with the names as they are now. Someone forgotten has none."""
        names = {
            player: known.name if (known := self.by_id(person_id)) else ""
            for player, person_id in heading.people.items()
        }
        return replace(heading, players=heading.players | names)

    def after(self, change: "FamilyChange") -> "Family":
        """The family after a change. One that comes twice does nothing more the second time."""
        known = self.get(change.name)
        match change:
            case Add():
                return self.keeping(replace(self.member(change.name), **change.given()))
            case Change() if known:
                return self.keeping(replace(known, **change.given()))
            case Rename(to=to) if known:
                same = person(to) == person(known.name)
                return self.keeping(replace(known, name=to, say=known.say if same else ""))
            case Rename(to=to) if self.get(to):
                return self
            case Remove():
                return self.keeping(replace(known, status="former")) if known else self
            case Forget():
                return self.without(change.ids(self))
        raise nobody_called(change.name)


def nobody_called(name: str) -> Refusal:
    return Refusal(
        N_("Nobody in the family is called {name}. Look at the list."), name=quoted(name)
    )


class _Change(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    name: str  # or an id


class _Details(_Change, frozen=True):
    say: str | None = None
    little: bool | None = None
    learns: bool | None = None
    lag_ms: Lag | None = None
    bonus: Bonus | None = None
    outer: Outer | None = None
    hints: bool | None = None
    adds_up: bool | None = None
    head_start_ms: Any = None  # only to be refused with its cure

    def given(self) -> dict[str, Any]:
        if self.head_start_ms:
            raise Refusal(NO_HEAD_STARTS, cure='send "little": true')
        given = {key: value for key, value in asdict(self).items() if value is not None}
        return {key: given[key] for key in given.keys() - {"name", "head_start_ms"}}


class Add(_Details, frozen=True):
    """Adds someone, or brings a former member back. Of a member, only what is given changes."""


class Change(_Details, frozen=True):
    """Changes the details that are given, of someone who is a member."""


class Rename(_Change, frozen=True):
    """Gives the same person a new name, and drops how the old one was said."""

    to: str


class Remove(_Change, frozen=True):
    """Makes someone a former member, whose games and recording keep their name."""


class Forget(_Change, frozen=True):
    """Deletes someone altogether. Their games stay for the others who played, with no name."""

    def ids(self, family: Family) -> list[str]:
        """Whom it means: the member and former members who bear the name, or else such guests."""
        name = person(self.name)
        found = [p for p in family.everyone if p.id == self.name or person(p.name) == name]
        return [each.id for each in [p for p in found if p.status != "guest"] or found]


FamilyChange = Add | Change | Rename | Remove | Forget
