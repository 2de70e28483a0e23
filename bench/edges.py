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
    for name, share in (("median", 0.5), ("p99", 0.99)):
        values = [percentile(each, share) / 1000 for each in waits]
        yield against_mpf(f"edge to first handler, {name}", "us", values, most=0.75)
    rounds = [answers("rate", scratch) for _ in range(ROUNDS)]
    rates = [median(each) for each in zip(*rounds, strict=True)]
    yield against_mpf("edges judged", "a second", rates, least=2)
