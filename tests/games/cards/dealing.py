"""Rounds with the cards laid as a test wants them, and a box that hosts the card game."""

from collections import Counter

from catbox.core.cues import Scene
from catbox.games.cards.play import commands
from catbox.games.cards.rules.deck import DECK
from catbox.games.cards.rules.moves import Discard, Done, Draw, Knock
from catbox.games.cards.rules.round import Round
from tests.table import Table


def stacked(*pile, red=(1, 2, 3, 4), blue=(5, 6, 7, 8), top=9, green=None, **switches):
    """Red is to play, and draws from `pile` in order. The rest of the deck lies under it."""
    hands = {"red": red, "blue": blue} | ({"green": green} if green else {})
    laid = [card for hand in hands.values() for card in hand] + [top, *pile]
    rest = Counter(DECK)
    rest.subtract(laid)
    assert min(rest.values()) >= 0, "no deck has these cards"
    return Round(tuple(hands), 1, deck=[*laid, *rest.elements()], **switches)


def play(round_, *moves):
    for move in moves:
        round_.play(round_.turn, move)
    return round_


class CardTable(Table):
    def __init__(self, seats=None, names=None, *, seed=1, unfinished=None, outputs=(), **rules):
        seats = {"red": {}, "blue": {}} if seats is None else seats
        settings = {"cards": {"seats": seats, **rules}, "players": names or {}}
        super().__init__(settings, game="cards", seed=seed, unfinished=unfinished, outputs=outputs)

    @property
    def scene(self):
        return self.onlooker.latest[Scene]

    def mine(self, player):
        return self.scene.private[player]

    def deal(self):
        """Start a round, and let everyone have their look."""
        self.obey(commands.Start())
        for player in self.view.awaited:
            self.obey(commands.Look(), player)
            self.obey(commands.Hide(), player)
        return self

    def next_player(self):
        self.until(lambda: self.view.awaited or self.view.phase != "play")
        return self.view.awaited[0] if self.view.phase == "play" else None

    def dull_turn(self, knock=False):
        """Draw, throw away, and finish."""
        player = self.next_player()
        while self.next_player() == player:
            wanted = (Discard(), Draw(), Knock() if knock else Done(), Done())
            move = next(move for move in wanted if move in self.mine(player).moves)
            self.obey(move, player)
            if self.view.spread.knocker and not self.view.spread.holding and move == Discard():
                self.until(lambda: self.view.spread.turn != player or self.view.spread.holding)
                if not self.view.spread.holding:
                    return
            if isinstance(move, Knock | Done):
                return

    def play_out(self):
        while self.next_player():
            self.dull_turn(knock=True)
        return self

    def enter(self, **hands):
        for colour, cards in hands.items():
            self.obey(commands.Hand(colour, cards))
