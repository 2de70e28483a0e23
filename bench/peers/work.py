"""The work that catbox and each peer are given. Standard library only: MPF's Python runs it too."""

import json
import time
from collections.abc import Callable
from random import Random

MICE = ("red", "yellow", "green", "blue", "purple", "white")
SENSORS = (*MICE, "bowl")
MS = 1_000_000
FLIPS, GAP_SECONDS = 600, 0.010  # each sensor rests longer than any settle

Edge = tuple[int, str, bool]


def latencies(flip: Callable[[str, bool], object], seen: list[int]) -> list[int]:
    """Flip the sensors in turn from this thread. The first handler appends its time to `seen`."""
    waits, dice = [], Random(1)
    for number in range(FLIPS):
        time.sleep(GAP_SECONDS * dice.uniform(1, 2))  # out of step with anyone's timers
        seen.clear()
        name, on = MICE[number % 6], number // 6 % 2 == 0
        began = time.monotonic_ns()
        flip(name, on)
        time.sleep(0.002)
        while not seen:
            time.sleep(0.001)
        waits.append(seen[0] - began)
    return waits


def throws(count: int) -> list[tuple[int, list[Edge]]]:
    """Time zero and the edges of each throw. One change in six bounces, as worn contacts do."""
    dice, made = Random(1), []
    for number in range(count):
        zero, edges = (number * 10_000 + 3000) * MS, []
        for name in SENSORS:
            leaves, on = zero + dice.randrange(250 * MS, 600 * MS), name == "bowl"
            for at, level in ((leaves, on), (leaves + 2000 * MS, not on)):
                bounces = dice.choice((2, 4, 6)) if dice.randrange(6) == 0 else 0
                edges += [(at + n * MS, name, level == (n % 2 == 0)) for n in range(bounces + 1)]
        made.append((zero, sorted(edges)))
    return made


def answer(result: object) -> None:
    print("ANSWER", json.dumps(result), flush=True)
