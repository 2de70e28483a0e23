"""A speech recogniser that is told nothing of what it should hear."""

import re

import numpy as np
from piper.phonemize_espeak import EspeakPhonemizer
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from catbox.devices.audio.samples import FULL_SCALE, RATE, Samples

_SAME = {"100": "hundred", "1000": "thousand", "winds": "wins"}
_IN_FULL = {"m": " am", "ve": " have", "ll": " will"}  # which Whisper shortens as it likes


class Listener:
    def __init__(self, model: str) -> None:
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._processor = WhisperProcessor.from_pretrained(model)
        self._model = WhisperForConditionalGeneration.from_pretrained(model)
        self._phonemizer = EspeakPhonemizer()

    def hear(self, samples: Samples) -> str:
        wave = np.pad(np.array(samples) / FULL_SCALE, RATE // 4)
        features = self._processor(wave, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language="en", max_new_tokens=64)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()

    def agrees(self, heard: str, text: str) -> bool:
        """By sound, not spelling: "won", "one" and "1" are the same."""
        return self._sounds(heard) == self._sounds(text)

    def _sounds(self, text: str) -> str:
        text = re.sub(r"'(m|ve|ll)\b", lambda short: _IN_FULL[short[1]], text.lower())
        words = re.findall(r"[a-z]+|\d+", text.replace("'", ""))
        spelt = (_SAME.get(word, word) for word in words)
        sounds = (self._phonemizer.phonemize("en-gb-x-rp", word)[0] for word in spelt)
        return re.sub(r"[\u02c8\u02cc\u02d0\s]", "", "".join(map("".join, sounds)))  # no stress
