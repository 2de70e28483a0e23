"""How soon a display shows the scores once it is plugged in, and what watching for one costs."""

import os
import select
import time
from collections.abc import Iterator
from pathlib import Path

from bench.figures import Figure
from catbox.core.cues import Board, Row
from catbox.core.inputs import SEATS
from catbox.core.time import SECOND
from catbox.devices.displays.hub import Displays
from catbox.devices.displays.settings import DisplaySettings
from catbox.runtime.clock import RealClock
from catbox.runtime.output_worker import ThreadedOutputWorker

PLUGS, IDLE_SECONDS, PROMISE_SECONDS = 12, 5, 2


def share_of_a_core() -> float:
    began = time.process_time()
    time.sleep(IDLE_SECONDS)
    return (time.process_time() - began) / IDLE_SECONDS


def plug(socket: Path) -> tuple[float, tuple[int, int]]:
    """Seconds until the last player's score has come down a pty, and the pty's two ends."""
    glass, port = os.openpty()
    began, received = time.monotonic(), b""
    socket.symlink_to(os.ttyname(port))
    while b"white" not in received and select.select([glass], [], [], 10)[0]:
        received += os.read(glass, 4096)
    return time.monotonic() - began, (glass, port)


def measure(scratch: Path) -> Iterator[Figure]:
    socket, clock = scratch / "display", RealClock()
    output = Displays((DisplaySettings("serlcd", str(socket), 20, 4),))
    worker = ThreadedOutputWorker(output, clock, print)
    worker.deliver(Board("Throw 1", tuple(Row(seat, seat, 100) for seat in SEATS)))
    time.sleep(1)
    yield Figure("watching for a display", f"{share_of_a_core():.3%} of a core")
    waits = []
    for number in range(PLUGS):
        wait, ends = plug(socket)
        waits.append(wait)
        if number == 0:
            yield Figure("keeping one up to date", f"{share_of_a_core():.3%} of a core")
        socket.unlink()
        for end in ends:
            os.close(end)
        time.sleep(number / PLUGS)  # so as to come back at every point between two glances
    worker.stop()
    worker.join(clock.now() + SECOND)
    yield Figure(
        f"plug to scores, slowest of {PLUGS}",
        f"{max(waits):.2f} s",
        f"at most {PROMISE_SECONDS}",
        max(waits) <= PROMISE_SECONDS,
    )
