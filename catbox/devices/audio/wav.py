"""WAV files of our own samples. For anybody else's, see `decoding.py`."""

import io
import wave
from array import array

from catbox.devices.audio.samples import RATE, Samples


def to_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, len(samples), "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def from_clip(data: bytes) -> Samples:
    """The quick way back from `to_wav`."""
    with wave.open(io.BytesIO(data)) as reader:
        return array("h", reader.readframes(reader.getnframes()))
