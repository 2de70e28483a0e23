"""How well the card bots play: two-player rounds, seats alternated, a tie counting half."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from catbox.games.cards.bots import forgetful, sound, strong
from catbox.games.cards.bots.levels import Bot
from catbox.games.cards.legal import legal_moves
from catbox.games.cards.moves import Done, Knock, Move
from catbox.games.cards.round import Round
from catbox.games.cards.sight import Sight


def at_random(knocking: float, sight: Sight, seed: str) -> Move:
    """Any legal move is as likely as another, but that it knocks on this share of its turns."""
    luck = Random(f"{seed} {len(sight.events)}")
    if sight.step == "finish":
        return Knock() if not sight.knocker and luck.random() < knocking else Done()
    return luck.choice(legal_moves(sight))


def knocking_at(total: int, sight: Sight, seed: str) -> Move:
    return sound.choose(sound.own_cards(sight), total)


def share(bot: Bot, rival: Bot, seed: int) -> float:
    """The first bot's share of one round. It goes first when the seed is even."""
    round_ = Round(("red", "blue") if seed % 2 == 0 else ("blue", "red"), seed)
    while round_.step != "over":
        player = bot if round_.turn == "red" else rival
        round_.play(round_.turn, player(round_.sight(round_.turn), str(seed)))
    ours, theirs = (sum(round_.numbers()[colour]) for colour in ("red", "blue"))
    return 1 if ours < theirs else 0.5 if ours == theirs else 0


# The pairing, and the share that the first of the two must reach.
PAIRINGS: list[tuple[str, Bot, Bot, float | None]] = [
    ("strong v sound", strong.play, sound.play, 0.58),
    ("strong v random, knocking on 1 turn in 10", strong.play, partial(at_random, 0.1), 0.90),
    ("strong v random, knocking on 1 turn in 2", strong.play, partial(at_random, 0.5), None),
    ("sound v forgetful", sound.play, forgetful.play, None),
    ("sound v itself knocking at 6", sound.play, partial(knocking_at, 6), None),
    ("sound v itself knocking at 12", sound.play, partial(knocking_at, 12), None),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    seeds = range(parser.parse_args().rounds)  # the bots were tuned on seeds from 1,000,000
    missed = False
    with ProcessPoolExecutor() as pool:
        for name, bot, rival, target in PAIRINGS:
            shares = list(pool.map(partial(share, bot, rival), seeds, chunksize=250))
            mean, margin = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
            verdict = (
                f"  target {target:.0%}: {'met' if mean >= target else 'MISSED'}" if target else ""
            )
            print(f"{name:42} {mean:.1%} ± {margin:.1%} (95%, {len(shares)} rounds){verdict}")
            missed |= mean < (target or 0)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
