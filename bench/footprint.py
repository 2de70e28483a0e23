"""From launch to ready, resident memory, and the cost of waiting for players."""

import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from bench import programs
from bench.figures import Figure, against_mpf

ROUNDS, SETTLING_SECONDS, IDLE_SECONDS = 9, 1, 30
MOST = {"launch to ready": (0.6, 1.3), "resident memory": (0.7, 1.2)}  # of MPF: bare, with the web


def catbox(scratch: Path, *flags: str) -> Any:
    (scratch / "empty.toml").touch()
    files = ["--data", scratch / "data", "--config", scratch / "empty.toml"]
    return programs.started(
        [Path(sys.executable).with_name("catbox"), "play", "--sim", *files, *flags]
    )


def invites_players(program: programs.Program) -> None:
    programs.line_from(program, "Put your mice")


def serves_a_page(program: programs.Program) -> None:
    url = programs.line_from(program, "Play or watch at")
    invites_players(program)
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).read()


def says_ready(program: programs.Program) -> None:
    programs.line_from(program, "READY")


def launch(start: Any, ready: Callable[[programs.Program], None]) -> tuple[float, float]:
    """Milliseconds until ready, and MiB once every thread has finished starting."""
    began = time.perf_counter()
    with start as program:
        ready(program)
        spent = time.perf_counter() - began
        time.sleep(SETTLING_SECONDS)
        pages = Path(f"/proc/{program.pid}/statm").read_text().split()[1]
    return spent * 1000, int(pages) * 4096 / 2**20


def busyness(pid: int) -> tuple[int, int, int]:
    """Nanoseconds on a processor, wake-ups, and wake-ups of the thread that reads the pins."""
    tasks = {
        int(task.name): [int(n) for n in (task / "schedstat").read_text().split()]
        for task in Path(f"/proc/{pid}/task").iterdir()
    }
    return sum(t[0] for t in tasks.values()), sum(t[2] for t in tasks.values()), tasks[pid][2]


def idle(scratch: Path) -> Iterator[Figure]:
    with catbox(scratch, "--web", "--port", "0") as program:
        serves_a_page(program)
        time.sleep(5)
        before = busyness(program.pid)
        time.sleep(IDLE_SECONDS)
        spent, wakes, pin_wakes = (
            b - a for a, b in zip(before, busyness(program.pid), strict=True)
        )
    share = spent / 1e9 / IDLE_SECONDS
    found = f"{share:.3%} of a core, {wakes / IDLE_SECONDS:.1f} wake-ups a second"
    yield Figure("waiting for players, with the web", found, "under 0.2%", share < 0.002)
    found = f"{pin_wakes} in {IDLE_SECONDS} s"
    yield Figure("wake-ups of the thread that reads pins", found, "none", pin_wakes == 0)


def measure(scratch: Path) -> Iterator[Figure]:
    rounds = [
        [
            launch(catbox(scratch), invites_players),
            launch(catbox(scratch, "--web", "--port", "0"), serves_a_page),
            launch(programs.mpf("wait", scratch), says_ready),
            launch(programs.plain("wait"), says_ready),
        ]
        for _ in range(ROUNDS + 1)
    ][1:]  # the first fills everyone's caches
    for index, (what, unit) in enumerate((("launch to ready", "ms"), ("resident memory", "MiB"))):
        bare, web, *peers = (
            median(run[index] for run in runs) for runs in zip(*rounds, strict=True)
        )
        yield against_mpf(what, unit, [bare, *peers], most=MOST[what][0])
        yield against_mpf(f"{what}, with the web", unit, [web, *peers], most=MOST[what][1])
    yield from idle(scratch)
