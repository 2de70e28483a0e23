"""How soon a display shows the scores once it is plugged in, and what watching for one costs."""

import os
import select
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from catbox.core.cues import Board, Row
from catbox.core.inputs import SEATS
from catbox.core.time import SECOND
from catbox.devices.displays.hub import displays_output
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


def main(socket: Path) -> int:
    clock = RealClock()
    output = displays_output((DisplaySettings("serlcd", str(socket), 20, 4),))
    worker = ThreadedOutputWorker(output, clock, print)
    worker.deliver(Board("Throw 1", tuple(Row(seat, seat, 100) for seat in SEATS)))
    time.sleep(1)
    print(f"watching for a display: {share_of_a_core():.3%} of a core")
    waits = []
    for number in range(PLUGS):
        wait, ends = plug(socket)
        waits.append(wait)
        if number == 0:
            print(f"keeping one up to date: {share_of_a_core():.3%} of a core")
        socket.unlink()
        for end in ends:
            os.close(end)
        time.sleep(number / PLUGS)  # so as to come back at every point between two glances
    worker.stop()
    worker.join(clock.now() + SECOND)
    print(f"plug to scores, slowest of {PLUGS}: {max(waits):.2f} s")
    return max(waits) > PROMISE_SECONDS


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(main(Path(folder, "display")))
