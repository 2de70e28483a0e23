"""How well the card bots play: two-player rounds, seats alternated, a tie counting half."""

from random import Random

from catbox.games.cards.bots.levels import Bot
from catbox.games.cards.legal import legal_moves
from catbox.games.cards.moves import Move
from catbox.games.cards.round import Round
from catbox.games.cards.sight import Sight


def at_random(sight: Sight, seed: int) -> Move:
    """Every legal move is as likely as any other, so it knocks on half of its turns."""
    return Random(seed * 1000 + len(sight.events)).choice(legal_moves(sight))


def share(bot: Bot, rival: Bot, seed: int) -> float:
    """The first bot's share of one round. It goes first when the seed is even."""
    round_ = Round(("red", "blue") if seed % 2 == 0 else ("blue", "red"), seed)
    while round_.step != "over":
        player = bot if round_.turn == "red" else rival
        round_.play(round_.turn, player(round_.sight(round_.turn), seed))
    ours, theirs = (sum(round_.numbers()[colour]) for colour in ("red", "blue"))
    return 1 if ours < theirs else 0.5 if ours == theirs else 0
