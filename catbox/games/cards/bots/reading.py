"""Guessing at hidden cards: count those that have gone, and read what others keep and discard."""

from collections.abc import Sequence

from catbox.games.cards.bots.guess import Guess
from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import AVERAGE, OUTER, SLOTS, Card
from catbox.games.cards.rules.memory import Knowledge
from catbox.games.cards.rules.settings import Colour
from catbox.games.cards.rules.sight import Sight

DOUBT = 0.04  # the weight left to a card that goes against a clue: people make mistakes
KNOCKING = 9.0  # about the total under which people knock


class Reading(Knowledge):
    """A memory that also takes the others to be sensible, until they show that they are not."""

    def __init__(self, sight: Sight) -> None:
        self.known = {player: set(OUTER) for player in sight.players}  # slots its owner knows
        self.erratic: set[Colour] = set()
        self.knocked: dict[Colour, bool] = {}  # on their last turn, with the hand that they hold
        super().__init__(sight)
        unseen = self.unseen()
        self.numbers = [unseen[number] for number in range(10)]
        self.powers = unseen.total() - sum(self.numbers)
        self.stranger = Guess.of(self.numbers if any(self.numbers) else [1] * 10)

    def guess(self, player: Colour, slot: int) -> Guess:
        held = self.hands[player][slot]
        if isinstance(held.card, int):
            return Guess(held.card, 0)
        if held.card or not held.clues or player in self.erratic:
            return self.stranger
        weights = [
            count * DOUBT ** min(2, sum(number > clue for clue in held.clues)) + 1e-9
            for number, count in enumerate(self.numbers)
        ]
        return Guess.of(weights)

    def average(self, gains: Sequence[float], power: float = 0) -> float:
        """Over the cards that may be drawn, given the gain from each number and from a power."""
        total = sum(gain * count for gain, count in zip(gains, self.numbers, strict=True))
        return (total + power * self.powers) / (sum(self.numbers) + self.powers)

    def total(self, player: Colour) -> Guess:
        """A knock tells of a low hand, and a turn without one of a higher."""
        total = sum((self.guess(player, slot) for slot in SLOTS), Guess(0, 0))
        if player == self.sight.me or player in self.erratic or player not in self.knocked:
            return total
        return total.below(KNOCKING) if self.knocked[player] else total.above(KNOCKING)

    def note(self, event: e.Event) -> None:
        match event:
            case e.Drew(player) if isinstance(top := self.discards[-1], int):
                if not self.sight.pile_only and top < AVERAGE - 1:
                    self._no_more_than(player, top + 1)
            case e.Discarded(player, int(number)):
                self._no_more_than(player, number)
            case e.Took(player, slot, card, old):
                if _worth(card) > (_worth(old) if slot in self.known[player] else AVERAGE + 1):
                    self.erratic.add(player)
                self._gave_up(player, slot, old)
            case e.Kept(player, slot, old):
                beaten = self._gave_up(player, slot, old)
                super().note(event)
                self.hands[player][slot].clues.append(beaten - 1)
                return
            case e.Peeked(player, slot) | e.Shown(player, slot):
                self.known[player].add(slot)
            case e.Swapped(player, slot, other, other_slot):
                self.known[player].discard(slot)
                self.known[other].discard(other_slot)
                self.knocked.pop(other, None)
            case e.Ended(player, knocked) if not any(self.knocked.values()):
                self.knocked[player] = knocked
        super().note(event)

    def _gave_up(self, player: Colour, slot: int, old: Card) -> int:
        """People replace what they take to be their worst card. Returns what they took it for."""
        worst = _worth(old) if slot in self.known[player] else AVERAGE
        self._no_more_than(player, worst)
        self.known[player].add(slot)
        return worst

    def _no_more_than(self, player: Colour, number: int) -> None:
        for slot in self.known[player]:
            self.hands[player][slot].clues.append(number)


def _worth(card: Card) -> int:
    return card if isinstance(card, int) else AVERAGE
