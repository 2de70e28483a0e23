"""What a player with a perfect memory could work out from all that they have seen."""

from collections import Counter
from dataclasses import dataclass, field

from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import AVERAGE, DECK, SLOTS, Card
from catbox.games.cards.rules.settings import Colour
from catbox.games.cards.rules.sight import Sight


@dataclass(slots=True)
class Held:
    """A card in someone's hand, followed through every swap."""

    card: Card | None = None  # None: not seen
    seen_on: int = 0  # the turn on which it was last seen
    clues: list[int] = field(default_factory=list)  # it seems to be no more than each of these

    @property
    def worth(self) -> int:
        return self.card if isinstance(self.card, int) else AVERAGE


class Knowledge:
    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.hands = {player: [Held() for _ in SLOTS] for player in sight.players}
        self.mine = self.hands[sight.me]
        self.discards: list[Card] = []
        self.turns = 0  # everyone's, so far
        self._drawn: Card | None = None
        for event in sight.events:
            self.note(event)

    @property
    def laps(self) -> int:
        return self.turns // len(self.hands)

    def unseen(self) -> Counter[Card]:
        """The cards that may be in the pile or face down in a hand."""
        held = [held.card for hand in self.hands.values() for held in hand]
        cards = Counter(DECK)
        cards.subtract(card for card in (*self.discards, *held, self._drawn) if card is not None)
        return cards

    def note(self, event: e.Event) -> None:
        match event:
            case e.Saw(player, int(slot), card) | e.Shown(player, slot, card):
                self._put(player, slot, card)
            case e.Saw(card=card):
                self._drawn = card
            case e.Ended():
                self.turns += 1
            case e.Dealt(card) | e.Discarded(card=card):
                self.discards.append(card)
                self._drawn = None
            case e.Kept(player, slot, old):
                self._put(player, slot, self._drawn)
                self.discards.append(old)
                self._drawn = None
            case e.Took(player, slot, card, old):
                self._put(player, slot, card)
                self.discards[-1] = old
            case e.Swapped(player, slot, other, other_slot):
                ours, theirs = self.hands[player], self.hands[other]
                ours[slot], theirs[other_slot] = theirs[other_slot], ours[slot]
            case e.Shuffled():
                del self.discards[:-1]

    def _put(self, player: Colour, slot: int, card: Card | None) -> None:
        self.hands[player][slot] = Held(card, self.turns)
