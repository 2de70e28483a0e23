"""Takes of a clip by a Piper voice. Needs the extra `voice`.

Piper never says a line the same way twice, and now and then it mumbles, so each gets several.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import AudioChunk, PhonemeType, PiperVoice, SynthesisConfig

from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import SEATS
from catbox.core.language import pgettext
from catbox.devices.audio.samples import FULL_SCALE, LOUDNESS, RATE, Samples, loudness, tidied
from catbox.devices.audio.vocabulary import is_call

REPOSITORY = "rhasspy/piper-voices"
NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
TAKES = 24
_ENDS = ".!?,\u3002\uff01\uff1f"

Wave = NDArray[np.float64]


def fetched(name: str) -> Path:
    """The model's file, with its configuration beside it."""
    if not (parts := NAME.fullmatch(name)):
        raise Refusal(
            f"{quoted(name)} is not the name of a Piper voice. Give one like de_DE-thorsten-medium."
        )
    region, language, speaker, quality = parts.groups()
    file = f"{language}/{region}/{speaker}/{quality}/{name}.onnx"
    try:
        hf_hub_download(REPOSITORY, f"{file}.json")
        return Path(hf_hub_download(REPOSITORY, file))
    except Exception as error:  # the hub's errors and its HTTP library's share no other base
        raise Refusal(
            f"The voice {name} could not be fetched from {REPOSITORY}. Check its name and the "
            "internet, or copy its .onnx and .onnx.json files to a folder and give --folder."
        ) from error


class Piper:
    def __init__(self, model: Path) -> None:
        try:
            self._voice = PiperVoice.load(model, include_alignments=True)
        except Exception as error:  # nor do those of json, protobuf and onnxruntime
            raise Refusal(
                f"{quoted(model, 200)} is not a Piper voice, or has no {model.name}.json beside "
                "it. Fetch both files again."
            ) from error
        self._run_up = ""
        if self._voice.config.phoneme_type == PhonemeType.ESPEAK:
            # Translators: never heard. Any few words that could lead up to a quotation.
            words = pgettext("run-up for a voice", "Then she said")
            # As phonemes, so that the colon is sure to be there in any language.
            self._run_up = f"[[{''.join(self._voice.phonemize(words)[0]).rstrip(_ENDS + ': ')}:]] "

    def takes(self, key: str, text: str) -> Iterator[Samples]:
        """Those with no flaw that can be measured."""
        for number in range(TAKES):
            samples = self._take(key, text, number)
            if not _is_flawed(key, text, samples):
                yield samples

    def _take(self, key: str, text: str, number: int) -> Samples:
        """Takes differ in their ending, their pace and whether a short line has a run-up.

        Piper learnt from whole sentences, and garbles a word on its own.
        """
        is_short = len(text.split()) <= 2
        run_up = self._run_up if is_short != (number % 4 == 3) else ""
        endings = ".!," if key in SEATS or key.startswith("number") else ",.!"
        ending = "" if text[-1] in _ENDS else endings[number % 3]
        pace = (1.5 if is_call(key) else 1.0) * (1 + number // 4 * 0.06)
        config = SynthesisConfig(length_scale=pace, noise_scale=0.5, noise_w_scale=0.5)
        said = list(self._voice.synthesize(run_up + text + ending, config, include_alignments=True))
        rate = self._voice.config.sample_rate
        gap = np.zeros(rate // 8)
        wave = np.concatenate([gap[:0], *(x for s in said for x in (s.audio_float_array, gap))])
        if run_up:
            wave = wave[_end_of_run_up(wave, said[0]) :]
        return tidied(_at_our_rate(wave * FULL_SCALE, rate), is_call=is_call(key))


def _at_our_rate(wave: Wave, rate: int) -> list[float]:
    """Through the spectrum, which is cleaner than what the box can afford at run time."""
    if not (length := len(wave) * RATE // rate):
        return []
    spectrum = np.fft.rfft(wave)[: length // 2 + 1]
    resampled: list[float] = (np.fft.irfft(spectrum, length) * length / len(wave)).tolist()
    return resampled


def _end_of_run_up(wave: Wave, sentence: AudioChunk) -> int:
    """The quietest moment near the colon. A word begins a little before Piper says it does."""
    if not (sounds := sentence.phoneme_alignments):
        return len(wave)  # it cannot be told from the word, so the take is wasted
    ends = np.cumsum([sound.num_samples for sound in sounds])
    colon = [sound.phoneme for sound in sounds].index(":")
    start, end = (ends[colon - 1] + ends[colon]) // 2, ends[colon + 1]
    energy = np.convolve(wave**2, np.ones(sentence.sample_rate // 100), "same")
    return int(start + np.argmin(energy[start:end]))


def _is_flawed(key: str, text: str, samples: Samples) -> bool:
    """Faults that a recogniser would forgive."""
    if not samples:
        return True
    if is_call(key) and (len(samples) >= RATE or loudness(samples) < 0.95 * LOUDNESS):
        return True  # it drags, or is too peaky to be levelled
    starts_cut_off = max(map(abs, samples[: RATE // 1000])) > 1.5 * LOUDNESS  # a "k" is less
    # A digit or a Chinese character stands for several letters.
    letters = sum(8 if sign.isdigit() else 4 if sign >= "\u2e80" else 1 for sign in text)
    return starts_cut_off or len(samples) > RATE * (0.6 + 0.09 * letters)
