"""Fits the microphone's weights to the speakers who are kept for tuning, and writes them.

`python -m bench.listening_fit` takes about ten minutes. Run it after any change to how words are
found or described. The English-speaking adults are not used, since their licence would then apply.
"""

from collections.abc import Iterator
from itertools import chain, cycle, islice

import numpy as np

from bench.listening_games import Scene, throw_of
from bench.listening_voices import Cast, Takes, cast_of, read, trimmed
from catbox.core.time import MS
from catbox.devices.audio.samples import RATE, frames_in, length_of
from catbox.devices.audio.voice import CLIPS
from catbox.devices.microphone.listener import MERE_TALK
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.onset import EARLIEST, LATEST, LOOK_AHEAD, onset_terms
from catbox.devices.microphone.recogniser import Recogniser, at_speed, speeds_for
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.devices.microphone.weights import FILE, Numbers, weights
from catbox.devices.microphone.words import (
    APART,
    HOP,
    Sound,
    WordFinder,
    levels_of,
    powers_about,
    steps_up,
)

HIDDEN, ROUNDS, BATCH = 48, 14, 32
ONE, ANOTHER, TALK = range(3)
# With so few speakers, a word's weights are pulled hard towards 0. Spared are those for "one", for
# any other number, for "W" and "What", for being like a call, and the constant.
CAUTION, SPARED = 300.0, [0, 12, 35, -3, -2, -1]


