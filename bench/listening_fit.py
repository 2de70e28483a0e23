"""Fits the microphone's weights to the children who are kept for tuning, and writes them.

`python -m bench.listening_fit` takes about three minutes. Run it after any change to how words
are found or described. No adult is used, since their recordings' licence would then apply.
"""

import json
from collections.abc import Iterator

import numpy as np

from bench.listening_games import Cast, cast_of, read, throw_of, trimmed
from catbox.core.time import MS
from catbox.devices.audio.samples import RATE, frames_in, length_of
from catbox.devices.audio.voice import CLIPS
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.onset import EARLIEST, LATEST, onset_terms
from catbox.devices.microphone.recogniser import at_speed, speeds_for
from catbox.devices.microphone.settings import MicrophoneSettings
from catbox.devices.microphone.weights import FILE, Numbers, weights
from catbox.devices.microphone.words import HOP, LOOK_BACK, Sound, Word, WordFinder, powers_about

ONE, ANOTHER, TALK = range(3)
# With so few speakers, a word's weights are pulled hard towards 0. Spared are those for "one", for
# any other number, for "W" and "What", for standing out, and the constant.
CAUTION, SPARED = 300.0, [0, 12, 35, -3, -2, -1]


def children_saying(*numbers: int) -> list[Sound]:
    cats = cast_of("children", tuning=True).cats
    return [take for cat in cats for number in numbers for take in cat.get(number, [])]


def box_saying(*keys: str) -> list[Sound]:
    """For the words that no child was recorded saying, in a grown-up's voice and a higher one."""
    return [at_speed(read(CLIPS / f"{key}.wav"), speed) for key in keys for speed in (1, 1.2)]


def calls(takes: list[Sound], count: int, *, one: bool) -> Iterator[tuple[Sound, int, list[Word]]]:
    """The sound round a call, the frame at which it starts, and the words that are found.

    Each take is played at another speed, and half are faded in, to stand for more children.
    """
    cast, random = cast_of("children", tuning=True), np.random.default_rng(one)
    between = random.uniform
    for seed in range(count):
        take = at_speed(takes[seed % len(takes)], between(0.85, 1.12))
        fade = np.interp(range(len(take)), [0, between(0.05, 0.2) * RATE], [between(-0.7, -0.2), 0])
        take = trimmed(take * 10 ** (fade * random.integers(2)), is_one=one)
        sentence = cast.talk[seed % len(cast.talk)][random.integers(RATE // 2) :]
        talk = [at_speed(sentence, between(0.85, 1.1)), random.choice(np.array(cast.talk, object))]
        scene = throw_of(Cast([{1: [take], 2: [take]}], talk), 1000 + seed, honest=one)
        start, lead = frames_in(scene.calls[-1].at), round(between(1.2, 1.3) * RATE)
        sound, finder = scene.sound[start - lead : start + 2 * RATE], WordFinder()
        finder.add(sound)
        yield sound, lead, list(finder.words)


def fitted(terms: Numbers, truths: Numbers, caution: Numbers) -> Numbers:
    """By Newton's method. `terms` go by case, choice and term; `truths` by case and choice."""
    found = np.zeros(terms.shape[2])
    for _ in range(20):
        chances = np.exp(terms @ found)
        chances /= chances.sum(axis=1, keepdims=True)
        spread = terms - np.einsum("nc,nct->nt", chances, terms)[:, None]
        curve = np.einsum("nc,nct,ncu->tu", chances, spread, spread, optimize=True)
        slope = np.einsum("nc,nct->t", chances - truths, terms) + caution * found
        found -= 0.7 * np.linalg.solve(curve + np.diag(caution), slope)
    return found


def onset_weights() -> Numbers:
    terms, truths = [], []
    for sound, start, words in calls(children_saying(1), 600, one=True):
        step = min((word.step for word in words), key=lambda step: abs(step - start), default=0)
        errors = (step - start) / HOP + np.arange(-EARLIEST, LATEST + 1)
        if min(abs(errors)) < 1:
            terms.append(onset_terms(powers_about(sound, step // HOP - 1), LOOK_BACK))
            truths.append((near := np.exp(-(errors**2))) / near.sum())
    return fitted(np.array(terms), np.array(truths), np.ones(terms[0].shape[1]))


def described_words() -> Iterator[tuple[Numbers, int]]:
    recogniser = load_recogniser(MicrophoneSettings())
    for kind, takes, count in (
        (ONE, children_saying(1), 400),
        (ANOTHER, children_saying(*range(2, 10)), 480),
        (ANOTHER, box_saying("call_10", "call_11", "call_12"), 36),
        (TALK, box_saying("chant"), 40),
    ):
        longest = (200 if kind == ONE else 330) * MS
        for turn, (_, start, words) in enumerate(calls(takes, count, one=kind == ONE)):
            for word in words:
                late = length_of(word.start - start)
                is_call, is_talk = -100 * MS < late < longest, not -150 * MS < late < 450 * MS
                if is_call or (is_talk and turn % 3 == 0):
                    tries = [recogniser.terms(word, speed) for speed in speeds_for(word)]
                    yield np.mean(tries, axis=0), kind if is_call else TALK


def word_weights(described: list[tuple[Numbers, int]]) -> Numbers:
    terms = np.array([np.kron(np.eye(3, 2), terms) for terms, _ in described])
    caution = np.full((2, terms.shape[2] // 2), CAUTION)
    caution[:, SPARED] = 0.1
    return fitted(terms, np.eye(3)[[kind for _, kind in described]], caution.ravel()).reshape(2, -1)


def write(**rows: Numbers) -> None:
    rows = weights()._asdict() | rows
    lines = (f'  "{key}": {json.dumps(row.round(3).tolist())}' for key, row in rows.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    weights.cache_clear()


def main() -> None:
    write(onset=onset_weights())
    one, another = word_weights(list(described_words()))
    write(one=one, another=another)


if __name__ == "__main__":
    main()
