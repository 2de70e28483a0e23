"""A family's own recordings, as short as can be, for every clip but the calls."""

from array import array
from importlib.resources import files
from pathlib import Path

from catbox.devices.audio.wav import to_wav

BLIP = to_wav(array("h", ([4000] * 16 + [-4000] * 16) * 30))

folder = Path("/rig/blips")
folder.mkdir()
for clip in (files("catbox.devices.audio") / "clips").iterdir():
    if clip.name.endswith(".wav") and not clip.name.startswith("call_"):
        (folder / clip.name).write_bytes(BLIP)
