"""One throw: children pull their mice, the Cat slams the bowl, and MuJoCo says where all went."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, log, radians, sin, sqrt
from random import Random
from typing import Any

import mujoco
import numpy as np
from mujoco import rollout
from numpy.typing import NDArray

from bench.bodies import assumed
from bench.bodies.world import MM, STEP, build
from catbox.games.kitty.mat import Layout, point

Floats = NDArray[np.floating[Any]]

WATCHED = 0.3  # s after the landing
TAIL = 0.4  # m from a resting rump to the far end of the hand's path
SLACK = 2.0  # m of tail: a hand that does not pull
DENT = 1.0  # mm by which a mouse may seem to be inside the wall that holds it


@dataclass(frozen=True)
class Motion:
    """Where everything was at each step, in mm and radians."""

    start_ms: float  # of the first step, from "One"
    frozen: str
    mice: dict[str, Floats]  # the rump's x, y and z, and the nose's direction from the y axis
    bowl: Floats  # the middle of the rim's x, y and z, and its lean about x and y
    lifted: bool
    caught: frozenset[str]  # wholly under the bowl when it is lifted, or at the end
    propping: frozenset[str]  # under its rim then


def throws(layout: Layout, scatter: float, count: int, seed: str) -> Iterator[Motion]:
    """`scatter` is the standard deviation of the Cat's aim on each axis."""
    model = build(layout)
    data = mujoco.MjData(model)
    for number in range(count):
        yield _throw(layout, model, data, scatter, Random(f"{seed}/{number}"))


def _throw(
    layout: Layout, model: mujoco.MjModel, data: mujoco.MjData, scatter: float, dice: Random
) -> Motion:
    frozen = dice.choice(list(layout.slots))
    starts = {name: _reaction(dice) for name in layout.slots if name != frozen}
    cat, fall = _reaction(dice), _seconds(dice, assumed.DROP_MS)
    landing, lifted = cat + fall, dice.random() < assumed.LIFTS
    lift = landing + (_seconds(dice, assumed.LIFTS_AFTER_MS) if lifted else WATCHED)
    times = np.arange(min(cat, *starts.values()) - 4 * STEP, landing + WATCHED, STEP)

    mujoco.mj_resetData(model, data)
    controls = np.empty((len(times), model.nu))
    for place, (name, bearing) in enumerate(layout.slots.items()):
        x, y = _set_down(layout, data.qpos[7 * place :], bearing, dice)
        east, north = point(bearing + dice.gauss(0, assumed.CROOKED), TAIL)
        model.site(f"{name}_hand").pos = (x + east, y + north, 0.001)
        model.actuator_forcerange[place, 0] = -dice.uniform(*assumed.STRENGTH)
        controls[:, place] = _pull(times, starts.get(name), landing, dice)

    first = len(layout.slots)
    aim = [dice.gauss(0, scatter * MM) for _ in "xy"]
    lean = [radians(dice.gauss(0, assumed.LEAN)) for _ in "xy"]
    data.qpos[7 * first : 7 * first + 5] = controls[:, first:] = (*aim, assumed.DROP * MM, *lean)
    kg = assumed.HAND_KG + assumed.BOWL_KG
    controls[:, first + 2] = np.select(
        [times < cat, times < landing, times < lift, times < lift + 0.1],
        [
            0,
            -kg * 2 * assumed.DROP * MM / fall**2,
            -dice.uniform(*assumed.PRESS),
            kg * dice.uniform(*assumed.LIFT),
        ],
    )

    whole = mujoco.mjtState.mjSTATE_FULLPHYSICS
    state = np.empty(mujoco.mj_stateSize(model, whole))
    mujoco.mj_getState(model, data, state, whole)
    (states,), _ = rollout.rollout(model, data, state, controls[None])
    if data.warning.number.any():
        raise RuntimeError("the simulation became unstable")
    places = states[:, 1:]  # after the time
    mice = {name: _pose(places[:, 7 * place :]) for place, name in enumerate(layout.slots)}
    bowl = places[:, 7 * first : 7 * first + 5] * (1 / MM, 1 / MM, 1 / MM, 1, 1)
    last = min(len(times) - 1, int(np.searchsorted(times, lift)))
    spans = {name: _span(layout, pose[last], bowl[last]) for name, pose in mice.items()}
    caught = frozenset(name for name, (_, far) in spans.items() if far <= layout.rim + DENT)
    return Motion(
        start_ms=1000 * (times[0] + STEP),
        frozen=frozen,
        mice=mice,
        bowl=bowl,
        lifted=lifted,
        caught=caught,
        propping=frozenset(name for name, (near, _) in spans.items() if near < layout.rim) - caught,
    )


def _reaction(dice: Random) -> float:
    return dice.lognormvariate(log(assumed.MEDIAN_REACTION_MS), assumed.REACTION_SPREAD) / 1000


def _seconds(dice: Random, span_ms: assumed.Range) -> float:
    return dice.uniform(*span_ms) / 1000


def _set_down(layout: Layout, joint: Floats, bearing: float, dice: Random) -> tuple[float, float]:
    """Anyhow, so long as the mouse is between the walls of its lane."""
    outline = np.array(layout.mouse.outline()) @ (1, 1j)
    while True:
        out, aside = (dice.gauss(0, assumed.SET_DOWN) for _ in "xy")
        askew = radians(dice.gauss(0, assumed.ASKEW))
        if np.abs(aside - (outline * np.exp(1j * askew)).real).max() < layout.lane / 2:
            break
    x, y = point(bearing, (layout.rump + out) * MM, aside * MM)
    turn = radians(180 - bearing) + askew
    joint[:7] = (x, y, 0, cos(turn / 2), 0, 0, sin(turn / 2))
    return x, y


def _pull(times: Floats, start: float | None, landing: float, dice: Random) -> Floats:
    """How much tail the hand leaves, at each step."""
    if start is None:
        return np.full(len(times), SLACK)
    pull, stroke = dice.uniform(*assumed.PULL), dice.uniform(*assumed.STROKE) * MM
    gone = np.minimum(stroke, pull * np.maximum(0, times - start) ** 2 / 2)
    meets_rim = start + sqrt(2 * 30 * MM / pull)
    held = times - max(landing, meets_rim) - _seconds(dice, assumed.NOTICES_MS)
    habit, tug = dice.random(), _seconds(dice, assumed.TUG_MS)
    slack = times < start
    if habit < assumed.LETS_GO:
        slack |= held > 0
    elif habit < assumed.LETS_GO + assumed.TUGS:
        slack |= (held > 0) & (held % (2 * tug) < tug)
    return np.where(slack, SLACK, TAIL - gone)


def _pose(joint: Floats) -> Floats:
    w, i, j, k = joint[:, 3:7].T
    turn = np.arctan2(2 * (w * k - i * j), 1 - 2 * (i * i + k * k))
    return np.column_stack([joint[:, :3] / MM, turn])


def _span(layout: Layout, mouse: Floats, bowl: Floats) -> tuple[float, float]:
    """How far from the bowl's middle the nearest and the furthest parts of a mouse are."""
    outline = np.array(layout.mouse.outline()) @ (1, 1j) * np.exp(1j * mouse[3])
    reach = np.abs(outline + complex(*(mouse[:2] - bowl[:2])))
    return reach.min(), reach.max()
