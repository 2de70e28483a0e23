"""Close finishes under load and stalls. This process is the kernel: its stamps are the truth."""

import json
import mmap
import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random

from bench import programs
from bench.figures import Figure
from bench.peers import lines
from bench.peers.work import MICE, MS, SENSORS

FINISHES, STALL, STALL_EVERY = 10_000, 200 * MS, 5
GO = 30 * MS  # as the probe's settings have it


class Kernel:
    """Stamps each edge, and queues it for both programs."""

    def __init__(self, scratch: Path) -> None:
        (scratch / "stamping").write_bytes(b"\0")
        with (scratch / "stamping").open("r+b") as flag:
            self._stamping = mmap.mmap(flag.fileno(), 1)
        self._queues: dict[str, list[int]] = {name: [] for name in SENSORS}

    def queues(self) -> dict[str, object]:
        """How to start a program with queues of its own."""
        ends = {}
        for name in SENSORS:
            ends[name], ours = os.pipe()
            self._queues[name].append(ours)
        return {"env": {"BENCH_LINES": json.dumps(ends)}, "pass_fds": list(ends.values())}

    def edge(self, name: str, on: bool) -> int:
        self._stamping[0] = 1
        at = time.monotonic_ns()
        for queue in self._queues[name]:
            os.write(queue, lines.EDGE.pack(at, on))
        self._stamping[0] = 0
        return at


def sleep_until(moment: int) -> None:
    time.sleep(max(0, moment - time.monotonic_ns()) / 1e9)


def race(kernel: Kernel, dice: Random, go: int, mice: list[str]) -> dict[str, int]:
    """The mice finish 1 to 20 ms either side of the bowl. Now and then one guesses instead."""
    landing = max(go, time.monotonic_ns()) + 21 * MS
    plan = {m: landing + dice.choice((-1, 1)) * dice.randint(1 * MS, 20 * MS) for m in mice}
    if dice.random() < 0.3:
        plan[mice[0]] = go - dice.randint(1 * MS, 20 * MS)
    stamps = {}
    for name, at in sorted((plan | {"bowl": landing}).items(), key=lambda move: move[1]):
        sleep_until(at)
        stamps[name] = kernel.edge(name, name == "bowl")
    return stamps


def measure(scratch: Path, finishes: int = FINISHES) -> Iterator[Figure]:
    kernel, dice, count = Kernel(scratch), Random(1), Counter[str]()
    worst = {"catbox": 0.0, "plain": 0.0}
    with ExitStack() as stack:
        for _ in range(os.cpu_count() or 2):
            stack.enter_context(programs.started([sys.executable, "-c", "while True: pass"]))
        both = {
            "catbox": stack.enter_context(programs.probe("finishes", scratch, **kernel.queues())),
            "plain": stack.enter_context(programs.plain("finishes", **kernel.queues())),
        }
        for program in both.values():
            programs.line_from(program, "READY")
        away = list(MICE)
        while count["finishes"] < finishes:
            for name in away:
                kernel.edge(name, name != "bowl")
            call = programs.answer_from(both["catbox"])
            go, stalled = call["zero"] + GO, dice.randrange(STALL_EVERY) == 0
            for program in both.values() if stalled else ():
                program.send_signal(signal.SIGSTOP)
            began = time.monotonic_ns()
            stamps = race(kernel, dice, go, [mouse for mouse in MICE if mouse != call["die"]])
            if stalled:
                sleep_until(began + STALL)
                for program in both.values():
                    program.send_signal(signal.SIGCONT)
            print(go, file=both["plain"].stdin, flush=True)  # it is told the true time of go
            answers = {name: programs.answer_from(program) for name, program in both.items()}
            away, landing = list(stamps), stamps.pop("bowl")
            for mouse, at in stamps.items():
                truth = "false_start" if at < go else "escaped" if at <= landing else "captured"
                kind, gap = ("guesses", go - at) if at < go else ("finishes", abs(landing - at))
                count[kind] += MS <= gap <= 20 * MS
                for name, answer in answers.items():
                    verdict, margin = answer.get(mouse, (None, None))
                    count[f"{name} {kind}"] += verdict != truth
                    if kind == "finishes" and margin is not None:
                        worst[name] = max(worst[name], abs(margin - (landing - at) / MS))
            time.sleep(0.004)  # longer than a mouse's settle
    for kind, what in (("finishes", "close finishes"), ("guesses", "guesses just before go")):
        ours, plain = count[f"catbox {kind}"], count[f"plain {kind}"]
        found = f"catbox {ours}, plain {plain}, of {count[kind]:,}"
        yield Figure(f"wrong verdicts: {what}", found, "none", ours == 0)
    found = f"catbox {worst['catbox']:.3f} ms, plain {worst['plain']:.1f} ms"
    yield Figure("worst error in a margin", found)
