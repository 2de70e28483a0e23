"""Scoring a trace ten times as long."""

import time
from collections.abc import Iterator
from pathlib import Path

import catbox
from bench.figures import Figure
from bench.peers import work

SHORT, ROUNDS = 1000, 7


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
    traces = [(trace(scratch / f"{throws}.csv", throws), throws) for throws in (SHORT, 10 * SHORT)]
    rounds = [[seconds(*each) for each in traces] for _ in range(ROUNDS)]
    short, long = map(min, zip(*rounds, strict=True))
    found = f"{long / short:.1f} times   ({short:.2f} s for {SHORT:,} throws, then {long:.2f} s)"
    yield Figure("scoring a trace ten times longer", found, "at most 11", long / short <= 11)
