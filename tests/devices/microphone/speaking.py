"""A Cat who speaks with the box's own clips, whose first sample is their first sound."""

import ctypes
from array import array

import soxr

from catbox.core.time import SECOND
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.samples import RATE
from catbox.devices.audio.voice import CLIPS
from tests.devices.audio.room import Switches


def clip(key, gain=0.3, rate=RATE):
    sound = soxr.resample(decoded((CLIPS / f"{key}.wav").read_bytes()), RATE, rate)
    return array("h", (round(gain * n) for n in sound.tolist()))


def speak(room, samples, at):
    with (room.folder / "room").open("r+b") as air:
        air.seek(ctypes.sizeof(Switches) + 2 * ((at - room.card.epoch) * room.card.rate // SECOND))
        air.write(samples.tobytes())
