"""What must hold in every game. CATBOX_CARD_GAMES=10000 plays the full number."""

import os
from collections import Counter
from random import Random

import pytest
from msgspec import json

from catbox.core.saved import Saved
from catbox.games.cards.bots.levels import BOTS
from catbox.games.cards.play.hints import hint
from catbox.games.cards.play.live_game import LiveGame
from catbox.games.cards.play.lobby import COLOURS
from catbox.games.cards.rules.deck import DECK, OUTER, POWERS
from catbox.games.cards.rules.legal import legal_moves
from catbox.games.cards.rules.memory import Knowledge
from catbox.games.cards.rules.moves import Keep, Knock, Peek
from catbox.games.cards.rules.record import heading_for
from catbox.games.cards.rules.round import Round
from catbox.games.cards.rules.settings import CardRules, Seat
from catbox.games.cards.rules.spread import spread_of

GAMES = int(os.environ.get("CATBOX_CARD_GAMES", "200"))
BATCHES = [range(first, min(first + 100, GAMES)) for first in range(0, GAMES, 100)]
MOST_MOVES = 2000


class Number(int):
    """Equal to its value, and yet a card that can be told from its twins by `id`."""


class Power(str):
    pass


def dawdler(sight, seed):
    """Any legal move, but it seldom knocks, so that piles run out."""
    luck = Random(f"{seed} {len(sight.events)}")
    moves = legal_moves(sight)
    return luck.choice([move for move in moves if move != Knock() or luck.random() < 0.03])


class Game:
    """A random table. It notes who has seen which card without asking the code under test."""

    def __init__(self, seed):
        self.seed, self.luck = seed, Random(seed)
        self.players = self.luck.sample(COLOURS, self.luck.randint(2, 6))
        kinds = self.luck.choice([[dawdler], [*BOTS.values()], [dawdler, *BOTS.values()]])
        self.minds = {player: self.luck.choice(kinds) for player in self.players}
        self.face_up = [player for player in self.players if self.luck.random() < 0.2]
        self.pile_only = self.luck.random() < 0.2
        self.deck = [Power(card) if card in POWERS else Number(card) for card in DECK]
        self.luck.shuffle(self.deck)
        self.round, self.moves = self.deal(self.deck), []
        self.seen = {p: {id(self.round.hands[p][slot]) for slot in OUTER} for p in self.players}
        self.kept_on_a_draw_two = set()
        turned_up = self.deck[4 * len(self.players) :]
        self.all_see(turned_up[: [card in POWERS for card in turned_up].index(False)])

    def deal(self, deck):
        switches = {"face_up": self.face_up, "pile_only": self.pile_only}
        return Round(self.players, self.seed, deck=deck, **switches)

    def all_see(self, cards=()):
        up = [self.round.hands[player][slot] for player in self.face_up for slot in OUTER]
        for seen in self.seen.values():
            seen.update(map(id, [*cards, *up, *self.round.discards]))

    def move(self):
        round_, player = self.round, self.round.turn
        move = self.minds[player](round_.sight(player), str(self.seed))
        if isinstance(move, Keep) and round_.chance:
            self.kept_on_a_draw_two.add(id(round_.drawn))
        round_.play(player, move)
        self.moves.append(move)
        assert len(self.moves) < MOST_MOVES, f"game {self.seed} does not end"
        if isinstance(move, Peek):
            self.seen[player].add(id(round_.hands[player][move.slot]))
        self.seen[player].add(id(round_.drawn))
        self.all_see()

    def twin(self, player):
        """The same moves, from a deck in which all that this player has not seen is shuffled."""
        unseen = [card for card in self.deck if id(card) not in self.seen[player]]
        while True:
            others = dict(zip(map(id, unseen), self.luck.sample(unseen, len(unseen)), strict=True))
            # Anyone can work out that these were not a Draw 2, which would have had to be used.
            if all(others.get(card) != "draw2" for card in self.kept_on_a_draw_two):
                break
        twin = self.deal([others.get(id(card), card) for card in self.deck])
        for move in self.moves:
            twin.play(twin.turn, move)
        return twin


def knowledge(round_, player):
    """All that the player is shown, is advised, or would do as a bot."""
    rules = CardRules(seats=dict.fromkeys(round_.players, Seat(hints=True)))
    live = LiveGame(None, Saved(heading_for("game", rules, {}), []))
    live.match.round, live.match.is_open = round_, True
    sight = round_.sight(player)
    choices = [bot(sight, "whim") for bot in BOTS.values() if sight.turn == player]
    spread = spread_of(round_.players, round_.public())
    shown = (sight, spread, live.mine(player, caught_up=True), hint(sight), choices)
    return json.encode(shown, enc_hook=lambda card: card + 0 if card not in POWERS else card[:])


@pytest.mark.parametrize("seeds", BATCHES, ids=str)
def test_every_game_keeps_all_54_cards_and_ends(seeds):
    reshuffles = 0
    for game in map(Game, seeds):
        round_, cards = game.round, sorted(map(id, game.deck))
        while round_.step != "over":
            pile = len(round_.pile)
            game.move()
            reshuffles += len(round_.pile) > pile
            held = [card for hand in round_.hands.values() for card in hand]
            drawn = [] if round_.drawn is None else [round_.drawn]
            assert sorted(map(id, round_.pile + round_.discards + held + drawn)) == cards
        assert not set(held) & set(POWERS)
        spread = spread_of(round_.players, round_.public())
        assert (spread.hands, spread.pile) == (round_.hands, len(round_.pile))
    assert reshuffles


@pytest.mark.parametrize("seeds", BATCHES, ids=str)
def test_shuffling_what_a_player_has_not_seen_changes_neither_view_nor_hint(seeds):
    changed = 0
    for game in map(Game, seeds):
        while game.round.step != "over":
            if not game.moves or game.luck.random() < 2 / (10 + len(game.moves)):
                for player in (game.round.turn, game.luck.choice(game.players)):
                    twin = game.twin(player)
                    changed += twin.hands != game.round.hands
                    assert knowledge(twin, player) == knowledge(game.round, player), game.seed
            game.move()
    assert changed > len(seeds)


def test_what_a_player_remembers_is_true_and_every_hint_is_legal():
    for game in map(Game, range(60)):
        round_ = game.round
        while round_.step != "over":
            sight = round_.sight(round_.turn)
            memory, hidden = Knowledge(sight), list(round_.pile)
            for player, hand in round_.hands.items():
                for card, held in zip(hand, memory.hands[player], strict=True):
                    assert held.card in (card, None)
                    hidden += [card] * (held.card is None)
            assert memory.unseen() == Counter(hidden)
            if advice := hint(sight):
                assert advice.move in legal_moves(sight)
            game.move()
