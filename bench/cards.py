"""How well the card bots play: two-player rounds, seats alternated, a tie counting half."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from bench.figures import Figure
from catbox.games.cards.bots import forgetful, sound, strong
from catbox.games.cards.bots.levels import Bot
from catbox.games.cards.rules.deck import SLOTS
from catbox.games.cards.rules.events import Shown
from catbox.games.cards.rules.legal import legal_moves
from catbox.games.cards.rules.moves import Done, Knock, Move
from catbox.games.cards.rules.round import Round
from catbox.games.cards.rules.sight import Sight

SEEDS = range(10_000)  # the bots were tuned on seeds from 1,000,000


def at_random(knocking: float, sight: Sight, seed: str) -> Move:
    """Any legal move is as likely as another, but that it knocks on this share of its turns."""
    luck = Random(f"{seed} {len(sight.events)}")
    if sight.step == "finish":
        return Knock() if not sight.knocker and luck.random() < knocking else Done()
    return luck.choice(legal_moves(sight))


def knocking_at(total: int, sight: Sight, seed: str) -> Move:
    return sound.choose(sound.own_cards(sight), total)


def share(bot: Bot, rival: Bot, seed: int, *, cheating: bool = False) -> float:
    """The first bot's share of one round. It goes first when the seed is even."""
    round_ = Round(("red", "blue") if seed % 2 == 0 else ("blue", "red"), seed)
    while round_.step != "over":
        sight = round_.sight(round_.turn)
        if cheating and sight.me == "red":
            shown = [
                Shown(p, slot, hand[slot]) for p, hand in round_.hands.items() for slot in SLOTS
            ]
            sight = replace(sight, events=(*sight.events, *shown))
        round_.play(sight.me, (bot if sight.me == "red" else rival)(sight, str(seed)))
    ours, theirs = (sum(round_.numbers()[colour]) for colour in ("red", "blue"))
    return 1 if ours < theirs else 0.5 if ours == theirs else 0


PATIENT, HASTY = partial(at_random, 0.1), partial(at_random, 0.5)

# Each pairing, and the share that the first of the two must reach. A rival who knocks on a coin
# toss ends most rounds within two turns, so the deal decides: cheating shows how little is to gain.
PAIRINGS = [
    ("strong v sound", partial(share, strong.play, sound.play), 0.58),
    ("strong v random, knocking on 1 turn in 10", partial(share, strong.play, PATIENT), 0.90),
    ("strong v uniformly random", partial(share, strong.play, HASTY), None),
    (
        "  the same, if it could see every hand",
        partial(share, strong.play, HASTY, cheating=True),
        None,
    ),
    ("sound v forgetful", partial(share, sound.play, forgetful.play), None),
    ("sound v itself knocking at 6", partial(share, sound.play, partial(knocking_at, 6)), None),
    ("sound v itself knocking at 12", partial(share, sound.play, partial(knocking_at, 12)), None),
]


def measure(scratch: Path) -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        for name, play, least in PAIRINGS:
            shares = list(pool.map(play, SEEDS, chunksize=250))
            mean, margin = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
            found = f"{mean:.1%} ± {margin:.1%} (95%, {len(shares):,} rounds)"
            yield Figure(
                name, found, f"at least {least:.0%}" if least else "", mean >= (least or 0)
            )
