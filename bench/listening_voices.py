"""The voices that call in the listening bench, and which of them anything may be fitted on.

Speakers are split by name alone. In order of name, every second child, the first English-speaking
adult and every third Arabic speaker are for tuning, and the rest only measure. Chatter is split
with the children.
"""

import os
import subprocess
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from catbox import locales
from catbox.core.language import ENGLISH
from catbox.devices.audio import espeak, vocabulary
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.samples import FULL_SCALE
from catbox.devices.microphone.words import Sound
from catbox.games.kitty.text import LINES

VOICES = Path(__file__).parents[2] / "shared" / "data" / "voices"
# A copy of abdulkaderghandoura/arabic-speech-commands-dataset, from GitHub.
ARABIC = Path(os.environ.get("CATBOX_ARABIC") or VOICES / "arabic") / "dataset"
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TUNED_ON = {"children": slice(0, None, 2), "adults": slice(1), "Arabic": slice(0, None, 3)}
SYNTHETIC = {True: ("m1", "f2"), False: ("m3", "f4", "f5")}  # espeak-ng's, by whether for tuning

Takes = dict[int, list[Sound]]  # one Cat's, of each number; 0 is "The clock strikes"


class Cast(NamedTuple):
    cats: list[Takes]
    talk: list[Sound]

    def alone(self, cat: Takes, half: int) -> "Cast":
        """One Cat with half of its takes, so that none is both learnt from and measured on."""
        return self._replace(cats=[{number: takes[half::2] for number, takes in cat.items()}])


def cast_of(group: str, *, tuning: bool = False) -> Cast:
    """A group of recorded speakers, or a language's code for synthetic ones."""
    tuned_on = _speakers("children", tuning=True)
    talk = sorted((VOICES / "talk").glob("*.wav"))
    return Cast(
        _recorded(group, tuning) if group in TUNED_ON else _synthetic(group, tuning),
        [read(path) for path in talk if (path.stem[1:5] in tuned_on) == tuning],
    )


def _files(group: str) -> list[tuple[int, str, Path]]:
    """The number and the speaker of each. An Arabic zero stands in for "The clock strikes"."""
    if group == "Arabic":
        folders = enumerate(ARABIC / digit for digit in DIGITS)
        return [(n, path.name[:8], path) for n, at in folders for path in sorted(at.glob("*.wav"))]
    paths = sorted((VOICES / group).glob("*.wav"))
    return [(int(path.name[0]), path.stem.split("_")[1], path) for path in paths]


def _speakers(group: str, tuning: bool) -> list[str]:
    speakers = sorted({speaker for _, speaker, _ in _files(group)})
    return [speaker for speaker in speakers if (speaker in speakers[TUNED_ON[group]]) == tuning]


def _recorded(group: str, tuning: bool) -> list[Takes]:
    cats: dict[str, Takes] = defaultdict(dict)
    chosen = _speakers(group, tuning)
    for number, speaker, path in _files(group):
        if speaker in chosen:
            cats[speaker].setdefault(number, []).append(read(path, is_one=number == 1))
    return list(cats.values())


def _synthetic(language: str, tuning: bool) -> list[Takes]:
    """Each take has its own pitch and speed. They call all twelve numbers, as a person may."""
    locales.speak(language)
    words = vocabulary.clip_words(vocabulary.LINES | LINES)
    locales.speak(ENGLISH)
    random = np.random.default_rng([tuning, *language.encode()])

    def said(number: int, variant: str) -> Sound:
        voice, pitch, speed = espeak.voice_for(language), *random.integers([30, 110], [80, 190])
        text = words[vocabulary.call_key(number) if number else "strikes"]
        command = ["espeak-ng", "--stdout", f"-v{voice}+{variant}", f"-p{pitch}", f"-s{speed}"]
        wav = subprocess.run([*command, text], capture_output=True, check=True).stdout
        return trimmed(_sound_of(wav), is_one=number == 1)

    return [
        {n: [said(n, variant) for _ in range(10 if n == 1 else 2)] for n in range(13)}
        for variant in SYNTHETIC[tuning]
    ]


@cache
def read(path: Path, *, is_one: bool = False) -> Sound:
    return trimmed(_sound_of(path.read_bytes()), is_one=is_one)


def _sound_of(file: bytes) -> Sound:
    sound = np.array(decoded(file), np.float32) / FULL_SCALE
    centred: Sound = sound - sound.mean()
    return centred


def trimmed(sound: Sound, *, is_one: bool) -> Sound:
    """From its true start: the first 10 ms within 30 dB of its loudest.

    "One" has no gap in it, so a click or a breath that a gap parts from it is left out.
    """
    levels = sound[: len(sound) // 160 * 160].reshape(-1, 160).std(axis=1)
    sounding = levels[levels > levels.max() / 10]
    quiet = levels < levels.max() / 31.6
    start = int(np.argmin(quiet))
    if is_one:
        start = int(max(np.flatnonzero(quiet[: np.argmax(levels)]) + 1, default=start))
    return sound[160 * start :] / float(np.sqrt(np.mean(sounding**2)))
