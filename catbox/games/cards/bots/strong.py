"""Counts cards, reads the other players, and knocks when it is likely to be lowest."""

from math import prod, sqrt

from catbox.games.cards.bots.guess import Guess
from catbox.games.cards.bots.reading import Reading
from catbox.games.cards.rules.deck import SLOTS
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.settings import Colour
from catbox.games.cards.rules.sight import Sight

# Tuned on other seeds than the benchmark's.
SURE = 0.8  # the chance against each rival at which it knocks, with a hand that cannot improve
ROOM = 0.1  # and how much surer it must be for each point that a draw is likely to bring
SURE_OF_ERRATIC = 0.995  # they get no better, so there is no hurry
KNOWING = 0.3  # points: the worth of knowing one more of its own cards
POWER = 1.5  # points: the worth of drawing a power card
GIFT = 1.0  # how much the next player's gain from a discard counts against it
SETTLING = 0.6  # how much of the gain from a 5 is lost, because it will be replaced again
PATIENCE = 12  # laps; after these it asks less with each one, so that rounds end

NUMBERS = range(10)


def play(sight: Sight, seed: str) -> Move:
    reading = Reading(sight)
    return (_LastTurn if sight.knocker else _Turn)(reading).move()


class _Turn:
    """Weighs each choice in points."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.sight = sight = reading.sight
        self.hands = {p: [reading.guess(p, slot) for slot in SLOTS] for p in sight.players}
        self.totals = {player: reading.total(player) for player in sight.players}
        self.rooms = {player: self._room(player) for player in sight.players}
        self.mine = self.hands[sight.me]
        self.next = sight.players[(sight.players.index(sight.me) + 1) % len(sight.players)]
        self.gifts = [self._gift(number) for number in NUMBERS]

    def move(self) -> Move:
        sight = self.sight
        if sight.step == "finish":
            return Knock() if not sight.knocker and self._is_ahead() else Done()
        if sight.step == "choose":
            if sight.may_take:
                gain, slot = self._keeping(int(sight.top))
                if gain > self._drawing():
                    return Take(slot)
            return Draw()
        second_chance = self._drawing() if sight.chance == 1 else 0
        unknown = [slot for slot in SLOTS if self.reading.mine[slot].card is None]
        match sight.drawn:
            case "draw2":
                return Draw()
            case "peek" if unknown and not sight.knocker and second_chance < POWER:
                return Peek(max(unknown, key=lambda slot: self.mine[slot].variance))
            case "swap":
                gain, swap = self._swapping()
                return swap if gain > second_chance else Discard()
            case int(number):
                gain, slot = self._keeping(number)
                if gain > (second_chance if sight.chance == 1 else -self.gifts[number]):
                    return Keep(slot)
        return Discard()

    def _room(self, player: Colour) -> float:
        """How much lower one draw is likely to make that hand."""
        if player == self.sight.knocker or player in self.reading.erratic:
            return 0
        worst = max(guess.mean + sqrt(guess.variance) / 3 for guess in self.hands[player])
        return self.reading.average([max(0, worst - number) for number in NUMBERS])

    def _gift(self, number: int) -> float:
        """What it costs to leave this card on the discards for the next player."""
        if self.sight.pile_only or self.sight.knocker:
            return 0
        if self.next in self.reading.erratic:
            return (self.reading.stranger.mean - number) / 2
        worst = max(guess.mean for guess in self.hands[self.next])
        return max(0, worst - number - self.rooms[self.next]) * GIFT / len(self.sight.others)

    def _shedding(self, slot: int) -> float:
        """The worth of being rid of a card, before counting the one that takes its place."""
        card, mean = self.reading.mine[slot].card, self.mine[slot].mean
        if isinstance(card, int):
            return mean - self.gifts[card]
        return mean + KNOWING - (0 if card else self.reading.average(self.gifts))

    def _keeping(self, number: int) -> tuple[float, int]:
        gain, slot = max((self._shedding(slot) - number, slot) for slot in SLOTS)
        return gain * max(0.1, 1 - SETTLING * number / 5), slot

    def _drawing(self) -> float:
        gains = [max(self._keeping(number)[0], -self.gifts[number]) for number in NUMBERS]
        return self.reading.average(gains, power=POWER)

    def _swapping(self) -> tuple[float, Swap]:
        """A swap counts twice against the closest rival: our gain is their loss."""
        rival = min(self.sight.others, key=lambda other: self.totals[other].mean)
        slot = max(SLOTS, key=lambda slot: self.mine[slot].mean)
        gain, other, theirs = max(
            ((self.mine[slot].mean - guess.mean) * (2 if other == rival else 1), other, theirs)
            for other in self.sight.others
            for theirs, guess in enumerate(self.hands[other])
        )
        return gain, Swap(slot, other, theirs)

    def _is_ahead(self) -> bool:
        sure = min(0.95, SURE + ROOM * self.rooms[self.sight.me])
        others = self.sight.others
        needed = prod(SURE_OF_ERRATIC if p in self.reading.erratic else sure for p in others)
        needed -= max(0, self.reading.laps - PATIENCE) / 20
        return self._chance(self.totals[self.sight.me]) >= needed

    def _chance(self, mine: Guess) -> float:
        """Of being lowest with this total, once the others have had their last turn."""
        return prod(mine.chance_under(self._at_the_end(other)) for other in self.sight.others)

    def _at_the_end(self, other: Colour) -> Guess:
        gain = self.rooms[other]
        if other == self.next and self.sight.may_take and not self.sight.knocker:
            gain = max(gain, max(guess.mean for guess in self.hands[other]) - int(self.sight.top))
        return self.totals[other] + Guess(-gain, 2 * gain)


class _LastTurn(_Turn):
    """Only winning is left to weigh, so from behind it gambles."""

    def _keeping(self, number: int) -> tuple[float, int]:
        total = self.totals[self.sight.me]
        now = self._chance(total)
        return max(
            (
                self._chance(total.without(old) + Guess(number, 0))
                - now
                + (old.mean - number) / 1000,
                slot,
            )
            for slot, old in enumerate(self.mine)
        )

    def _drawing(self) -> float:
        gains = [max(0, self._keeping(number)[0]) for number in NUMBERS]
        return self.reading.average(gains, power=gains[2] * 0.6)
