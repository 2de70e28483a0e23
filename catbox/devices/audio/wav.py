"""WAV files of our own samples. For anybody else's, see `decoding.py`.

The shipped lines are G.711 mu-law, which is half the size. It is read here by table, since
miniaudio imports numpy wherever that is installed, and the first word would wait for it.
"""

import io
import struct
import wave
from array import array
from bisect import bisect
from itertools import pairwise

from catbox.devices.audio.samples import RATE, Samples

_HEADER = struct.Struct("<4sI8sIHHIIHH4sI")
_FORMAT = slice(20, 22)
_MU_LAW = 7
_SIZES = [((8 * (step % 16) + 132) << (step // 16)) - 132 for step in range(128)]
_LEVELS = [-size for size in reversed(_SIZES)] + _SIZES[::-1]  # by code
_LOW, _HIGH = (bytes(level >> shift & 0xFF for level in _LEVELS) for shift in (0, 8))


def to_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, len(samples), "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def to_small_wav(samples: Samples) -> bytes:
    between = [(low + high) / 2 for low, high in pairwise(_SIZES)]
    codes = bytes((127 if each < 0 else 255) - bisect(between, abs(each)) for each in samples)
    codes += b"\xff" * (len(codes) % 2)  # a chunk's size is even
    form = (_MU_LAW, 1, RATE, RATE, 1, 8)
    size = len(codes)
    return _HEADER.pack(b"RIFF", 36 + size, b"WAVEfmt ", 16, *form, b"data", size) + codes


def from_clip(data: bytes) -> Samples:
    """The quick way back from `to_wav` or `to_small_wav`."""
    if int.from_bytes(data[_FORMAT], "little") == _MU_LAW:
        codes = data[_HEADER.size :]
        frames = bytearray(2 * len(codes))
        frames[0::2], frames[1::2] = codes.translate(_LOW), codes.translate(_HIGH)
        return array("h", frames)
    with wave.open(io.BytesIO(data)) as reader:
        return array("h", reader.readframes(reader.getnframes()))
