"""From the second look to the verdict on every output, with 50 browsers watching.

The box is a process of its own, with a die on a simulated SPI bus, a display on a pty, a voice on
ALSA's null device and a journal on the disk. This process is the browsers and the display.
"""

import asyncio
import os
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

import aiohttp
import pytest

from bench import programs
from bench.figures import Figure, percentile
from bench.peers import work
from bench.probes import ENDLESS, NO_SUSPENSE
from catbox.app.assembly import Plan, assemble
from catbox.core import script
from catbox.core.cues import Called, Cue, Say, Scene
from catbox.core.interfaces import Output
from catbox.core.time import MS
from catbox.devices.audio.alsa_speaker import AlsaSpeaker
from catbox.devices.pins.simulated import Hands
from catbox.games.kitty.rules.commands import Start
from catbox.settings.reading import settings_from
from tests.devices.die.spi import Pixels

THROWS, BROWSERS, LOOK = 200, 50, 250 * MS


class Players(Output):
    """The mice flee, the bowl lands and rebounds, and everything is put back after the verdict."""

    hears = (Scene, Called)

    def __init__(self, hands: Hands) -> None:
        self.settled: list[int] = []  # the second look of each throw, when its verdict falls due
        self._hands, self._phase = hands, ""

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Called):
            for number, mouse in enumerate(work.MICE):
                self._hands.move(mouse, False, cue.at + (150 + number) * MS)
            self._hands.move("bowl", True, cue.at + 450 * MS, (4 * MS, 9 * MS))
            self.settled.append(cue.at + 450 * MS + LOOK)
        elif self._phase != cue.public.phase:
            self._phase = cue.public.phase
            for name in work.SENSORS if self._phase in ("lobby", "gather") else ():
                self._hands.move(name, name != "bowl", now)

    def tick(self, now: int) -> int | None:
        return self._hands.act(now)


def be_the_box(scratch: Path, display: str) -> None:
    patch, spoken = pytest.MonkeyPatch(), []
    pixels, show = Pixels(patch, scratch, time.monotonic_ns), AlsaSpeaker.show

    def take_up(speaker: AlsaSpeaker, cue: Cue, now: int) -> None:
        show(speaker, cue, now)
        if isinstance(cue, Say):
            spoken.append(time.monotonic_ns())

    # The voice takes up every line, but the game gives each only a moment, or this takes an hour.
    patch.setattr(AlsaSpeaker, "show", take_up)
    patch.setattr(AlsaSpeaker, "will_sign", lambda speaker, cue: False)
    patch.setattr(script, "READING_TIME", 2 * MS)
    settings = {
        "game": ENDLESS | {"arm_ms": 50},
        "pace": NO_SUSPENSE | {"gap_ms": 150},
        "die": {"device": str(pixels.device), "slots": True},
        "displays": [{"kind": "serlcd", "port": display, "columns": 20, "rows": 4}],
        "sound": {"device": "null"},
    }
    with assemble(
        settings_from(settings), Plan(pins="simulated", data=scratch, web=True, port=0)
    ) as rig:
        players, box = Players(Hands(rig.pins)), rig.box
        box.add_output(players, inline=True)
        box.host("kitty")
        work.answer(rig.web.url)
        box.run(deadline=box.now + 3000 * MS)
        box.obey(Start())
        box.run(lambda: len(players.settled) > THROWS)
    lit = [at for at, _ in pixels.frames]
    work.answer({"settled": players.settled[:THROWS], "die": lit, "voice": spoken})


async def watch(box: programs.Program, glass: int) -> tuple[list[int], dict[str, list[list[int]]]]:
    loop, drawn, browsers = asyncio.get_running_loop(), [], [[] for _ in range(BROWSERS)]
    loop.add_reader(glass, lambda: os.read(glass, 4096) and drawn.append(time.monotonic_ns()))

    async def browse(session: aiohttp.ClientSession, url: str, seen: list[int]) -> None:
        async with session.ws_connect(url.rstrip("/") + "/api/v1/stream") as stream:
            async for message in stream:
                if '"phase":"verdict"' in message.data:
                    seen.append(time.monotonic_ns())

    url = await asyncio.to_thread(programs.answer_from, box)
    async with aiohttp.ClientSession() as session:
        watching = asyncio.gather(*(browse(session, url, seen) for seen in browsers))
        inside = await asyncio.to_thread(programs.answer_from, box)
        await watching
    outputs = {"die": [inside["die"]], "display": [drawn], "voice": [inside["voice"]]}
    return inside["settled"], outputs | {f"the last of {BROWSERS} browsers": browsers}


def measure(scratch: Path) -> Iterator[Figure]:
    glass, port = os.openpty()
    command = [sys.executable, "-m", "bench.verdicts", scratch, os.ttyname(port)]
    with programs.started(command) as box:
        settled, outputs = asyncio.run(watch(box, glass))
    for name, each in outputs.items():
        waits = [max(times[bisect_left(times, at)] for times in each) - at for at in settled]
        middle, p99 = (percentile(waits, share) / MS for share in (0.5, 0.99))
        found = f"p99 {p99:.1f} ms after the look   (median {middle:.1f})"
        yield Figure(f"verdict to {name}", found, "under 20", p99 < 20)


if __name__ == "__main__":
    be_the_box(Path(sys.argv[1]), sys.argv[2])
