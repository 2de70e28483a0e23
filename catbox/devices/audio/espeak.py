"""Names, and lines that have no clip, spoken by espeak-ng. Nothing is written to disk."""

import shutil
import subprocess
import unicodedata
from functools import lru_cache
from itertools import groupby

from catbox.core.inputs import LONGEST_NAME
from catbox.core.language import ENGLISH
from catbox.devices.audio.samples import RATE, Samples, from_wav, silence, tidied

ENGINE_RATE = 22_050
PATIENCE_SECONDS = 10
MANDARIN = "cmn-latn-pinyin"  # "zh" and "cmn" read the pinyin of each character as English
LATIN, HAN, KANA = "LATIN", "CJK", "HIRAGANA"
# Each script, by the first word of its letters' Unicode names, and the voices to try for it.
READERS = {
    LATIN: (ENGLISH,), HAN: (MANDARIN,), KANA: ("ja",), "HANGUL": ("ko",),
    "CYRILLIC": ("ru", "uk", "sr", "kk"), "GREEK": ("el",), "ARMENIAN": ("hy",),
    "GEORGIAN": ("ka",), "ARABIC": ("ar", "fa", "ur"), "HEBREW": ("he",), "ETHIOPIC": ("am",),
    "DEVANAGARI": ("hi",), "BENGALI": ("bn",), "GURMUKHI": ("pa",), "GUJARATI": ("gu",),
    "ORIYA": ("or",), "TAMIL": ("ta",), "TELUGU": ("te",), "KANNADA": ("kn",),
    "MALAYALAM": ("ml",), "SINHALA": ("si",), "THAI": ("th",), "MYANMAR": ("my",),
}  # fmt: skip
_READ_WITH = {"KATAKANA": KANA, "IDEOGRAPHIC": HAN, "MODIFIER": ""}


def program() -> str | None:
    return shutil.which("espeak-ng") or shutil.which("espeak")


def voice_for(language: str) -> str | None:
    """None if there is none. For a region that it lacks, espeak-ng takes the nearest."""
    voice = MANDARIN if language.partition("_")[0] == "zh" else language.replace("_", "-").lower()
    return voice if phonemes("1", voice) else None


def phonemes(text: str, voice: str) -> str:
    """How it would be read, with (LANGUAGE) wherever another voice has to help. Empty if not."""
    try:
        return _phonemes(program(), text, voice)
    except (OSError, subprocess.SubprocessError):
        return ""


def said(text: str, voice: str, *, is_call: bool = False) -> Samples:
    """Empty if it cannot be said."""
    try:
        return _said(program(), text, voice, is_call)
    except (OSError, subprocess.SubprocessError):
        return silence(0)


def speakable(name: str) -> str:
    """The letters and digits alone: to the engine, brackets and tags would be commands."""
    text = unicodedata.normalize("NFKC", name).replace("\u2019", "'")[:LONGEST_NAME]
    kept = (c if c == "'" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return " ".join(word for word in "".join(kept).split() if any(map(str.isalnum, word)))


def script_of(text: str) -> str:
    """That of its first letter; empty if it has none."""
    letter = next(filter(str.isalpha, text), " ")
    script = unicodedata.name(letter, "?").replace("-", " ").split()[0] if letter != " " else ""
    return _READ_WITH.get(script, script)


def readings(name: str, voice: str = ENGLISH, script: str = LATIN) -> list[tuple[str, str]]:
    """Each part of a name with its voice, which is `voice` for `script`. Empty if one has none."""
    parts = _parts(speakable(name), script)
    if {HAN, KANA} <= {each for each, _text in parts}:
        return []  # Japanese, whose characters espeak-ng knows only as Chinese
    found = []
    for each, text in parts:
        voices = (*((voice,) if each == script else ()), *READERS.get(each, ()))
        reader = next((one for one in voices if each == LATIN or _reads(one, text)), None)
        if reader is None:
            return []
        found.append((text, reader))
    return found


def name_said(name: str, voice: str = ENGLISH, script: str = LATIN) -> Samples:
    """Empty where there is no engine, or it cannot say this name."""
    sounds = [said(*reading) for reading in readings(name, voice, script)]
    return sum(sounds, silence(0)) if all(sounds) else silence(0)


def _parts(text: str, script: str) -> list[tuple[str, str]]:
    """Runs of one script. Spaces, digits and marks go with the letters before them."""
    script = script_of(text) or script
    lettered = [(script := script_of(sign) or script, sign) for sign in text]
    runs = groupby(lettered, key=lambda pair: pair[0])
    return [(each, "".join(sign for _each, sign in run).strip()) for each, run in runs]


def _reads(voice: str, text: str) -> bool:
    """A voice that lacks a letter turns to English to spell it."""
    sounds = phonemes(text, voice)
    return bool(sounds) and "(en)" not in sounds


# These two raise, so that a failure is not remembered.
@lru_cache(maxsize=64)
def _phonemes(engine: str | None, text: str, voice: str) -> str:
    return _run(engine, text, "-q", "-x", "-v", voice).decode(errors="replace").strip()


@lru_cache(maxsize=128)
def _said(engine: str | None, text: str, voice: str, is_call: bool) -> Samples:
    pace = "175" if voice == MANDARIN and not is_call else "145"  # it pauses at each character
    sound = _run(engine, text, "--stdout", "-v", f"{voice}+f3", "-s", pace)
    return tidied(_at_our_rate(from_wav(sound)), is_call=is_call)


def _at_our_rate(samples: Samples) -> list[float]:
    """By interpolation. Loading the decoder for this would cost every box 22 MiB, and a stall."""
    places = (
        divmod(n * ENGINE_RATE, RATE) for n in range((len(samples) - 1) * RATE // ENGINE_RATE)
    )
    return [samples[n] + (samples[n + 1] - samples[n]) * part / RATE for n, part in places]


def _run(engine: str | None, text: str, *options: str) -> bytes:
    if not engine:
        raise FileNotFoundError("espeak-ng")
    return subprocess.run(
        [engine, "--stdin", "-b", "1", *options],
        input=f"{text}\n".encode(),
        capture_output=True,
        timeout=PATIENCE_SECONDS,
        check=True,
    ).stdout
