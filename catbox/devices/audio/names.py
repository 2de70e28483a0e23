"""Players' names, spoken by an espeak-ng voice that can read their letters."""

import unicodedata
from itertools import groupby

from catbox.core.inputs import LONGEST_NAME
from catbox.core.language import ENGLISH
from catbox.devices.audio import espeak
from catbox.devices.audio.samples import Samples, silence

LATIN, HAN, KANA = "LATIN", "CJK", "HIRAGANA"
# Each script, by the first word of its letters' Unicode names, and the voices to try for it.
READERS = {
    LATIN: (ENGLISH,), HAN: (espeak.MANDARIN,), KANA: ("ja",), "HANGUL": ("ko",),
    "CYRILLIC": ("ru", "uk", "sr", "kk"), "GREEK": ("el",), "ARMENIAN": ("hy",),
    "GEORGIAN": ("ka",), "ARABIC": ("ar", "fa", "ur"), "HEBREW": ("he",), "ETHIOPIC": ("am",),
    "DEVANAGARI": ("hi",), "BENGALI": ("bn",), "GURMUKHI": ("pa",), "GUJARATI": ("gu",),
    "ORIYA": ("or",), "TAMIL": ("ta",), "TELUGU": ("te",), "KANNADA": ("kn",),
    "MALAYALAM": ("ml",), "SINHALA": ("si",), "THAI": ("th",), "MYANMAR": ("my",),
}  # fmt: skip
_READ_WITH = {"KATAKANA": KANA, "IDEOGRAPHIC": HAN, "MODIFIER": ""}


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


def spoken(name: str, voice: str = ENGLISH, script: str = LATIN) -> Samples:
    """Empty where there is no engine, or it cannot say this name."""
    sounds = [espeak.said(*reading) for reading in readings(name, voice, script)]
    return sum(sounds, silence(0)) if all(sounds) else silence(0)


def _parts(text: str, script: str) -> list[tuple[str, str]]:
    """Runs of one script. Spaces, digits and marks go with the letters before them."""
    script = script_of(text) or script
    lettered = [(script := script_of(sign) or script, sign) for sign in text]
    runs = groupby(lettered, key=lambda pair: pair[0])
    return [(each, "".join(sign for _each, sign in run).strip()) for each, run in runs]


def _reads(voice: str, text: str) -> bool:
    """A voice that lacks a letter turns to English to spell it."""
    sounds = espeak.phonemes(text, voice)
    return bool(sounds) and "(en)" not in sounds
