"""Render each line that is new or has changed: python -m tools.voice.render [KEY...]

Piper never says a line the same way twice, and now and then it mumbles. So a line gets several
takes, and the first that a recogniser understands is kept. Keys that are named are done again.
"""

import json
import sys
from functools import cache

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import AudioChunk, PiperVoice, SynthesisConfig

from catbox.app.catalogue import all_lines
from catbox.core.inputs import SEATS
from catbox.devices.audio.samples import FULL_SCALE, LOUDNESS, RATE, Samples, loudness, tidied
from catbox.devices.audio.vocabulary import EFFECTS
from catbox.devices.audio.voice import CLIPS
from catbox.devices.audio.wav import to_wav
from tools.voice.effects import effects
from tools.voice.listener import Listener

VOICE = "en/en_GB/cori/high/en_GB-cori-high.onnx"
RECOGNISER = "openai/whisper-base"
SCRIPT = CLIPS / "script.json"  # what each clip was rendered from
TAKES = 24
RUN_UP = "Then she said: "  # Piper learnt from whole sentences, and garbles a word on its own


@cache
def piper() -> PiperVoice:
    model, config = (hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json"))
    return PiperVoice.load(model, config, include_alignments=True)


@cache
def listener() -> Listener:
    return Listener(RECOGNISER)


def at_our_rate(wave: NDArray[np.float64], rate: int) -> NDArray[np.float64]:
    """Through the spectrum, which is cleaner than what the box can afford at run time."""
    length = len(wave) * RATE // rate
    return np.fft.irfft(np.fft.rfft(wave)[: length // 2 + 1], length) * length / len(wave)


def end_of_run_up(wave: NDArray[np.float64], sentence: AudioChunk) -> int:
    """The quietest moment near the colon. A word begins a little before Piper says it does."""
    sounds = sentence.phoneme_alignments
    ends = np.cumsum([sound.num_samples for sound in sounds])
    colon = [sound.phoneme for sound in sounds].index(":")
    start, end = (ends[colon - 1] + ends[colon]) // 2, ends[colon + 1]
    energy = np.convolve(wave**2, np.ones(sentence.sample_rate // 100), "same")
    return start + int(np.argmin(energy[start:end]))


def take(key: str, text: str, number: int) -> Samples:
    """Takes differ in their ending, their pace and whether a short line has a run-up."""
    is_short = len(text.split()) <= 2
    run_up = RUN_UP if is_short != (number % 4 == 3) else ""
    endings = ".!," if key in SEATS or key.startswith("number") else ",.!"
    ending = "" if text[-1] in ".!?," else endings[number % 3]
    pace = (1.5 if key.startswith("call_") else 1.0) * (1 + number // 4 * 0.06)
    config = SynthesisConfig(length_scale=pace, noise_scale=0.5, noise_w_scale=0.5)
    sentences = list(piper().synthesize(run_up + text + ending, config, include_alignments=True))
    gap = np.zeros(piper().config.sample_rate // 8)
    wave = np.concatenate([part for each in sentences for part in (each.audio_float_array, gap)])
    if run_up:
        wave = wave[end_of_run_up(wave, sentences[0]) :]
    wave = at_our_rate(wave, piper().config.sample_rate) * FULL_SCALE
    return tidied(wave.tolist(), is_call=key.startswith("call_"))


def is_flawed(key: str, text: str, samples: Samples) -> bool:
    """Faults that a recogniser would forgive."""
    if key.startswith("call_") and (len(samples) >= RATE or loudness(samples) < 0.95 * LOUDNESS):
        return True  # it drags, or is too peaky to be levelled
    starts_cut_off = max(map(abs, samples[: RATE // 1000])) > 1.5 * LOUDNESS  # a "k" is less
    babbles_on = len(samples) > RATE * (0.6 + 0.09 * len(text))
    return starts_cut_off or babbles_on


def good_take(key: str, text: str) -> Samples | None:
    for number in range(TAKES):
        samples = take(key, text, number)
        if is_flawed(key, text, samples):
            continue
        heard = listener().hear(samples)
        print(f"{key}: {text!r} heard as {heard!r}", flush=True)
        if listener().agrees(heard, text):
            return samples
    return None


def main(again: list[str]) -> None:
    lines = all_lines()
    done = json.loads(SCRIPT.read_text()) if SCRIPT.exists() else {}
    done = {key: text for key, text in done.items() if lines.get(key) == text}
    for path in CLIPS.glob("*.wav"):
        if path.stem not in lines and path.stem not in EFFECTS:
            path.unlink()
    for key, wave in effects().items():
        (CLIPS / f"{key}.wav").write_bytes(to_wav(tidied((wave * FULL_SCALE).tolist())))
    for key, text in lines.items():
        path = CLIPS / f"{key}.wav"
        is_wanted = key in again or key not in done or not path.exists()
        if is_wanted and (samples := good_take(key, text)):
            path.write_bytes(to_wav(samples))
            done[key] = text
        SCRIPT.write_text(json.dumps(done, indent=0, sort_keys=True) + "\n")
    if unclear := sorted(lines.keys() - done.keys()):
        sys.exit(f"No take was understood for {', '.join(unclear)}. Run again, or reword them.")


if __name__ == "__main__":
    main(sys.argv[1:])
