"""The edges that a mat's sensors give as the bodies move over them."""

from collections.abc import Iterator
from math import hypot
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.bodies import assumed
from bench.bodies.hands import Floats, Motion
from bench.bodies.world import STEP
from catbox.core.inputs import BOWL, Edge
from catbox.core.time import from_ms
from catbox.games.kitty.mat import NOSE_WIDTH, Layout, Mouse, Strip, point


class Fitted(NamedTuple):
    """One bought part, where the parent really fixed it."""

    name: str
    x: float
    y: float
    reach: float
    hysteresis: float
    lag_ms: float


def fit(layout: Layout, dice: Random) -> list[Fitted]:
    part = assumed.PARTS[layout.kind]
    return [
        Fitted(
            sensor.name,
            *(mark + dice.uniform(*assumed.FITTING) for mark in sensor.at),
            *(dice.uniform(*span) for span in (part.reach, part.hysteresis, part.lag_ms)),
        )
        for sensor in layout.sensors
    ]


def edges(
    layout: Layout, sensors: list[Fitted], motion: Motion, one: int, dice: Random
) -> Iterator[Edge]:
    """Each input's level at time 0, then its changes. `one` is when "One" was called."""
    part = assumed.PARTS[layout.kind]
    start = one + from_ms(motion.start_ms)
    mice = np.stack(list(motion.mice.values()))
    for sensor in sensors:
        gap = _gap(layout, part, sensor, mice, motion.bowl)
        on = _latched(gap < sensor.reach - sensor.hysteresis, gap > sensor.reach)
        if part.shadow:
            under = np.hypot(*(motion.bowl[:, :2] - (sensor.x, sensor.y)).T) < layout.rim
            on |= under & (motion.bowl[:, 2] < dice.uniform(*part.shadow))
        yield from _changes(sensor.name, on, start + from_ms(sensor.lag_ms), part.bounce_ms, dice)
    yield from _changes(BOWL, bowl_switch(layout, motion), start, assumed.CONTACT_BOUNCE_MS, dice)


def bowl_switch(layout: Layout, motion: Motion) -> NDArray[np.bool_]:
    """The rim must join a tape on the bowl's pin to one on ground."""
    a, b = (
        np.any([_pressed(layout, s, motion.bowl) for s in layout.strips if wire in s.tape], axis=0)
        for wire in "AB"
    )
    return np.asarray(a & b)


def _pressed(layout: Layout, strip: Strip, bowl: Floats) -> NDArray[np.bool_]:
    """Whether the rim crosses a strip of foam, and is low enough there to dent it."""
    along = complex(*point(strip.bearing, 1))
    middle = (complex(*strip.at) - bowl[:, 0] - 1j * bowl[:, 1]) / along
    crossing = np.sqrt(np.maximum(0, layout.rim**2 - middle.imag**2))
    height = _rim_height(bowl, (crossing + 1j * middle.imag) * along)
    on_it = np.abs(crossing - middle.real) < strip.length / 2
    return np.asarray(on_it & (height < layout.foam_height - assumed.DENT_TO_CONDUCT))


def _rim_height(bowl: Floats, place: NDArray[np.complex128]) -> Floats:
    """`place` is from the bowl's middle."""
    return bowl[:, 2] + place.imag * bowl[:, 3] - place.real * bowl[:, 4]


def _gap(layout: Layout, part: assumed.Part, sensor: Fitted, mice: Floats, bowl: Floats) -> Floats:
    """From a sensor to the nearest thing that it can sense, at each step."""
    here = complex(sensor.x, sensor.y)
    on_mouse = (here - mice[..., 0] - 1j * mice[..., 1]) * np.exp(-1j * mice[..., 3])
    if layout.magnetic:
        return np.asarray(np.abs(on_mouse - 1j * layout.mouse.magnet).min(axis=0))
    gap = _outside(layout.mouse, np.abs(on_mouse.real), on_mouse.imag).min(axis=0)
    if not part.sees_up_to:
        return np.asarray(gap)
    on_bowl = here - bowl[:, 0] - 1j * bowl[:, 1]
    rim = np.abs(np.abs(on_bowl) - layout.rim - assumed.RIM_WIDTH / 2) - assumed.RIM_WIDTH / 2
    return np.where(_rim_height(bowl, on_bowl) < part.sees_up_to, np.minimum(gap, rim), gap)


def _outside(mouse: Mouse, aside: Floats, ahead: Floats) -> Floats:
    """How far a point is outside a mouse's outline, given its place from the rump."""
    taper, snout = mouse.haunch - NOSE_WIDTH / 2, mouse.length - mouse.shoulder
    cheek = (aside - mouse.haunch) * snout + (ahead - mouse.shoulder) * taper
    flank = np.hypot(aside, np.minimum(0, ahead - mouse.haunch)) - mouse.haunch
    return np.maximum(np.maximum(flank, ahead - mouse.length), cheek / hypot(taper, snout))


def _latched(near: NDArray[np.bool_], far: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Between near and far, a sensor stays as it was. A mouse is slid in over it."""
    decided = np.where(near | far, np.arange(len(near)), 0)
    return ~far[np.maximum.accumulate(decided)]


def _changes(
    name: str, on: NDArray[np.bool_], start: int, bounce_ms: assumed.Range | None, dice: Random
) -> Iterator[Edge]:
    yield Edge(0, name, bool(on[0]))
    steps = np.flatnonzero(on[1:] != on[:-1]) + 1
    times = [start + from_ms(1000 * STEP * step) for step in steps]
    for step, at, following in zip(steps, times, [*times[1:], None], strict=False):
        level = bool(on[step])
        yield Edge(at, name, level)
        bounce = from_ms(dice.uniform(*bounce_ms)) if bounce_ms else 0
        if bounce and (following is None or at + bounce < following):
            yield from (Edge(at + bounce // 2, name, not level), Edge(at + bounce, name, level))
