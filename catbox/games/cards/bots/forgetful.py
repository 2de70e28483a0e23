"""Plays as the sound bot does, but forgets as a small child does, and is keen to knock."""

from random import Random

from catbox.games.cards.bots import sound
from catbox.games.cards.rules.memory import Knowledge
from catbox.games.cards.rules.moves import Move
from catbox.games.cards.rules.sight import Sight

HALF_LIFE = 1.5  # laps
KNOCK_AT = 16


def play(sight: Sight, seed: str) -> Move:
    return sound.choose(recall(sight, seed), KNOCK_AT)


def recall(sight: Sight, seed: str) -> Knowledge:
    """A card fades with time, and once forgotten it stays so."""
    memory = sound.own_cards(sight)
    for slot, held in enumerate(memory.mine):
        age = (memory.turns - held.seen_on) / len(sight.players)
        if Random(f"{seed} {slot} {held.seen_on}").random() > 0.5 ** (age / HALF_LIFE):
            held.card = None
    return memory
