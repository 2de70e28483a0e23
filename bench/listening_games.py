"""Throws as a microphone and a mat would give them, with the truth of each.

How often and how soon the players move is assumed.
"""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bench.listening_voices import Cast, read
from catbox.core.inputs import BOWL, COLOURS, Edge
from catbox.core.time import SECOND
from catbox.devices.audio.samples import RATE
from catbox.devices.audio.voice import CLIPS
from catbox.devices.microphone.words import Sound
from catbox.games.kitty.bots import SPEEDS, SPREAD
from catbox.games.kitty.rules.events import Call, Event, Roll

MICE = COLOURS[:4]
CAT_LEVEL = 0.05
# At a family's table: the chances of bolting after a neighbour, of missing "One", of guessing it,
# and of being startled by an early bowl.
FOLLOWS, DAYDREAMS, GUESSES, STARTLED = 0.15, 0.07, 0.03, 0.3


class Scene(NamedTuple):
    """One throw, from time 0."""

    sound: Sound
    table: list[Event]
    calls: list[Call]  # what the Cat really said, and when
    mice: tuple[str, ...] = MICE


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


def throw_of(cast: Cast, seed: int, *, honest: bool, in_one_breath: bool = False) -> Scene:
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
        if number and (number == 1) == honest
    ]
    cat, *last = lasts[seed * 101 % len(lasts)]
    others = [(number, take) for number, takes in cat.items() for take in takes if number > 1]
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
        if random.random() < 0.5 or in_one_breath:
            strikes = any_of(cat[0]) if 0 in cat else read(CLIPS / "strikes.wav")
            now, gap = room.add(strikes, now, between(-4, 0)), between(0, 0.8)
            if in_one_breath:  # its last sound runs into the number
                gap = -np.argmax(abs(strikes[::-1]) > 0.6) / RATE
            now += gap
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


def with_a_family(scene: Scene, seed: int) -> Scene:
    """The same calls and bowl, with one to four mice of any age, who are worse witnesses."""
    random = np.random.default_rng([seed, 2])
    chance, between = random.random, random.uniform
    ages = {mouse: str(random.choice(list(SPEEDS))) for mouse in MICE[: random.integers(1, 5)]}
    [die] = [event.colour for event in scene.table if isinstance(event, Roll)]
    table = [e for e in scene.table if not (isinstance(e, Edge) and e.input in MICE and e.at)]
    landing = next((e.at for e in table if isinstance(e, Edge) and e.input == BOWL and e.on), None)
    feels_the_trapped, hands_on_heads = chance() < 0.5, "four" in ages.values() and chance() < 0.5

    def leaves(mouse: str, signal: int) -> int:
        reach = 0.4 if hands_on_heads and ages[mouse] != "four" else 0
        reaction = random.lognormal(log(SPEEDS[ages[mouse]][0] / 1000), SPREAD)
        return signal + round((reaction + reach + 0.05) * SECOND)

    for call in scene.calls:
        leaving = {m: leaves(m, call.at) for m in ages if chance() < SPEEDS[ages[m]][1]}
        if first := min(leaving.values(), default=None):
            leaving = {m: leaves(m, first) for m in ages if chance() < FOLLOWS} | leaving
        if call.number == 1:
            guess = call.at - round(between(0.05, 0.4) * SECOND)
            runners = [m for m in ages if chance() < (0.1 if m == die else 1 - DAYDREAMS)]
            leaving = {m: guess if chance() < GUESSES else leaves(m, call.at) for m in runners}
        elif call is scene.calls[-1] and landing:
            leaving = {m: leaves(m, landing) for m in ages if chance() < STARTLED} | leaving
        for mouse, at in leaving.items():
            if not landing or at < landing or feels_the_trapped:
                table.append(Edge(at, mouse, False))
            if call is not scene.calls[-1]:
                table.append(Edge(at + round(between(0.6, 1.2) * SECOND), mouse, True))
    return scene._replace(table=table, mice=tuple(ages))
