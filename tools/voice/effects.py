"""The sound effects, made from sine waves. Soft, short and never frightening."""

import numpy as np
from numpy.typing import NDArray

from catbox.devices.audio.samples import RATE

Wave = NDArray[np.float64]


def effects() -> dict[str, Wave]:
    bounces = (0, 0.07, 0.17, 0.25, 0.37, 0.46, 0.60, 0.76, 0.95)
    return {
        "fx_tumble": _mixed(
            *((at, _tap(620 + 110 * (n * 3 % 5)) * 0.9**n) for n, at in enumerate(bounces))
        ),
        "fx_roll": _mixed(
            *((at, _tap(620 + 110 * (n * 3 % 5)) * 0.85**n) for n, at in enumerate(bounces[:5]))
        ),
        "fx_bell": _struck(2093, {1: 1, 1.5: 0.4, 2.76: 0.5}, ring=0.07),  # above the voice
        "fx_bowl": _mixed((0, _tap(420)), (0, _struck(980, {1: 1, 1.7: 0.7}, ring=0.03))),
        "fx_join": _tune(0.09, 7, 12),
        "fx_oops": _mixed((0, _slide(392, 370, 0.18)), (0.2, _slide(311, 262, 0.34))),
        "fx_caught": _mixed((0, _tap(190)), (0.04, _slide(660, 220, 0.36))),
        "fx_escape": _mixed((0, _slide(500, 1400, 0.22)), (0.2, _chime(19))),
        "fx_win": _tune(0.12, 0, 4, 7, 12, 7, 12, 16),
        "fx_card": _flick(),
        "fx_knock": _mixed((0, _tap(240)), (0.17, _tap(225))),
    }


def _moments(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE)) / RATE


def _struck(pitch: float, partials: dict[float, float], ring: float) -> Wave:
    t = _moments(5 * ring)
    tone = sum(size * np.sin(2 * np.pi * pitch * ratio * t) for ratio, size in partials.items())
    return tone * np.exp(-t / ring) * np.minimum(t / 0.002, 1)


def _tap(pitch: float) -> Wave:
    """Wood: partials that are not in tune, and soon gone."""
    return _struck(pitch, {1: 1, 2.4: 0.6, 3.9: 0.3}, ring=0.022)


def _chime(semitones_above_c: int) -> Wave:
    return _struck(523.25 * 2 ** (semitones_above_c / 12), {1: 1, 2: 0.3, 3: 0.1}, ring=0.09)


def _tune(beat: float, *notes: int) -> Wave:
    return _mixed(*((n * beat, _chime(note)) for n, note in enumerate(notes)))


def _slide(start: float, end: float, seconds: float) -> Wave:
    pitch = np.geomspace(start, end, len(_moments(seconds)))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return (np.sin(phase) + 0.3 * np.sin(2 * phase)) * np.hanning(len(phase)) ** 0.3


def _flick() -> Wave:
    hiss = np.random.default_rng(0).normal(size=len(_moments(0.12)))
    return np.convolve(hiss, np.hanning(6), "same") * np.hanning(len(hiss)) ** 2


def _mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its own second."""
    placed = [np.pad(wave, (round(at * RATE), 0)) for at, wave in parts]
    length = max(map(len, placed))
    return np.sum([np.pad(wave, (0, length - len(wave))) for wave in placed], axis=0)
