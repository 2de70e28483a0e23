"""Makes the rig's sounds: a blip as the family's recording of every clip but the calls, and
each call at the rates of a USB microphone."""

from array import array
from importlib.resources import files
from pathlib import Path

import numpy
import soxr

from catbox.devices.audio.samples import RATE, from_wav, to_wav

BLIP = to_wav(array("h", ([4000] * 16 + [-4000] * 16) * 30))

folder, calls = Path("/rig/blips"), Path("/rig/calls")
folder.mkdir()
calls.mkdir()
for clip in (files("catbox.devices.audio") / "clips").iterdir():
    if clip.name.startswith("call_"):
        samples = numpy.array(from_wav(clip.read_bytes()), numpy.int16)
        samples.tofile(calls / f"{clip.name[:-4]}.{RATE}")
        for rate in (44_100, 48_000):
            soxr.resample(samples, RATE, rate).tofile(calls / f"{clip.name[:-4]}.{rate}")
    elif clip.name.endswith(".wav"):
        (folder / clip.name).write_bytes(BLIP)
