"""Makes a clip of a home recording, finding its speech among hiss, hum, fades, taps and breaths.

All is measured in windows of 10 ms. A vowel is told from the rest by having a pitch.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import sqrt
from operator import mul
from statistics import median

from catbox.core.errors import Refusal
from catbox.core.language import N_, _
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.samples import RATE, WINDOW, Samples, levels_of, tidied

_AGAIN = N_("Record just the word, close to the microphone, in a quiet room.")
_COARSE = 4  # pitch is looked for at a quarter of the rate
_PITCHES = range(RATE // _COARSE // 500, RATE // _COARSE // 70)  # as periods


def clip_from(data: bytes, key: str) -> Samples:
    """A sound file as the box plays it: levelled and trimmed, a call to the start of its word."""
    wave, is_call = decoded(data), key.startswith("call_")
    if max(wave, default=0) - min(wave, default=0) >= 4:
        found = _word_in(wave, is_one=key == "call_1") if is_call else _speech_in(wave)
        if samples := tidied(found, is_call=is_call):
            return samples
    raise Refusal(_("It is silent, or was cut short. Record it again."))


def _speech_in(wave: Sequence[float]) -> Sequence[float]:
    """All that stands out from the room, with enough of the room for `tidied` to measure."""
    levels = levels_of(_without_rumble(wave))
    floor = 2 * _room(levels)
    loud = [n for n, level in enumerate(levels) if level > floor]
    return wave[max(loud[0] - 15, 0) * WINDOW : (loud[-1] + 15) * WINDOW] if loud else wave


def _word_in(wave: Sequence[float], *, is_one: bool) -> Sequence[float]:
    """The only word. "One" is held to more, as its start is time zero; it is voiced throughout."""
    clean = _without_rumble(wave)
    levels = levels_of(clean)
    room = _room(levels)
    vowels = _vowels(clean, levels, max(2 * room, max(levels, default=0) / 100))
    held = [vowel for vowel in vowels if not _is_struck(levels[vowel.start : vowel.stop])]
    vowels = held if held or is_one else vowels

    def weight(windows: range) -> float:
        return sum(levels[windows.start : windows.stop])

    vowel = max(vowels, key=weight, default=range(0))
    peak = max(levels[vowel.start : vowel.stop], default=0)
    # In a din nothing is far from a loud window, so the room is measured round the word too.
    around = levels[: max(vowel.start - 30, 0)] + levels[vowel.stop + 40 :]
    din = median(around) if len(around) >= 30 else 0
    if len(vowel) < (12 if is_one else 5) or peak < 8 * max(room, din):
        raise Refusal(_("No clear word was found in it.") + " " + _(_AGAIN))

    floor = max(2 * room, peak / (16 if is_one else 40))
    first = next(n for n in vowel if levels[n] >= floor)
    start = _reach(levels, floor, first, range(-1, -4 if is_one else -30, -1), lull=2)
    end = _reach(levels, floor, vowel[-1], range(1, 50), lull=15)
    word = vowel if is_one else range(start, end + 1)
    rivals = [other for other in vowels if other[-1] < word.start or other.start > word[-1]]
    if len(vowel) > 150 or any(weight(other) > weight(vowel) / 3 for other in rivals):
        raise Refusal(_("It holds more than one word or loud sound.") + " " + _(_AGAIN))
    return wave[start * WINDOW : (end + 4) * WINDOW]


def _without_rumble(wave: Sequence[float]) -> list[float]:
    """Each sample less the mean of the 4 ms around it."""
    half = RATE // 500
    sums = list(accumulate([*wave[:1]] * half + [*wave] + [*wave[-1:]] * half, initial=0.0))
    around = zip(wave, sums, sums[2 * half :], strict=False)
    return [sample - (after - before) / (2 * half) for sample, before, after in around]


def _room(levels: list[float]) -> float:
    """The level well away from anything loud; 0 for a recording that is already trimmed.

    Digital silence and fades are quieter than the room, so it is the upper quartile.
    """
    loud = max(levels, default=0) / 3
    apart = [
        level
        for n, level in enumerate(levels)
        if level > 1 and max(levels[max(n - 25, 0) : n + 20]) < loud
    ]
    return sorted(apart)[len(apart) * 3 // 4] if len(apart) >= 20 else 0


def _vowels(wave: list[float], levels: list[float], floor: float) -> list[range]:
    coarse = [sum(wave[at : at + _COARSE]) for at in range(0, len(wave), _COARSE)]
    runs: list[range] = []
    for n, level in enumerate(levels):
        if level > floor and _has_pitch(coarse, n * WINDOW // _COARSE):
            if runs and _goes_on(runs[-1], n, levels, floor):
                runs[-1] = range(runs[-1].start, n + 1)
            else:
                runs.append(range(n, n + 1))
    return [run for run in runs if len(run) >= 4]


def _goes_on(run: range, n: int, levels: list[float], floor: float) -> bool:
    """A voice may creak for a moment, but it does not die away and start afresh."""
    dip = min(levels[max(n - 6, run.start) : n + 1])
    afresh = 3 * dip < levels[n] and 3 * dip < max(levels[run.start : max(n - 6, 0)], default=0)
    return n - run.stop <= 5 and min(levels[run.stop : n + 1]) > floor and not afresh


def _has_pitch(coarse: list[float], at: int) -> bool:
    size = 5 * WINDOW // _COARSE // 2
    now = coarse[at : at + size]
    power = _dot(now, now)
    for period in _PITCHES:
        later = coarse[at + period : at + period + size]
        if _dot(now, later) > 0.65 * sqrt(power * _dot(later, later)):
            return True
    return False


def _is_struck(levels: list[float]) -> bool:
    """A knock rings too, but it is loudest at once and then only dies away."""
    return max(levels[:2]) > 0.9 * max(levels) and max(levels[12:], default=0) < max(levels) / 2


def _reach(levels: list[float], floor: float, start: int, steps: Iterable[int], lull: int) -> int:
    """How far the sound goes on from `start`, across lulls of so many windows."""
    edge = start
    for n in (start + step for step in steps):
        if not 0 <= n < len(levels) or abs(n - edge) > lull + 1:
            break
        if levels[n] >= floor:
            edge = n
    return edge


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    total: float = sum(map(mul, first, second))
    return total
