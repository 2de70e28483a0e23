"""WAV files. The standard library writes them, but reads no float or extensible ones in 3.11."""

import io
import struct
import sys
import wave
from array import array
from collections.abc import Sequence
from math import isfinite

from catbox.core.errors import Refusal
from catbox.devices.audio.samples import FULL_SCALE, RATE, Samples, resampled

LONGEST_SECONDS = 20

_PCM, _FLOAT, _A_LAW, _MU_LAW, _EXTENSIBLE = 1, 3, 6, 7, 0xFFFE
_CURE = "Save it as a 16-bit PCM WAV file."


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


def from_wav(data: bytes) -> Sequence[float]:
    """Any ordinary WAV file, as mono at our rate on the 16-bit scale."""
    chunks = _chunks(data)
    form, body = chunks.get(b"fmt ", b""), chunks.get(b"data")
    if len(form) < 16 or body is None:
        raise Refusal("It is cut short or damaged. Record it again.")
    coding, channels, rate, _, frame, _ = struct.unpack_from("<HHIIHH", form)
    if coding == _EXTENSIBLE:
        coding = int.from_bytes(form[24:26], "little")
    if not (1 <= channels <= 8 and 4000 <= rate <= 192_000 and frame and frame % channels == 0):
        raise Refusal(f"Its rate or its number of channels is unusual. {_CURE}")
    frames = len(body) // frame
    mixed = body[: frames * frame]
    if coding in (_PCM, _FLOAT, _A_LAW, _MU_LAW) and frames > LONGEST_SECONDS * rate:
        raise Refusal(f"It is longer than {LONGEST_SECONDS} seconds. Cut it down.")
    values = _decoded(mixed, coding, frame // channels)
    if channels > 1:
        tracks = (values[channel::channels] for channel in range(channels))
        values = [sum(moment) / channels for moment in zip(*tracks, strict=True)]
    return resampled(values, rate)


def _chunks(data: bytes) -> dict[bytes, bytes]:
    if data[:4] not in (b"RIFF", b"RF64") or data[8:12] != b"WAVE":
        raise Refusal(f"It is not a WAV file, whatever its name. {_CURE}")
    chunks: dict[bytes, bytes] = {}
    at = 12
    while at + 8 <= len(data) and not {b"fmt ", b"data"} <= chunks.keys():
        name, size = struct.unpack_from("<4sI", data, at)
        if not name.strip(b"\0"):
            break
        if name == b"data" and not size:  # a recorder that was stopped never filled the size in
            size = len(data)
        chunks[name] = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return chunks


def _decoded(body: bytes, coding: int, width: int) -> Sequence[float]:
    if coding == _PCM and width == 1:
        return [(byte - 128) * 256 for byte in body]
    if coding == _PCM and width <= 4:
        top = bytearray(len(body) // width * 2)  # the two bytes that matter most
        top[0::2], top[1::2] = body[width - 2 :: width], body[width - 1 :: width]
        samples = array("h", top)
        if sys.byteorder == "big":
            samples.byteswap()
        return samples
    if coding == _FLOAT and width in (4, 8):
        values = struct.unpack(f"<{len(body) // width}{'f' if width == 4 else 'd'}", body)
        return [min(max(value, -8), 8) * FULL_SCALE if isfinite(value) else 0 for value in values]
    if coding in (_A_LAW, _MU_LAW) and width == 1:
        table = [_a_law(byte) if coding == _A_LAW else _mu_law(byte) for byte in range(256)]
        return [table[byte] for byte in body]
    raise Refusal(f"It is compressed in a way that catbox cannot read. {_CURE}")


def _mu_law(byte: int) -> int:
    exponent, mantissa = divmod(~byte & 0x7F, 16)
    size = ((8 * mantissa + 132) << exponent) - 132
    return size if byte & 0x80 else -size


def _a_law(byte: int) -> int:
    exponent, mantissa = divmod((byte ^ 0x55) & 0x7F, 16)
    size = (16 * mantissa + 264) << (exponent - 1) if exponent else 16 * mantissa + 8
    return size if byte & 0x80 else -size
