"""How likely a word is to be "One", another number, or talk, by two small recognisers together."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import pocketsphinx
from numpy.typing import NDArray

from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.model import DECODER, ENCODER, SPELLINGS, TOKENS
from catbox.devices.microphone.words import Sound, Word

# A logistic regression, fitted to the children that bench/listening_games.py keeps for tuning.
# Its terms: 1; Moonshine's log chances of "one", of any word like it, and of the likeliest other
# number; whether PocketSphinx says "one"; and how far the word stands out, in tens of dB.
_WEIGHTS = np.array(
    [
        [-0.14, 0.89, 0.58, -0.12, 2.38, 2.63],  # "One"
        [0.14, 0.11, 0.08, 0.71, -0.41, 1.66],  # another number
        [0, 0, 0, 0, 0, 0],  # talk
    ]
)
CLEAREST = 25  # dB
LIKELY_A_NUMBER = 0.2  # low, since it is asked chiefly of a word that the bowl followed

_SOUNDS = {
    **{"one": "W AH N", "one(2)": "W AA N", "one(3)": "W AA NG", "two": "T UW"},
    **{"three": "TH R IY", "four": "F AO R", "five": "F AY V", "six": "S IH K S"},
    **{"seven": "S EH V AH N", "eight": "EY T", "nine": "N AY N", "ten": "T EH N"},
    **{"eleven": "IH L EH V AH N", "twelve": "T W EH L V"},
}


class Recogniser:
    def __init__(self, folder: Path) -> None:
        self._moonshine, self._sphinx = _Moonshine(folder), _Sphinx()

    def recognise(self, word: Word) -> tuple[int, float]:
        """The number, or 0 for talk, and how sure it is that the word was "One", or was not."""
        sound = word.sound / (word.sound.std() + 1e-6)
        numbers, like_one = self._moonshine.log_chances(sound)
        says_one = self._sphinx.says_one(sound)
        terms = [
            1,
            numbers[0],
            like_one,
            max(numbers[1:]),
            says_one,
            min(word.clear, CLEAREST) / 10,
        ]
        odds = np.exp(_WEIGHTS @ np.array(terms))
        one, another, _ = (odds / odds.sum()).tolist()
        if one >= 0.5:
            return 1, round(one, 3)
        number = 2 + int(np.argmax(numbers[1:])) if another >= LIKELY_A_NUMBER else 0
        return number, round(1 - one, 3)


class _Moonshine:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        self._encoder, self._decoder = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in (ENCODER, DECODER)
        )
        words = json.loads((folder / TOKENS).read_bytes())
        self._numbers = [np.isin(np.char.lower(words), each.split()) for each in SPELLINGS]
        self._like_one = np.char.startswith(words, "W") | np.isin(words, ["Run", "On"])

    def log_chances(self, sound: Sound) -> tuple[list[float], float]:
        """That it starts with each number, and with a word like "one", such as "what"."""
        frames = np.arange(len(sound))
        faded = sound * np.minimum(1, np.minimum(frames / 320, frames[::-1] / 640))
        padded = np.pad(0.08 * faded, (RATE // 10, RATE // 5)).astype(np.float32)
        [states] = self._encoder.run(None, {"input_values": padded[None]})
        start = np.zeros((1, 1), np.int64)
        [logits] = self._decoder.run(None, {"input_ids": start, "encoder_hidden_states": states})
        scores = logits[0, 0, 1:]
        scores = scores - _log_sum(scores)
        return [_log_sum(scores[each]) for each in self._numbers], _log_sum(scores[self._like_one])


class _Sphinx:
    """Must choose one of the twelve numbers, whatever was said."""

    def __init__(self) -> None:
        self._decoder = decoder = pocketsphinx.Decoder(
            lm=None, dict=None, loglevel="FATAL", cmn="batch", bestpath=False
        )
        for word, phones in _SOUNDS.items():
            decoder.add_word(word, phones, False)
        numbers = "|".join(word for word in _SOUNDS if word.isalpha())
        decoder.add_jsgf_string("numbers", f"#JSGF V1.0; grammar n; public <n> = {numbers};")
        decoder.activate_search("numbers")

    def says_one(self, sound: Sound) -> bool:
        samples = np.clip(2000 * sound, -32_000, 32_000).astype(np.int16)
        self._decoder.start_utt()
        self._decoder.process_raw(samples.tobytes(), full_utt=True)
        self._decoder.end_utt()
        guess = self._decoder.hyp()
        return guess is not None and guess.hypstr == "one"


def _log_sum(logs: NDArray[np.float32]) -> float:
    return float(np.logaddexp.reduce(logs))
