"""Sound as 16-bit mono samples at one rate, and the few things that are done to it."""

import io
import wave as wave_file
from array import array
from collections.abc import Sequence
from math import sqrt
from operator import add, mul
from typing import TYPE_CHECKING

from catbox.core.time import MS, SECOND

if TYPE_CHECKING:
    Samples = array[int]
else:
    Samples = array  # it takes no subscript before Python 3.12

RATE = 16_000
FULL_SCALE = 32_767
LOUDNESS = 0.14 * FULL_SCALE  # the RMS of every clip while it sounds: -17 dB
AUDIBLE = round(0.01 * FULL_SCALE)  # -40 dB

WINDOW = RATE // 100
_LULL = 20  # windows of quiet that a word may hold, as "eight" does before its "t"


def frames_in(nanoseconds: int) -> int:
    return nanoseconds * RATE // SECOND


def length_of(frames: int) -> int:
    return frames * SECOND // RATE


def silence(frames: int) -> Samples:
    return array("h", bytes(2 * max(frames, 0)))


def pause(milliseconds: int) -> Samples:
    return silence(frames_in(milliseconds * MS))


def to_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave_file.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, len(samples), "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def from_wav(data: bytes) -> Samples:
    """The way back from `to_wav`; empty if it is damaged. `decoding.py` reads other files."""
    try:
        with wave_file.open(io.BytesIO(data)) as reader:
            return array("h", reader.readframes(reader.getnframes()))
    except (EOFError, RuntimeError, ValueError, wave_file.Error):
        return silence(0)


def at_volume(samples: Samples, percent: int) -> Samples:
    """The square makes equal steps of the control sound about equal."""
    gain = min(max(percent, 0), 100) ** 2
    return array("h", [sample * gain // 10_000 for sample in samples])


def mixed(first: Samples, second: Samples, at: int) -> Samples:
    """`second` starts at frame `at`. If the two would clip, `first` is turned down beneath it."""
    under, over = first[at : at + len(second)], second[: max(len(first) - at, 0)]
    if max(map(abs, map(add, under, over)), default=0) > FULL_SCALE:
        pairs = zip(under, over, strict=True)
        room = min(((FULL_SCALE - abs(b)) / abs(a) for a, b in pairs if a * b > 0), default=1)
        under = array("h", [int(sample * room) for sample in under])
    both = array("h", map(add, under, over))
    rest = second[len(both) :] + first[at + len(both) :]
    return first[:at] + silence(at - len(first)) + both + rest


def loudness(wave: Sequence[float]) -> float:
    """The RMS of the stretches that sound, so that pauses do not count."""
    levels = levels_of(wave)
    quiet = max(levels, default=0) / 10
    sounding = [level for level in levels if level > quiet]
    return _rms(sounding) if sounding else 0.0


def tidied(wave: Sequence[float], *, is_call: bool = False) -> Samples:
    """As loud as every other clip, and starting on its first audible sample. Empty if silent.

    A blip just ahead of a sentence may be "the"; ahead of a call it is a smack of the lips.
    """
    offset = sum(wave) / max(len(wave), 1)
    wave = [sample - offset for sample in wave]
    level = loudness(wave)
    if level < 1:
        return silence(0)
    gain = min(LOUDNESS / level, FULL_SCALE / max(map(abs, wave)))
    samples = array("h", [round(sample * gain) for sample in wave])
    start, end = _sounding(samples, first_lull=4 if is_call else _LULL)
    return samples[start:end]


def _sounding(samples: Samples, first_lull: int) -> tuple[int, int]:
    """Where the sound starts and ends, leaving out a room's hiss and the click of a key."""
    levels = levels_of(samples)
    peaks = [max(map(abs, samples[at : at + WINDOW])) for at in range(0, len(samples), WINDOW)]
    hiss = min(filter(None, peaks))
    floor = max(AUDIBLE, min(2 * hiss, max(peaks) // 8)) if _has_lulls(levels) else AUDIBLE
    held = [min(levels[n : n + 4]) for n in range(len(levels))]  # a click does not last 40 ms
    enough = max(held) / 5
    body = [n for n, level in enumerate(held) if level >= enough]

    def edge(window: int, step: int, longest_lull: int) -> int:
        ahead = window + step
        while 0 <= ahead < len(peaks) and abs(ahead - window) <= longest_lull:
            if peaks[ahead] >= floor:
                window = ahead
            ahead += step
        return window

    # A word dies away below what counts as a start, so it is given a little longer.
    first, last = edge(body[0], -1, first_lull), edge(body[-1], 1, _LULL) + 3
    window = range(first * WINDOW, len(samples))
    return next((n for n in window if abs(samples[n]) >= floor), window.start), last * WINDOW


def _has_lulls(levels: list[float]) -> bool:
    """Is there a stretch of the room alone? A recording that is already trimmed has none."""
    quietest = min(filter(None, levels))
    return sum(0 < level < 2 * quietest for level in levels) >= 10


def levels_of(wave: Sequence[float]) -> list[float]:
    """The RMS of each window."""
    return [_rms(wave[at : at + WINDOW]) for at in range(0, len(wave), WINDOW)]


def _rms(wave: Sequence[float]) -> float:
    squares: float = sum(map(mul, wave, wave))
    return sqrt(squares / len(wave))
