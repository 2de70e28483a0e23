"""All that one player may know of a round. Bots and hints are given this and nothing else."""

from typing import Literal

from msgspec import Struct

from catbox.games.cards.rules.deck import POWERS, Card
from catbox.games.cards.rules.events import Event
from catbox.games.cards.rules.settings import Colour

Step = Literal[
    "choose",  # the pile or the top discard
    "decide",  # what to do with the drawn card
    "finish",  # knock or not
    "over",
]


class Sight(Struct, frozen=True):
    me: Colour
    players: tuple[Colour, ...]
    turn: Colour
    step: Step
    top: Card
    pile_only: bool
    drawn: Card | None  # only if it is mine
    chance: int  # 1 or 2 for that card of a Draw 2, otherwise 0
    knocker: Colour | None
    events: tuple[Event, ...]

    @property
    def others(self) -> list[Colour]:
        return [player for player in self.players if player != self.me]

    @property
    def may_take(self) -> bool:
        return not self.pile_only and self.top not in POWERS
