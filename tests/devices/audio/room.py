"""A simulated sound card under the real libasound, and a speaker playing to it."""

import ctypes
import mmap
import shutil
import time
from array import array

from catbox.core.cues import Calling, Say
from catbox.core.receipt import Receipt
from catbox.core.time import MS, SECOND
from catbox.devices.audio.best_speaker import voice_output
from catbox.devices.audio.settings import SoundSettings

FAR_FUTURE = 2**60  # so that no real time stamp can pass for a virtual one
SECONDS = 90
SWITCHES = """now epoch rate largest_buffer echo_frames unplugged stalled underrun starts busy
delay_frames decibels muted locked"""
CONFIG = """
pcm_type.room.lib "{plugin}"
pcm.bare {{ type room file "{folder}/room" }}
pcm.card {{ type plug slave.pcm bare }}
pcm.null {{ type null }}
pcm.tape {{ type file slave.pcm null file "{folder}/tape.raw" format raw }}

ctl_type.knobs.lib "{plugin}"
pcm.plughw {{ {by_name} type plug slave.pcm {{ type room file {its_file} }} }}
pcm.sysdefault {{ {by_name} type plug slave.pcm {{ type room shared 1 file {its_shared_file} }} }}
ctl.hw {{ {by_name} type knobs file {its_file} }}
"""
BY_NAME = "@args [ CARD ] @args.CARD.type string"


def offer(output, cue):
    """As the box does before it hands a cue over."""
    if output.will_sign(cue):
        cue.receipt.signer = output.name


class Switches(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int64) for name in SWITCHES.split()]


class Air:
    """One card's switches, and what it has played."""

    def __init__(self, path):
        with path.open("w+b") as file:
            file.truncate(2 * 48_000 * SECONDS)
            self._shared = mmap.mmap(file.fileno(), 0)
        self.card = Switches.from_buffer(self._shared)
        self.card.now = self.card.epoch = FAR_FUTURE
        self.card.rate, self.card.largest_buffer = 16_000, 200_000

    @property
    def now(self):
        return self.card.now

    def air(self, since=FAR_FUTURE):
        """What has sounded between then and now."""
        samples = array("h", self._shared[ctypes.sizeof(Switches) :])
        return samples[self._frame(since) : self._frame(self.now)]

    def sounded(self, since=FAR_FUTURE):
        """When the first and the last sound since then were, if there was any."""
        frames = [n for n, sample in enumerate(self.air(since)) if sample]
        ends = frames and (frames[0], frames[-1])
        return tuple(since + n * SECOND // self.card.rate for n in ends)

    def has_heard(self, samples, since=FAR_FUTURE):
        return samples.tobytes() in self.air(since).tobytes()

    def _frame(self, at):
        return (at - self.card.epoch) * self.card.rate // SECOND


class Room(Air):
    """Its own card is the device "card". Those that are plugged in are listed as Linux would."""

    def __init__(self, folder, plugin):
        super().__init__(folder / "room")
        self.folder, self.config = folder, folder / "asound.conf"
        its_file = f'{{{{ @func concat strings [ "{folder}/card-" $CARD "{{}}" ] }}}}'
        self.config.write_text(
            CONFIG.format(
                plugin=plugin,
                folder=folder,
                by_name=BY_NAME,
                its_file=its_file.format(""),
                its_shared_file=its_file.format("-shared"),
            )
        )
        self.notices = []
        self.ticks = 0
        self.voice = self._due = None
        self._plugged = {}

    def plug(self, name, streams="p"):
        """As udev leaves a new card: turned down. It plays ("p"), records ("c") or both."""
        air = Air(self.folder / f"card-{name}.new")
        (self.folder / f"card-{name}.new").replace(self.folder / f"card-{name}")
        air.card.now, air.card.epoch, air.card.decibels = self.now, self.card.epoch, -20
        self._plugged[name] = air, streams
        self._list_cards()
        return air

    def pull(self, name):
        self._plugged[name][0].card.unplugged = 1
        self._list_cards()

    def share(self, name):
        """Whoever is using the card goes through dmix."""
        (self.folder / f"card-{name}-shared").symlink_to(f"card-{name}")

    def _list_cards(self):
        shutil.rmtree(self.folder / "dev/snd", ignore_errors=True)
        for folder in ("proc/asound", "dev/snd"):
            (self.folder / folder).mkdir(parents=True, exist_ok=True)
        with (self.folder / "proc/asound/cards").open("w") as listing:
            for number, (name, (air, streams)) in enumerate(self._plugged.items()):
                if not air.card.unplugged:
                    print(f"{number:2} [{name:15}]: room - room", file=listing)
                    for stream in streams:
                        (self.folder / f"dev/snd/pcmC{number}D0{stream}").touch()

    def _move_to(self, now):
        for air in (self, *(air for air, _ in self._plugged.values())):
            air.card.now = now

    def use_real_clock(self):
        self.card.now, self.card.epoch = 0, time.monotonic_ns()

    def switch_on(self, device="card", volume=100, **settings):
        self.voice = voice_output(SoundSettings(device=device, volume=volume, **settings))
        self.voice.open(lambda notice: self.notices.append(notice.text))
        self._tick()
        self.wait(100)

    def send(self, cue):
        offer(self.voice, cue)
        self.voice.show(cue, self.now)
        self._tick()
        return getattr(cue, "receipt", None)

    def call(self, number, age_ms=0, bell_ms=0):
        return self.send(Calling(number, Receipt(self.now - age_ms * MS), bell_ms))

    def say(self, *words, age_ms=0):
        return self.send(Say("", words, Receipt(self.now - age_ms * MS)))

    def wait(self, ms, until=lambda: False):
        end = self.now + ms * MS
        while self._due is not None and self._due <= end:
            self._move_to(max(self.now, self._due))
            self._tick()
            if until():
                return
        self._move_to(end)

    def wait_for(self, receipt):
        self.wait(15_000, lambda: receipt.settled)

    def freeze(self, ms):
        """The card plays on while the process does not run."""
        self._move_to(self.now + ms * MS)

    def _tick(self):
        self.ticks += 1
        self._due = self.voice.tick(self.now)
