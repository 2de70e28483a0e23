"""The soak's box, with every real output on a simulated device, and what goes wrong with them."""

import resource
import socket
import subprocess
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import pytest

from bench.silences import CardClock
from catbox.core.time import SECOND
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.voice import Voice
from catbox.devices.die.led_die import LedDie
from catbox.devices.die.settings import DieSettings
from catbox.devices.displays.hub import Displays
from catbox.journal.folder import Folder
from catbox.journal.writer import RETRY, Writer
from catbox.web.bridge import WebOutput
from catbox.web.site import Site
from tests.devices.audio.room import Room
from tests.devices.die.spi import Pixels
from tests.devices.displays.screens import MatrixOrbital
from tests.devices.displays.usb import Usb
from tests.table import Table
from tests.web.served import record_blips

A_THROW = 7 * SECOND  # about as long as one lasts
UPGRADE = (
    b"GET /api/v1/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
    b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: Y2F0Ym94IHNvYWsgdGVzdA==\r\n\r\n"
)
POST = (
    b"POST /api/v1/games/kitty/commands HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n"
)

Cure = Callable[[], object]


class Mishaps:
    def __init__(
        self, scratch: Path, dice: Random, often: float, count: Counter[str], stack: ExitStack
    ) -> None:
        self._scratch, self._dice, self._often, self._count = scratch, dice, often, count
        self._stack, self._patch = stack, stack.enter_context(pytest.MonkeyPatch.context())
        self._folder = stack.enter_context(Folder(scratch / "data"))
        self.journal = self._folder.journal
        self._wall_time = 1.8e9
        self._cures: dict[str, tuple[int, Cure]] = {}
        self._kinds: dict[str, Callable[[], Cure]] = {
            "displays plugged and pulled": self._display,
            "sound cards lost": lambda: self._sound("unplugged"),
            "sound cards stalled": lambda: self._sound("stalled"),
            "underruns": lambda: self._sound("underrun"),
            "dice that died": self._dead_die,
            "full disks": self._full_disk,
            "jumps of the wall clock": self._clock_jump,
            "clients that misbehaved": self._client,
        }

    def table(self, settings: dict[str, Any], seed: int) -> Table:
        scratch, plugin = self._scratch, self._scratch / "room.so"
        source = Path(__file__).parents[1] / "tests/devices/audio/card.c"
        subprocess.run(
            ["cc", "-shared", "-fPIC", "-DPIC", "-o", plugin, source, "-lasound"], check=True
        )
        room = Room(scratch, plugin)
        self._patch.setenv("ALSA_CONFIG_PATH", str(room.config))
        clock = self.clock = CardClock(room.card)
        self._pixels = Pixels(self._patch, scratch, clock.now)
        (scratch / "dev").mkdir()
        self._usb = Usb(scratch / "dev")
        blips = str(record_blips(scratch / "voice"))
        outputs = [
            Writer(self._folder, lambda: self._wall_time),
            LedDie(DieSettings(device=str(self._pixels.device), slots=True), clock.now),
            voice_output(SoundSettings(device="card", names=False, recordings=blips, volume=100)),
            Displays((), self._usb.ports, self._usb.dev),
        ]
        table = self._table = Table(settings, clock=clock, seed=seed, outputs=outputs)
        given = table.settings
        voice, pages = partial(Voice, given.sound), {"/": []}
        site = Site(given.web, given.sound, voice, given.wires(), pages, (), lambda: None, list)
        self._web = WebOutput(table.box, site, self._folder.path)
        table.box.add_output(self._web)
        self._stack.callback(table.box.close)
        self._stack.callback(self.mend)
        return table

    def strike(self) -> None:
        """Before each throw: some things break, and some that broke a few throws ago are mended."""
        self._pixels.frames.clear()
        self.clock.forget_silences(before=self.clock.now() - A_THROW)
        for kind, begin in self._kinds.items():
            left, cure = self._cures.pop(kind, (0, None))
            if left:
                self._cures[kind] = (left - 1, cure)
            elif cure:
                cure()
            elif self._dice.random() < self._often:
                self._count[kind] += 1
                self._cures[kind] = (self._dice.randrange(10), begin())

    def mend(self) -> None:
        while self._cures:
            self._cures.popitem()[1][1]()
        self._table.wait(RETRY / 1e6 + 1)

    def _sound(self, fault: str) -> Cure:
        """At any moment of the throw, so that some cut a number off."""
        self.clock.break_card(fault, self.clock.now() + self._dice.randrange(A_THROW))
        return lambda: self.clock.mend_card(fault)

    def _dead_die(self) -> Cure:
        self._pixels.dead = True
        return lambda: setattr(self._pixels, "dead", False)

    def _display(self) -> Cure:
        name = {"usb_id": "1b3d:0158", "product": "LK204-25-USB"}
        screen = self._usb.plug(MatrixOrbital, "ttyUSB0", 20, 4, **name)
        if self._dice.random() < 0.3:
            screen.stall()
        return self._usb.pull_all

    def _full_disk(self) -> Cure:
        """No file may grow. The kernel refuses the write, as it does on a full disk."""
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    def _clock_jump(self) -> Cure:
        self._wall_time = self._dice.choice((0, 1.8e9, 4e9))
        return lambda: None

    def _client(self) -> Cure:
        noise = self._dice.randbytes(self._dice.choice((10, 1000, 40_000)))
        behaviours = (UPGRADE, UPGRADE + noise, noise, POST % len(noise) + noise, POST % 99 + b"{")
        port = int(self._web.url.rstrip("/").rpartition(":")[2])
        client = socket.create_connection(("127.0.0.1", port), timeout=10)
        with suppress(ConnectionError):
            client.sendall(self._dice.choice(behaviours))  # and then it never reads
        return client.close
