"""One round, from the deal to the last power card. The only place that knows every card."""

from collections.abc import Collection, Sequence
from random import Random

from catbox.core.errors import Refusal
from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import DECK, OUTER, POWERS, SLOTS, Card, shuffled
from catbox.games.cards.rules.legal import objection
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.settings import Colour
from catbox.games.cards.rules.sight import Sight, Step


class Round:
    """One deal, played out. `players` begin at the dealer's left, and a `deck` with its top."""

    def __init__(
        self,
        players: Sequence[Colour],
        seed: int | str,
        *,
        face_up: Collection[Colour] = (),
        pile_only: bool = False,
        deck: Sequence[Card] | None = None,
    ) -> None:
        self.players = tuple(players)
        self.face_up = face_up
        self.pile_only = pile_only
        self._luck = Random(seed)
        self.pile = shuffled(DECK, self._luck) if deck is None else list(deck)
        self.hands = {player: [self.pile.pop(0) for _ in SLOTS] for player in players}
        while self.pile[0] in POWERS:
            self.pile.insert(1 + int(self._luck.random() * (len(self.pile) - 1)), self.pile.pop(0))
        self.discards = [self.pile.pop(0)]
        self.turn = self.players[0]
        self.step: Step = "choose"
        self.drawn: Card | None = None
        self.chance = 0
        self.knocker: Colour | None = None
        self.events: list[e.Event] = [e.Dealt(self.discards[-1])]
        for player in players:
            self.look(player)
            self._state(player, *OUTER)

    def sight(self, me: Colour) -> Sight:
        return Sight(
            me=me,
            players=self.players,
            turn=self.turn,
            step=self.step,
            top=self.discards[-1],
            pile_only=self.pile_only,
            drawn=self.drawn if me == self.turn else None,
            chance=self.chance,
            knocker=self.knocker,
            events=tuple(x for x in self.events if not isinstance(x, e.Saw) or x.player == me),
        )

    def public(self) -> list[e.Public]:
        return [event for event in self.events if not isinstance(event, e.Saw)]

    def look(self, player: Colour) -> None:
        self.events += [e.Saw(player, slot, self.hands[player][slot]) for slot in OUTER]

    def play(self, player: Colour, move: Move) -> None:
        """Make a move, or raise Refusal and change nothing."""
        if reason := objection(self.sight(player), move):
            raise Refusal(reason)
        hand = self.hands[player]
        match move:
            case Take(slot):
                hand[slot], self.discards[-1] = self.discards[-1], hand[slot]
                self.events.append(e.Took(player, slot, hand[slot], self.discards[-1]))
                self._state(player, slot)
                self._finish()
            case Draw() if self.drawn is None:
                self._draw(chance=0)
            case Draw():
                self._discard(used=True)
                self._draw(chance=1)
            case Keep(slot):
                self.discards.append(hand[slot])
                hand[slot] = self._let_go()
                self.events.append(e.Kept(player, slot, self.discards[-1]))
                self._state(player, slot)
                self._finish()
            case Discard() if self.chance == 1:
                self._discard(used=False)
                self._draw(chance=2)
            case Discard():
                self._discard(used=False)
                self._finish()
            case Peek(slot):
                self._discard(used=True)
                self.events += [e.Peeked(player, slot), e.Saw(player, slot, hand[slot])]
                self.step, self.chance = "finish", 0  # even on a last turn: time to look
            case Swap(slot, other, other_slot):
                self._discard(used=True)
                theirs = self.hands[other]
                hand[slot], theirs[other_slot] = theirs[other_slot], hand[slot]
                self.events.append(e.Swapped(player, slot, other, other_slot))
                self._state(player, slot)
                self._state(other, other_slot)
                self._finish()
            case Knock():
                self.knocker = player
                self._end_turn()
            case Done():
                self._end_turn()

    def numbers(self) -> dict[Colour, tuple[int, ...]]:
        """The hands as they count, once the round is over."""
        return {player: tuple(map(int, hand)) for player, hand in self.hands.items()}

    def _from_pile(self) -> Card:
        card = self.pile.pop(0)
        if not self.pile:
            self.pile = shuffled(self.discards[:-1], self._luck)
            del self.discards[:-1]
            self.events.append(e.Shuffled())
        return card

    def _draw(self, chance: int) -> None:
        self.events.append(e.Drew(self.turn))
        self.drawn, self.step, self.chance = self._from_pile(), "decide", chance
        self.events.append(e.Saw(self.turn, None, self.drawn))

    def _let_go(self) -> Card:
        card, self.drawn = self.drawn, None
        assert card is not None
        return card

    def _discard(self, used: bool) -> None:
        self.discards.append(self._let_go())
        self.events.append(e.Discarded(self.turn, self.discards[-1], used))

    def _state(self, player: Colour, *slots: int) -> None:
        if player in self.face_up:
            hand = self.hands[player]
            self.events += [e.Shown(player, slot, hand[slot]) for slot in slots if slot in OUTER]

    def _finish(self) -> None:
        self.step, self.chance = "finish", 0
        if self.knocker:
            self._end_turn()

    def _end_turn(self) -> None:
        self.events.append(e.Ended(self.turn, knocked=self.turn == self.knocker))
        self.turn, self.step = self._clockwise()[1], "choose"
        if self.turn == self.knocker:
            self._reveal()

    def _clockwise(self) -> tuple[Colour, ...]:
        at = self.players.index(self.turn)
        return self.players[at:] + self.players[:at]

    def _reveal(self) -> None:
        self.step = "over"
        self.events.append(e.Revealed({p: tuple(hand) for p, hand in self.hands.items()}))
        for player in self._clockwise():
            hand = self.hands[player]
            for slot in SLOTS:
                while (old := hand[slot]) in POWERS:
                    hand[slot] = self._from_pile()
                    self.discards.append(old)
                    self.events.append(e.Replaced(player, slot, hand[slot], old))
