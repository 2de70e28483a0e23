"""Throws as a microphone would hear them, built from real voices, with the truth of each.

Speakers are split by name alone. Of the children in order of their number, the first, third and so
on are for tuning, as is the first adult; the rest are for measuring. Chatter is split with them.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from catbox.core.inputs import BOWL, COLOURS, Edge
from catbox.core.time import SECOND
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.samples import FULL_SCALE, RATE
from catbox.devices.audio.voice import CLIPS
from catbox.devices.microphone.words import Sound
from catbox.games.kitty.rules.events import Call, Event, Roll

VOICES = Path(__file__).parents[2] / "shared" / "data" / "voices"
MICE = COLOURS[:4]
CAT_LEVEL = 0.05


class Cast(NamedTuple):
    cats: list[dict[int, list[Sound]]]  # each one's takes of each number
    talk: list[Sound]


class Scene(NamedTuple):
    """One throw, from time 0."""

    sound: Sound
    table: list[Event]
    calls: list[Call]  # what the Cat really said, and when


def cast_of(group: str, *, tuning: bool = False) -> Cast:
    takes: dict[str, dict[int, list[Sound]]] = defaultdict(lambda: defaultdict(list))
    chosen = _half(group, tuning)
    for path in sorted((VOICES / group).glob("*.wav")):
        number, speaker, _ = path.stem.split("_")
        if speaker in chosen:
            takes[speaker][int(number)].append(read(path))
    tuned_on = _half("children", tuning=True)
    talk = sorted((VOICES / "talk").glob("*.wav"))
    return Cast(
        [dict(numbers) for numbers in takes.values()],
        [read(path) for path in talk if (path.stem[1:5] in tuned_on) == tuning],
    )


def _half(group: str, tuning: bool) -> list[str]:
    speakers = sorted({path.stem.split("_")[1] for path in (VOICES / group).glob("*.wav")})
    tuned_on = speakers[::2] if group == "children" else speakers[:1]
    return [speaker for speaker in speakers if (speaker in tuned_on) == tuning]


@cache
def read(path: Path) -> Sound:
    sound = np.array(decoded(path.read_bytes()), np.float32) / FULL_SCALE
    return trimmed(sound - sound.mean(), is_one=path.name.startswith("1_"))


def trimmed(sound: Sound, *, is_one: bool) -> Sound:
    """From its true start: the first 10 ms within 30 dB of its loudest.

    "One" has no gap in it, so a click or a breath that a gap parts from it is left out.
    """
    levels = sound[: len(sound) // 160 * 160].reshape(-1, 160).std(axis=1)
    sounding = levels[levels > levels.max() / 10]
    quiet = levels < levels.max() / 31.6
    start = int(np.argmin(quiet))
    if is_one:
        start = max(np.flatnonzero(quiet[: np.argmax(levels)]) + 1, default=start)
    return sound[160 * start :] / np.sqrt(np.mean(sounding**2))


class Room:
    """Levels are in dB against the Cat's voice, and times in seconds."""

    def __init__(self, random: Generator) -> None:
        self._random = random
        self._dry = np.zeros(40 * RATE, np.float32)

    def add(self, sound: Sound, at: float, level: float = 0) -> float:
        """Returns when it ends."""
        start = round(at * RATE)
        self._dry[start : start + len(sound)] += sound * 10 ** (level / 20)
        return at + len(sound) / RATE

    def heard(self, until: float) -> Sound:
        """With an echo of 0.3 to 0.6 s, 3 to 12 dB down, and pink noise 20 to 35 dB down."""
        random, frames = self._random, round(until * RATE)
        time = np.arange(RATE // 2) / RATE
        echo = random.normal(size=len(time)) * 10 ** (-3 * time / random.uniform(0.3, 0.6))
        echo[: RATE // 200] = 0
        echo *= 10 ** (-random.uniform(3, 12) / 20) / np.linalg.norm(echo)
        echo[0] = 1
        size = (frames + len(echo)) // 2**15 * 2**15 + 2**15
        wet = np.fft.irfft(np.fft.rfft(self._dry[:frames], size) * np.fft.rfft(echo, size))
        slope = np.maximum(np.fft.rfftfreq(size, 1 / RATE), 50) ** -0.5
        noise = np.fft.irfft(np.fft.rfft(random.normal(size=size)) * slope)
        wet += noise / noise.std() * 10 ** (-random.uniform(20, 35) / 20)
        gain = CAT_LEVEL * 10 ** (random.uniform(-8, 8) / 20)
        return np.clip(wet[:frames] * gain, -1, 1).astype(np.float32)


def throw_of(cast: Cast, seed: int, *, honest: bool) -> Scene:
    """Up to two other numbers, then the bowl: on "One" if `honest`, else on another number."""
    random = np.random.default_rng([seed, honest])
    between = random.uniform

    def any_of(choices: list[Sound]) -> Sound:
        return choices[random.integers(len(choices))]

    # Every take of the last word gets its turn, so that no speaker is favoured by the draw.
    lasts = [
        (cat, number, take)
        for cat in cast.cats
        for number, takes in cat.items()
        for take in takes
        if (number == 1) == honest
    ]
    cat, *last = lasts[seed * 101 % len(lasts)]
    others = [(number, take) for number, takes in cat.items() for take in takes if number != 1]
    words = [others[n] for n in random.integers(len(others), size=random.integers(3))] + [last]

    room, die = Room(random), COLOURS[random.integers(len(COLOURS))]
    table: list[Event] = [Edge(0, name, name != BOWL) for name in (*MICE, BOWL)]
    table.append(Roll(SECOND, die))
    calls, now = [], 1.2

    def move(name: str, at: float, on: bool) -> None:
        table.append(Edge(round(at * SECOND), name, on))

    for turn, (number, take) in enumerate(words, 1):
        for _ in range(2):  # two children's sentences at once stand in for the chant
            room.add(any_of(cast.talk)[: 2 * RATE], now + between(0, 0.1), between(-9, -3))
        now += 2.1 + between(0.15, 0.8)
        if random.random() < 0.5:
            now = room.add(read(CLIPS / "strikes.wav"), now, between(-4, 0)) + between(0, 0.8)
        if random.random() < 0.5:  # somebody talks on through the number
            room.add(any_of(cast.talk)[: 3 * RATE], now - between(0.3, 1.5), between(-20, -10))
        room.add(take, now, between(-2, 3))
        calls.append(Call(round(now * SECOND), number))
        if turn < len(words):
            if random.random() < 0.25:  # a mouse is fooled, and is put back
                fooled, left = MICE[random.integers(len(MICE))], now + between(0.25, 0.6)
                move(fooled, left, False)
                move(fooled, left + between(0.6, 1.2), True)
            now += between(1, 1.6)

    landing = now + between(0.3, 1.1)
    for mouse in MICE:
        runs = (0.1 if mouse == die else 0.9) if honest else 0.15
        if random.random() < runs:
            guesses = random.random() < 0.03
            delay = between(-0.4, -0.05) if guesses else 0.2 + random.lognormal(-1.4, 0.5)
            move(mouse, now + delay, False)
    if not honest or random.random() < 0.97:  # now and then a Cat forgets the bowl
        move(BOWL, landing, True)
        bang = random.normal(size=RATE // 5) * np.exp(-np.arange(RATE // 5) / (0.02 * RATE))
        room.add(bang.astype(np.float32), landing, between(0, 12))
    if random.random() < 0.5:  # squeals
        room.add(any_of(cast.talk)[: RATE * 3 // 2], now + between(0.5, 1.2), between(-9, 0))
    return Scene(room.heard(now + 4), table, calls)
