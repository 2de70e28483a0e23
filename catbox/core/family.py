"""The people whom the box knows, and the changes that a page or the terminal may ask for."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import SEATS, check_name, person, tidy_name
from catbox.core.language import _

MOST_PEOPLE: Final = 100

Lag = Annotated[float, Meta(ge=0, le=1000, title="The wait for the bell, in ms,")]
Bonus = Annotated[int, Meta(ge=0, le=1000, title="The bonus")]
HeadStart = Annotated[float, Meta(ge=0, le=2000, title="The head start, in ms,")]
Outer = Literal["once", "any_time", "face_up"]


class Person(Struct, frozen=True):
    """What goes with someone to any seat of either game."""

    name: str
    say: str = ""  # the name spelt as it sounds, where the voice gets it wrong
    little: bool = False  # goes on "One", while the big players wait for the bell
    learns: bool = True  # the box may change the next two
    lag_ms: Lag = 300  # how long the big players wait for this little one
    bonus: Bonus = 10  # added to a little one's escapes
    games_learnt: int = 0
    head_start_ms: HeadStart = 0
    outer: Outer = "once"  # this and the rest are the card game's switches
    hints: bool = False
    adds_up: bool = False


class Family(Struct, frozen=True):
    """In the order they joined. A name matches as `inputs.person` has it."""

    people: tuple[Person, ...] = ()

    def get(self, name: str) -> Person | None:
        wanted = person(name)
        return next((each for each in self.people if person(each.name) == wanted), None)

    def has_room_for(self, name: str) -> bool:
        return len(self.people) < MOST_PEOPLE or self.get(name) is not None

    def keeping(self, kept: Person, instead_of: str | None = None) -> "Family":
        """With this person added, or in the place of whoever has that name."""
        kept = replace(kept, name=tidy_name(kept.name), say=tidy_name(kept.say))
        check_name(kept.name)
        if kept.say:
            check_name(kept.say)
        if old := self.get(instead_of or kept.name):
            return Family(tuple(kept if each is old else each for each in self.people))
        if not self.has_room_for(kept.name):
            raise Refusal(
                _("The family has {most} people, the most. Remove someone first.", most=MOST_PEOPLE)
            )
        return Family((*self.people, kept))

    def without(self, name: str) -> "Family":
        gone = self.get(name)
        return Family(tuple(each for each in self.people if each is not gone))

    def after(self, change: "FamilyChange") -> "Family":
        """A change that comes twice does nothing more, and one about someone gone is refused."""
        known = self.get(change.name)
        match change:
            case Add():
                return self.keeping(replace(known or Person(change.name), **change.given()))
            case Remove():
                return self.without(change.name)
            case Change() if known:
                return self.keeping(replace(known, **change.given()))
            case Rename(to=to) if known:
                if self.get(to) not in (None, known):
                    raise Refusal(
                        _("Someone is called {name} already. Choose another name.", name=quoted(to))
                    )
                same = person(to) == person(known.name)
                if person(to) in SEATS and not same:  # nameless players in their games go by it
                    raise Refusal(
                        _("{name} is the name of a seat. Add a letter or a word.", name=quoted(to))
                    )
                return self.keeping(
                    replace(known, name=to, say=known.say if same else ""), known.name
                )
            case Rename(to=to) if self.get(to):
                return self
        raise nobody_called(change.name)


def nobody_called(name: str) -> Refusal:
    return Refusal(_("Nobody in the family is called {name}. Look at the list.", name=quoted(name)))


class _Change(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    name: str


class _Details(_Change, frozen=True):
    say: str | None = None
    little: bool | None = None
    learns: bool | None = None
    lag_ms: Lag | None = None
    bonus: Bonus | None = None
    head_start_ms: HeadStart | None = None
    outer: Outer | None = None
    hints: bool | None = None
    adds_up: bool | None = None

    def given(self) -> dict[str, Any]:
        return {key: v for key, v in asdict(self).items() if v is not None and key != "name"}


class Add(_Details, frozen=True):
    """Someone joins. If they are there already, only what is given changes."""


class Change(_Details, frozen=True):
    """Only what is given changes."""


class Rename(_Change, frozen=True):
    """Their seat and their records follow. How to say the old name does not."""

    to: str


class Remove(_Change, frozen=True):
    """Their stored games stay."""


FamilyChange = Add | Change | Rename | Remove
