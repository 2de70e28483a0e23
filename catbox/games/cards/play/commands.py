"""What people can ask of the game, besides the moves."""

from typing import Annotated

from msgspec import Meta

from catbox.games.cards.play.view import Phase
from catbox.games.cards.rules.moves import BaseCommand, Move
from catbox.games.cards.rules.record import Numbers
from catbox.games.cards.rules.settings import Colour, Seat, TableRules


class SetRules(BaseCommand, frozen=True, tag="setup"):
    """Between matches: the rules of the next."""

    rules: TableRules


class Sit(BaseCommand, frozen=True, tag="sit"):
    """Between matches: fill a seat, or change it. What is not given stays as it was.

    A name leaves any other seat, and brings its switches. With no colour, it takes a spare one.
    """

    colour: Colour | None = None
    name: str | None = None
    seat: Seat | None = None


class Rise(BaseCommand, frozen=True, tag="rise"):
    """Between matches: empty a seat."""

    colour: Colour


class Start(BaseCommand, frozen=True, tag="start"):
    """Begin a match, carry on with one, deal the next round, or let the box do the adding."""

    phase: Phase | None = None  # as the sender saw it, so that a late tap means nothing else


class Leave(BaseCommand, frozen=True, tag="leave"):
    """Give up the match, or turn down an unfinished one, and go to the lobby."""

    phase: Phase | None = None


class Scrap(BaseCommand, frozen=True, tag="scrap"):
    """Throw the round in unseen, as when a phone is lost with its hand."""


class Look(BaseCommand, frozen=True, tag="look"):
    """Lift your two outer cards."""


class Hide(BaseCommand, frozen=True, tag="hide"):
    """Put them down again."""


class Answer(BaseCommand, frozen=True, tag="answer"):
    """What the child makes the hand add up to."""

    total: Annotated[int, Meta(ge=0, le=99)]


class Hand(BaseCommand, frozen=True, tag="hand"):
    """With real cards: what a player held at the end."""

    colour: Colour
    cards: Numbers
    round: Annotated[int, Meta(ge=1)] | None = None  # any round's hand can be put right


class Undo(BaseCommand, frozen=True, tag="undo"):
    """With real cards: take back the last hand."""


class Reopen(BaseCommand, frozen=True, tag="reopen"):
    """With real cards, in the lobby: bring back the last match's result, to mend a hand."""


Command = (
    Reopen
    | Move
    | SetRules
    | Sit
    | Rise
    | Start
    | Leave
    | Scrap
    | Look
    | Hide
    | Answer
    | Hand
    | Undo
)
