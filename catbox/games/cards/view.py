"""All that a screen may know: `View` for anyone, and `Mine` for one player alone."""

from typing import Literal

from msgspec import Struct

from catbox.games.cards.deck import Card
from catbox.games.cards.events import Public
from catbox.games.cards.hints import Hint
from catbox.games.cards.moves import Move
from catbox.games.cards.rules import Colour, Seat, TableRules
from catbox.games.cards.spread import Spread

Phase = Literal[
    "lobby",
    "offer",  # an unfinished match waits to be carried on
    "look",  # at the outer cards
    "play",
    "enter",  # the hands of a round of real cards
    "count",
    "between",  # rounds
    "over",
]


class PlayerView(Struct, frozen=True):
    id: Colour
    name: str  # their name, or else their colour
    seat: Seat
    score: int = 0
    total: int | None = None  # of this round's hand, once it has been told
    out: bool = False
    winner: bool = False  # of the round, or of the match when it is over


class Sum(Struct, frozen=True):
    """A hand for a child to add up."""

    child: Colour
    owner: Colour
    steps: tuple[int, ...] = ()  # help: the running totals so far, from the first card


class View(Struct, frozen=True):
    phase: Phase
    prompt: str
    rules: TableRules
    players: tuple[PlayerView, ...]
    game_id: str | None = None
    round: int = 0
    deal: int = 0  # counts scrapped rounds too
    awaited: tuple[Colour, ...] = ()  # the people that the game is waiting for
    spread: Spread | None = None
    told: int = 0  # how many events this deal has had
    news: tuple[Public, ...] = ()  # the last few of them
    sum: Sum | None = None
    seconds_left: float | None = None  # of a timed match, when this view was made


class Mine(Struct, frozen=True):
    """It is a memory game: a card is here only for as long as the player is looking at it."""

    lifted: dict[int, Card] = {}  # by slot
    drawn: Card | None = None
    chance: int = 0  # 1 or 2 for that card of a Draw 2
    may_look: bool = False
    looking: bool = False
    moves: tuple[Move, ...] = ()
    hint: Hint | None = None
