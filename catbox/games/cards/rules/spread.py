"""The cards as an onlooker sees them. Built from public events, so it can hold no secret."""

from collections.abc import Sequence

from msgspec import Struct

from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import DECK, SLOTS, Card
from catbox.games.cards.rules.settings import Colour


class Spread(Struct):
    hands: dict[Colour, list[Card | None]]  # None lies face down
    pile: int
    turn: Colour | None
    top: Card | None = None
    holding: bool = False  # the player whose turn it is has a drawn card
    knocker: Colour | None = None


def spread_of(players: Sequence[Colour], events: Sequence[e.Public]) -> Spread:
    hands: dict[Colour, list[Card | None]] = {player: [None for _ in SLOTS] for player in players}
    spread = Spread(hands, pile=0, turn=players[0])
    discards = 0
    for event in events:
        match event:
            case e.Dealt(top) | e.Discarded(card=top):
                spread.top, spread.holding = top, False
                discards += 1
            case e.Drew():
                spread.holding = True
            case e.Took(player, slot, old=old):
                spread.top, hands[player][slot] = old, None
            case e.Kept(player, slot, old):
                spread.top, spread.holding, hands[player][slot] = old, False, None
                discards += 1
            case e.Swapped(player, slot, other, other_slot):
                hands[player][slot] = hands[other][other_slot] = None
            case e.Shown(player, slot, card):
                hands[player][slot] = card
            case e.Shuffled():
                discards = 1
            case e.Ended(player, knocked):
                spread.knocker = player if knocked else spread.knocker
                following = players[(players.index(player) + 1) % len(players)]
                spread.turn = None if following == spread.knocker else following
            case e.Revealed(shown):
                hands |= {player: list(hand) for player, hand in shown.items()}
            case e.Replaced(player, slot, card, old):
                spread.top, hands[player][slot] = old, card
                discards += 1
    spread.pile = len(DECK) - len(SLOTS) * len(players) - discards - spread.holding
    return spread
