"""The Moonshine speech model: features of a word in any language, and its meaning in English."""

import json
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import onnxruntime

from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.model import DECODER, ENCODER, SPELLINGS, TOKENS
from catbox.devices.microphone.weights import Numbers, weights
from catbox.devices.microphone.words import Sound, Word

# A word is tried at several speeds. Slowed down, a child sounds like those whom the model knows.
FOR_HIGH_VOICES, FOR_LOW_VOICES = (0.85, 1, 0.75), (1, 0.9)
LOW_VOICE = 175  # Hz
SETTLED = 7  # log odds: once this sure, the other speeds are not tried
LIKELY_A_NUMBER = 0.05  # low, since it is asked chiefly of a word that the bowl followed
CLEARLY_THAT_NUMBER = 0.9  # the box would rather name no number than a wrong one

_STARTS = (*ascii_uppercase, "What")  # which begins the chant, and is much like "One"


class Recogniser:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in (ENCODER, DECODER)
        )
        tokens = json.loads((folder / TOKENS).read_bytes())
        self._numbers = np.array([np.isin(np.char.lower(tokens), n.split()) for n in SPELLINGS])
        self._starts = np.array([np.char.startswith(tokens, start) for start in _STARTS])

    def in_english(self, word: Word) -> tuple[float, int | None]:
        """The log odds that it was "One", and what it was if not, as `Heard.number` has it."""
        tries = []
        for speed in speeds_for(word):
            tries.append(self.terms(word, speed))
            one, number = weighed(np.mean(tries, axis=0))
            if abs(one) >= SETTLED:
                break
        return one, number

    def states(self, sound: Sound) -> Numbers:
        """The encoder's, one for each 24 ms."""
        frames = np.arange(len(sound))
        fade = np.minimum(1, np.minimum(frames / 320, frames[::-1] / 640))
        padded = np.pad(0.08 * fade * sound / (sound.std() + 1e-6), (RATE // 10, RATE // 5))
        [[states]] = self._encoder.run(None, {"input_values": padded[None].astype(np.float32)})
        return np.asarray(states)

    def terms(self, word: Word, speed: float) -> Numbers:
        """The log chances that the word is each number, is any but 1, and begins in each way.

        Then how much it is like a call, and a constant.
        """
        chances = self._chances(at_speed(word.sound, speed))
        numbers = self._numbers @ chances
        logs = np.log(np.array([*numbers, numbers[1:].sum(), *self._starts @ chances]) + 1e-6)
        return np.append(logs, [np.clip(word.called, -4, 4), 1])

    def _chances(self, sound: Sound) -> Sound:
        """Of each first token."""
        start, states = np.zeros((1, 1), np.int64), self.states(sound)[None]
        [logits] = self._decoder.run(None, {"input_ids": start, "encoder_hidden_states": states})
        chances: Sound = np.exp(logits[0, 0, 1:] - np.logaddexp.reduce(logits[0, 0, 1:]))
        return chances


def weighed(terms: Numbers) -> tuple[float, int | None]:
    one, another = weights().one @ terms, weights().another @ terms
    not_one = np.logaddexp(another, 0)
    others = terms[1 : len(SPELLINGS)]
    if np.exp(another - not_one) < LIKELY_A_NUMBER:
        return float(one - not_one), 0
    is_clear = np.exp(others.max() - np.logaddexp.reduce(others)) >= CLEARLY_THAT_NUMBER
    return float(one - not_one), 2 + int(others.argmax()) if is_clear else None


def speeds_for(word: Word) -> tuple[float, ...]:
    """A low voice repeats itself over a long period, and over no short one."""
    likeness = np.fft.irfft(np.abs(np.fft.rfft(word.sound)))
    high, low = np.split(likeness[RATE // 450 : RATE // 70], [RATE // LOW_VOICE - RATE // 450])
    return FOR_LOW_VOICES if high.max() < 0.9 * low.max() else FOR_HIGH_VOICES


def at_speed(sound: Sound, speed: float) -> Sound:
    """As a tape would play it, so the pitch changes too."""
    return (np.fft.irfft(np.fft.rfft(sound), round(len(sound) / speed)) / speed).astype(np.float32)
