"""Scoring a trace ten times as long."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import catbox
from bench.figures import Figure
from bench.peers import work

SHORT, TIMES, ROUNDS = 1000, 10, 15


def trace(path: Path, throws: int) -> Path:
    rows = ["time_ms,event,value", "0,set,game.start_points=100000000"]
    rows += [f"0,{mouse},1" for mouse in work.MICE]
    for zero, edges in work.throws(throws):
        rows += [f"{zero // work.MS - 1000},die,red", f"{zero // work.MS},call,1"]
        rows += [f"{at / work.MS:.6f},{name},{on:d}" for at, name, on in edges]
    path.write_text("\n".join(rows))
    return path


def seconds(path: Path, throws: int) -> float:
    began = time.perf_counter()
    score = catbox.score_file(path)
    spent = time.perf_counter() - began
    assert len(score.throws) == throws
    return spent


def measure(scratch: Path) -> Iterator[Figure]:
    short, long = trace(scratch / "short.csv", SHORT), trace(scratch / "long.csv", TIMES * SHORT)
    # Both are timed for equally long, or a spell in which the machine is fast favours the short.
    rounds = [
        (mean(seconds(short, SHORT) for _ in range(TIMES)), seconds(long, TIMES * SHORT))
        for _ in range(ROUNDS)
    ]
    ratio = median(slow / quick for quick, slow in rounds)
    quick, slow = map(median, zip(*rounds, strict=True))
    found = f"{ratio:.1f} times   ({quick:.2f} s for {SHORT:,} throws, then {slow:.2f} s)"
    yield Figure("scoring a trace ten times longer", found, "at most 11", ratio <= 11)
