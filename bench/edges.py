"""How soon an edge is seen, and how many can be handled."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

from bench import programs
from bench.figures import Figure, against_mpf, percentile

ROUNDS = 5


def answers(job: str, scratch: Path) -> list[Any]:
    found = []
    for start in (programs.probe(job, scratch), programs.mpf(job, scratch), programs.plain(job)):
        with start as program:
            found.append(programs.answer_from(program))
    return found


def measure(scratch: Path) -> Iterator[Figure]:
    # In turns, so that a spell in which the machine is slow falls on all three.
    rounds = [answers("latency", scratch) for _ in range(ROUNDS)]
    waits = [[*chain(*each)] for each in zip(*rounds, strict=True)]
    middle, p99 = ([percentile(each, share) / 1000 for each in waits] for share in (0.5, 0.99))
    yield against_mpf("edge to first handler, median", "us", middle, most=1.0)
    yield against_mpf("edge to first handler, p99", "us", p99)
    rounds = [answers("rate", scratch) for _ in range(ROUNDS)]
    rates = [median(each) for each in zip(*rounds, strict=True)]
    yield against_mpf("edges judged", "a second", rates, least=2.5)
