"""How many heats there is time for, how large they are, and who meets whom.

In a round every child plays one heat, and a heat is a match. So all play equally often, and all
are the Cat equally often.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random
from typing import NamedTuple

CHANGEOVER_S = 60  # for the winner, the next names and sitting down
SMALLEST = 4  # heats are not made smaller than this just to fill a mat
ENOUGH_ROUNDS = 4  # time to spare beyond these makes heats longer
MOST_ROUNDS = 12


class Schedule(NamedTuple):
    rounds: int
    throws_each: int
    minutes: int  # with the final


def sizes(children: int, seats: int, mats: int) -> list[int]:
    """A round's heats, largest first: as few sittings as will do, spread over all the mats."""
    fewest = ceil(children / seats)
    heats = max(fewest, min(ceil(fewest / mats) * mats, children // SMALLEST))
    return [children // heats + (n < children % heats) for n in range(heats)]


def final_size(children: int, seats: int) -> int:
    """How many play the final: half at most, or all if they fit round the mat."""
    return children if children <= seats else min(seats, ceil(children / 2))


def heat_seconds(players: int, throws_each: int) -> int:
    """A brisk throw takes about 15 s with four players, and 18 s with seven."""
    return CHANGEOVER_S + players * throws_each * (11 + players)


def round_seconds(children: int, seats: int, mats: int, throws_each: int) -> int:
    return sum(heat_seconds(size, throws_each) for size in sizes(children, seats, mats)[::mats])


def final_seconds(children: int, seats: int, throws_each: int) -> int:
    return heat_seconds(final_size(children, seats), max(2, throws_each))


def schedule(children: int, seats: int, mats: int, minutes: int) -> Schedule:
    """The rounds that fit. There is always one, so it may need more minutes than were given."""
    for throws_each in (3, 2, 1):
        each = round_seconds(children, seats, mats, throws_each)
        final = final_seconds(children, seats, throws_each)
        rounds = min(max((minutes * 60 - final) // each, 1), MOST_ROUNDS)
        if rounds >= ENOUGH_ROUNDS:
            break
    return Schedule(rounds, throws_each, ceil((rounds * each + final) / 60))


def mix(
    children: Sequence[str], sizes: Sequence[int], earlier: Iterable[Sequence[str]], seed: str
) -> list[list[str]]:
    """Deal the children into heats, then swap pairs for as long as fewer would meet again."""
    met: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for heat in earlier:
        for child, other in permutations(heat, 2):
            met[child][other] += 1
    shuffled = iter(Random(seed).sample(children, len(children)))
    heats = [[next(shuffled) for _ in range(size)] for size in sizes]

    def repeats(child: str, heat: list[str], instead_of: str) -> int:
        times = met[child]
        return sum(times.get(other, 0) for other in heat if other != instead_of)

    def swap(heat: list[str], seat: int) -> bool:
        child = heat[seat]
        if now := repeats(child, heat, child):
            for there in (each for each in heats if each is not heat):
                for place, other in enumerate(there):
                    after = repeats(child, there, other) + repeats(other, heat, child)
                    if after < now + repeats(other, there, other):
                        heat[seat], there[place] = other, child
                        return True
        return False

    while sum(swap(heat, seat) for heat in heats for seat in range(len(heat))):
        pass
    return heats