def scenes(cats: list[Takes], count: int, seed: int) -> Iterator[Scene]:
    """Each take is played at another speed, and half are faded in, to stand for more voices.

    The box's lines stand in for grown-ups' talk.
    """
    random, children = np.random.default_rng(seed), cast_of("children", tuning=True).talk
    between = random.uniform
    lines = [path for path in sorted(CLIPS.glob("*.wav")) if path.stat().st_size > 4 * RATE]

    def varied(takes: list[Sound], number: int) -> list[Sound]:
        take = at_speed(takes[random.integers(len(takes))], between(0.85, 1.2))
        fade = np.interp(range(len(take)), [0, between(0.05, 0.2) * RATE], [between(-0.7, -0.2), 0])
        faded = (take * 10 ** (fade * random.integers(2))).astype(np.float32)
        return [trimmed(faded, is_one=number == 1)]

    def talk() -> Sound:
        line = read(lines[random.integers(len(lines))])
        sentence = children[random.integers(len(children))] if random.random() < 0.7 else line
        return at_speed(sentence[random.integers(RATE // 2) :], between(0.7, 1.15))

    for turn, cat in enumerate(islice(cycle(cats), count)):
        others = random.choice([number for number in cat if number > 1], 2).tolist()
        takes = {n: varied(cat[n], n) for n in (0, 1, *others) if n in cat}
        if 0 not in takes:
            takes[0] = varied([read(CLIPS / "strikes.wav")], 0)
        cast = Cast([takes], [talk() for _ in range(3)])
        honest = 1 in takes and random.random() < 0.75
        yield throw_of(cast, seed + turn, honest=honest, in_one_breath=random.random() < 0.3)


def steps_in(scene: Scene) -> Iterator[tuple[Numbers, Numbers]]:
    """The terms of each step in its level, and which hop, or none, is the start of a call."""
    levels, last = levels_of(scene.sound), -APART
    for hop in range(6, len(levels) - LOOK_AHEAD):
        if hop - last < APART or not steps_up(levels, hop):
            continue
        last = hop
        late, number = min(
            ((frames_in(call.at) / HOP - hop - 1, call.number) for call in scene.calls),
            key=lambda call: abs(call[0]),
        )
        if -EARLIEST <= late <= LATEST:
            # Other numbers may begin with a hiss that lies above the band, so they tell less.
            near = np.exp(-(((np.arange(-EARLIEST, LATEST + 1) - late) / (1 + (number > 1))) ** 2))
            truth = np.append(near / near.sum(), 0)
        elif hop % 3 == 0 or abs(late) < 60:
            truth = np.append(np.zeros(EARLIEST + LATEST + 1), 1)
        else:
            continue
        yield onset_terms(powers_about(scene.sound, hop)).astype(np.float16), truth


def onset_weights(steps: list[tuple[Numbers, Numbers]]) -> list[Numbers]:
    """By Adam, with weight decay."""
    terms, truths = (np.array(each) for each in zip(*steps, strict=True))
    random = np.random.default_rng(0)
    shapes = ((terms.shape[2], HIDDEN), (HIDDEN,))
    layers = [(0.05 * random.normal(size=shape)).astype(np.float32) for shape in shapes]
    means, squares = ([0 * layer for layer in layers] for _ in range(2))
    turns = ROUNDS * len(terms) // BATCH
    for turn in range(turns):
        batch = random.integers(len(terms), size=BATCH)
        given = terms[batch].reshape(-1, terms.shape[2]).astype(np.float32)
        hidden = np.maximum(given @ layers[0], 0)
        scores = np.pad((hidden @ layers[1]).reshape(BATCH, -1), ((0, 0), (0, 1)))
        chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        errors = (chances - truths[batch])[:, :-1].ravel().astype(np.float32)
        slopes = given.T @ (np.outer(errors, layers[1]) * (hidden > 0)), errors @ hidden
        rate = 0.003 * min(turn / 200, 1 - turn / turns)
        for layer, mean, square, slope in zip(layers, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.1 * layer)
    return layers


def words_in(scene: Scene, recogniser: Recogniser) -> Iterator[tuple[Numbers, int]]:
    """The model's terms for each word that is not mere talk, and which kind it truly is."""
    finder = WordFinder()
    finder.add(scene.sound)
    for word in finder.words:
        if word.called >= MERE_TALK and (kind := kind_of(word.start, scene)) is not None:
            yield np.mean([recogniser.terms(word, s) for s in speeds_for(word)], axis=0), kind


def kind_of(start: int, scene: Scene) -> int | None:
    """None for a stray part of a call."""
    for call in scene.calls:
        late = length_of(start) - call.at
        if -100 * MS < late < (200 if call.number == 1 else 330) * MS:
            return ONE if call.number == 1 else ANOTHER
        if -150 * MS < late < 450 * MS:
            return None
    return TALK


def word_weights(words: list[tuple[Numbers, int]]) -> Numbers:
    """A logistic regression, by Newton's method."""
    terms = np.array([np.kron(np.eye(3, 2), terms) for terms, _ in words])
    truths = np.eye(3)[[kind for _, kind in words]]
    cautions = np.full((2, terms.shape[2] // 2), CAUTION)
    cautions[:, SPARED] = 0.1
    caution, found = cautions.ravel(), np.zeros(terms.shape[2])
    for _ in range(20):
        chances = np.exp(terms @ found)
        chances /= chances.sum(axis=1, keepdims=True)
        spread = terms - np.einsum("nc,nct->nt", chances, terms)[:, None]
        curve = np.einsum("nc,nct,ncu->tu", chances, spread, spread, optimize=True)
        slope = np.einsum("nc,nct->t", chances - truths, terms) + caution * found
        found -= 0.7 * np.linalg.solve(curve + np.diag(caution), slope)
    return found.reshape(2, -1)


def write(**rows: Numbers) -> None:
    np.savez(FILE, allow_pickle=False, **weights()._asdict() | rows)
    weights.cache_clear()


def main() -> None:
    children, arabic = (cast_of(group, tuning=True).cats for group in ("children", "Arabic"))
    made_up = [cat for code in ("de", "es", "fr", "zh") for cat in cast_of(code, tuning=True).cats]
    throws = chain(
        scenes(children, 2000, 10_000), scenes(arabic, 1600, 20_000), scenes(made_up, 800, 30_000)
    )
    hidden, onset = onset_weights([step for scene in throws for step in steps_in(scene)])
    write(hidden=hidden, onset=onset)

    box = {n: [read(CLIPS / f"call_{n}.wav")] for n in (10, 11, 12)}  # which no child recorded
    throws = chain(scenes(children, 780, 40_000), scenes([box], 24, 50_000))
    recogniser = load_recogniser(MicrophoneSettings())
    one, another = word_weights([word for scene in throws for word in words_in(scene, recogniser)])
    write(one=one, another=another)


if __name__ == "__main__":
    main()
