"""A game as it is stored: a heading, then pages that only the game itself understands."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from catbox.core.inputs import person

if TYPE_CHECKING:
    from catbox.core.items import Adopted


class Heading(Struct, frozen=True, omit_defaults=True):
    """Who plays a game, and by what settings. No page may hold a name."""

    id: str
    game: str
    players: dict[str, str]  # player id to name; "" for a player who gave none
    bots: tuple[str, ...]  # player ids
    setup: dict[str, Any]  # the game's own settings, as plain JSON values
    nicknames: dict[str, str] = {}  # player id to what a player with no name was called
    guests: bool = False  # a party's heat, which no record counts
    people: dict[str, str] = {}  # player id to person id, for those who have a name

    @property
    def bots_only(self) -> bool:
        return bool(self.bots) and set(self.players) <= set(self.bots)

    def on_record(self) -> dict[str, str]:
        """Whose record each player adds to: a person's id, or "seat:red" for one who gave no name.

        Bots, guests and people who have been forgotten have none.
        """
        return {
            player: self.people.get(player, f"seat:{player}")
            for player, name in self.players.items()
            if (name or player not in self.people) and not (self.guests or player in self.bots)
        }

    def plain_names(self) -> dict[str, str]:
        """What programs call each player: their name, or else their id if nobody has it."""
        taken = set(map(person, self.players.values()))
        return {
            player: name if self.players[player] or player in taken else player
            for player, name in self.shown_names().items()
        }

    def shown_names(self) -> dict[str, str]:
        """What history calls each player. No two are alike, even if a child is named Cat."""
        shown: dict[str, str] = {}
        for player in sorted(self.players, key=lambda player: not self.players[player]):
            name = self.players[player].strip() or self.nicknames.get(player) or player
            while person(name) in map(person, shown.values()):
                name = f"nameless {player}" if name == player else f"{player} {name}"[:24].strip()
            shown[player] = name
        return {player: shown[player] for player in self.players}


class Outcome(Struct, frozen=True):
    """How the game stands after a page, by player id."""

    scores: dict[str, int]
    winners: tuple[str, ...] = ()
    over: bool = False
    abandoned: bool = False  # given up on purpose: never offered again
    untold: bool = False  # over, but the winner has yet to be announced
    level: int | None = None  # reached in a solo game, which is played against the box


class Saved(Struct, frozen=True):
    """A stored game: its heading, and its pages in order."""

    heading: Heading
    pages: list[bytes]  # each page as JSON
    outcomes: list[Outcome] = []  # after each page, where they are known

    @property
    def cut_off(self) -> bool:
        return any(last.untold or not (last.over or last.abandoned) for last in self.outcomes[-1:])

    def first(self, pages: int) -> "Saved":
        return Saved(self.heading, self.pages[:pages], self.outcomes[:pages])

    def as_far_as(self, is_sound: Callable[["Saved"], bool]) -> "Saved":
        """The whole game if it is sound, or else a beginning that is, which may have no pages."""
        if is_sound(self):
            return self
        lengths = range(1, len(self.pages))
        return self.first(bisect_left(lengths, True, key=lambda n: not is_sound(self.first(n))))


class Measures(Struct, frozen=True):
    """What one player did in one game, for their record."""

    counts: dict[str, int] = {}  # such as how many escapes
    values: dict[str, list[int]] = {}  # such as each escape's time, of which the best is wanted


class Past(Struct, frozen=True):
    """A person's record in one kind of game. `least` and `most` are of `Measures.values`."""

    games: int = 0  # finished
    wins: int = 0
    games_tonight: int = 0
    wins_tonight: int = 0
    least: dict[str, int] = {}
    most: dict[str, int] = {}  # with "score", for any game


class Archive(NamedTuple):
    """How a kind of game reads its own pages. Without one, it still has history and records."""

    measures: Callable[[Saved], Mapping[str, Measures]] = lambda _: {}  # by player id
    details: Callable[[Saved], Mapping[str, Any]] = lambda _: {}  # fields of its JSON export
    adds_up: Callable[[Saved], bool] = lambda _: True  # do the pages come to the stored scores?
    story: Callable[[Saved], Iterable[str]] = lambda _: ()  # lines for `catbox replay`
    trace: Callable[[Saved], str] | None = None
    # Given the data folder and the family, what an older release kept there outside the journal.
    adopt: Callable[[Any, Any], "Adopted | None"] = lambda _folder, _family: None
