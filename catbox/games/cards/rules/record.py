"""How a match is stored: one page for each thing that was done. The seed deals it all again."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from catbox.core.family import Person
from catbox.core.saved import Heading, Saved
from catbox.games.cards.rules.moves import Move
from catbox.games.cards.rules.settings import CardRules, Colour

KEY = "cards"

Number = Annotated[int, Meta(ge=0, le=9)]
Numbers = tuple[Number, Number, Number, Number]


class _Entry(Struct, frozen=True, tag_field="entry"):
    pass


class Seeded(_Entry, frozen=True, tag="seeded"):
    seed: str


class Opened(_Entry, frozen=True, tag="opened"):
    """A round is dealt."""


class Looked(_Entry, frozen=True, tag="looked"):
    """A player has had their look at the outer cards: the first, or a beginner's next."""

    player: Colour


class Moved(_Entry, frozen=True, tag="moved"):
    player: Colour
    move: Move


class Entered(_Entry, frozen=True, tag="entered"):
    """A hand of real cards."""

    player: Colour
    cards: Numbers


class Struck(_Entry, frozen=True, tag="struck"):
    """The last hand of real cards is taken back, with its round's result."""


class Mended(_Entry, frozen=True, tag="mended"):
    """A hand of real cards is put right, in any round. The rest stand."""

    round: int
    player: Colour
    cards: Numbers


class Scored(_Entry, frozen=True, tag="scored"):
    hands: dict[Colour, tuple[int, ...]]


class Scrapped(_Entry, frozen=True, tag="scrapped"):
    """The round is thrown in, and nobody's cards are shown."""


Entry = Seeded | Opened | Looked | Moved | Entered | Struck | Mended | Scored | Scrapped


class Page(Struct, frozen=True):
    played_ms: int
    entry: Entry


def heading_for(game_id: str, rules: CardRules, people: Mapping[Colour, Person]) -> Heading:
    players = {str(c): people[c].name if c in people else "" for c in rules.seats}
    bots = tuple(colour for colour, seat in rules.seats.items() if seat.bot)
    ids = {str(colour): each.id for colour, each in people.items()}
    return Heading(game_id, KEY, players, bots, msgspec.to_builtins(rules), people=ids)


def rules_of(heading: Heading) -> CardRules:
    return msgspec.convert(heading.setup, CardRules)


def pages_of(saved: Saved) -> list[Page]:
    return [msgspec.json.decode(page, type=Page) for page in saved.pages]
