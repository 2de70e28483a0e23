"""All that a screen may know: `View` for anyone, and `Mine` for one player alone."""

import logging
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from catbox.core.cues import Name
from catbox.core.family import Person
from catbox.core.game import Context
from catbox.core.lines import Line, seat_name
from catbox.core.saved import Heading
from catbox.core.script import Script, say
from catbox.games.cards.play.hints import Hint
from catbox.games.cards.rules.deck import Card
from catbox.games.cards.rules.events import Public
from catbox.games.cards.rules.match import Match, RoundResult
from catbox.games.cards.rules.moves import Move
from catbox.games.cards.rules.settings import Colour, Seat, TableRules
from catbox.games.cards.rules.spread import Spread

log = logging.getLogger(__name__)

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

# Where each phase may lead. People can leave for the lobby at any time.
TRANSITIONS: dict[Phase, set[Phase]] = {
    "lobby": {"offer", "look", "enter", "count"},  # "count" if the last match is to be mended
    "offer": {"look", "play", "enter", "count", "between"},  # wherever the stored match stands
    "look": {"play", "between"},  # "between" if the round is scrapped
    "play": {"count", "between"},
    "enter": {"count"},
    "count": {"between", "over", "enter"},  # "enter" if the last hand is taken back
    "between": {"look", "enter", "count"},  # a mended hand may end a match to 100
    "over": {"look", "enter", "count", "between"},  # or change the winner, or reopen it
}


class PlayerView(Struct, frozen=True):
    id: Colour
    name: str  # their name, or else their colour in the box's language
    seat: Seat
    named: bool = False
    person: str | None = None  # their id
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
    sheet: tuple[RoundResult, ...] = ()
    mendable: bool = False  # in the lobby: `reopen` brings back the last match of real cards


class Mine(Struct, frozen=True):
    """One player's private view. A card is here only while they are looking at it."""

    lifted: dict[int, Card] = {}  # by slot
    drawn: Card | None = None
    chance: int = 0  # 1 or 2 for that card of a Draw 2
    may_look: bool = False
    looking: bool = False
    moves: tuple[Move, ...] = ()
    hint: Hint | None = None


class ViewState(Struct):
    """What the table has been told so far. Screens are drawn from this, not from the match."""

    context: Context
    names: dict[str, str] = {}
    people: dict[str, str] = {}  # their ids
    prompt: str = ""
    awaited: tuple[Colour, ...] = ()
    round: int = 0
    order: tuple[Colour, ...] = ()  # of those who were dealt cards
    events: list[Public] = []
    sum: Sum | None = None
    totals: dict[Colour, int] = {}
    scores: dict[Colour, int] = {}
    sheet: tuple[RoundResult, ...] = ()
    winners: tuple[Colour, ...] = ()
    started: bool = False  # someone has asked to go on
    answer: int | None = None
    _wording: Callable[[], str] = str  # of the prompt
    phase: Phase = "lobby"  # changed only by `enter`

    def enter(self, phase: Phase) -> None:
        """Change the phase. Entering the same one again starts it afresh."""
        if phase not in {"lobby", self.phase, *TRANSITIONS[self.phase]}:
            log.error("The phase %s is not meant to follow %s.", phase, self.phase)
        self.phase, self.awaited, self.sum, self.started = phase, (), None, False

    def clear(self) -> None:
        self.order, self.events, self.totals, self.winners = (), [], {}, ()

    def show_scores(self, match: Match) -> None:
        self.scores, self.sheet = match.scores, match.sheet

    def name(self, player: Colour) -> Line:
        known = self.context.home.family.by_id(self.people.get(player)) or Person("", id="")
        aloud = Name(self.names.get(player) or None, player, known.say, known.id)
        return Line(self.called(player), (aloud,))

    def show_names(self, heading: Heading) -> None:
        self.names, self.people = heading.players, heading.people

    def called(self, player: Colour) -> str:
        return self.names.get(player) or seat_name(player)

    def show(self, wording: Callable[[], str]) -> None:
        """Set the prompt. It is a function, so that it can be put into another language."""
        self._wording = wording
        self.reword()

    def reword(self) -> None:
        self.prompt = self._wording()

    def say(self, line: Callable[[], Line], *, aside: bool = False) -> Script[None]:
        self.show(lambda: line().text)
        yield from say(self.context, line(), aside=aside)
