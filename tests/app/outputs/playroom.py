"""A box with its real die, voice and displays on simulated devices, and players like clockwork."""

import threading

from catbox.core.inputs import BOWL, CAT
from catbox.core.time import SECOND
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.die.led_die import LedDie
from catbox.devices.die.settings import DieSettings
from catbox.devices.displays.hub import Displays
from tests.app.outputs.lockstep import Lockstep
from tests.devices.die.spi import Pixels
from tests.devices.displays.screens import HomeMade, MatrixOrbital
from tests.devices.displays.usb import Usb
from tests.table import Table

START = 10**7 * SECOND  # later than any real time stamp
SEED = 6
MICE = ("red", "green", "blue")
REACTIONS_MS = {"red": 399, "green": 401, "blue": 99, BOWL: 400}  # each 1 ms from another verdict
SETTINGS = {
    "players": {CAT: "Mum", "red": "Dad", "green": "Gran"},
    "game": {"throws_each": 1},
    "pace": {"chant": False, "chance_of_one": 0.5, "gap_ms": 700, "pause_ms": 400},
}


class Playroom(Table):
    def __init__(self, room, monkeypatch, folder):
        self.room = room
        room.card.now = room.card.epoch = START
        clock = Lockstep(START, lambda now: setattr(room.card, "now", now))
        self.pixels = Pixels(monkeypatch, folder, clock.now)
        (folder / "dev").mkdir()
        self.usb = Usb(folder / "dev")
        self.lcd = self.plug_lcd()
        self.oled = self.usb.plug(HomeMade, "ttyACM1", 16, 8, product="catbox display 16x8")
        self.outputs = {
            "die": LedDie(DieSettings(device=str(self.pixels.device), slots=True), clock.now),
            "voice": voice_output(SoundSettings(device="card", names=False)),
            "displays": Displays((), self.usb.ports, self.usb.dev),
        }
        self._hung = set()
        self._let_go = threading.Event()
        clock.stuck = lambda output: (
            output in self._hung or (output.name == "die" and self.pixels.hung.is_set())
        )
        super().__init__(SETTINGS, clock=clock, seed=SEED)
        for output in self.outputs.values():
            self.box.add_output(output)
        clock.watch(self.box)
        self.throws = {}

    def plug_lcd(self):
        name = {"usb_id": "1b3d:0158", "product": "LK204-25-USB"}
        return self.usb.plug(MatrixOrbital, "ttyUSB0", 20, 4, **name)

    def hang(self, name):
        """Its thread goes in and never comes out."""
        output = self.outputs[name]

        def never_return(now):
            self._hung.add(output)
            self._let_go.wait()

        output.tick = never_return

    def kill(self, name):
        """It raises, however often it is opened again."""
        self.outputs[name].tick = lambda now: 1 // 0

    def play_throw(self):
        """Everyone reacts to "One" as they always do, if it comes, and then tidies up."""
        self.until_phase("call")
        self.until(lambda: self.view.call == 1 or self.view.phase != "call")
        if self.view.call == 1:
            moves = {name: ms for name, ms in REACTIONS_MS.items() if name != self.view.die}
            if last := self.throw(**moves):
                self.throws[last.number] = last

    def play_on(self):
        while self.view.phase != "over":
            self.play_throw()
            self.until(lambda: self.view.phase in ("roll", "over"))

    def close(self):
        self._let_go.set()
        self.pixels.flowing.set()
        self.box.close()
