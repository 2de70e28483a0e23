"""Speech from the espeak-ng program, where it is installed."""

import shutil
import subprocess
from functools import lru_cache

from catbox.core.errors import Refusal
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.samples import Samples, silence, tidied

PATIENCE_SECONDS = 10
MANDARIN = "cmn-latn-pinyin"  # "zh" and "cmn" read the pinyin of each character as English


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
    except (OSError, subprocess.SubprocessError, Refusal):
        return silence(0)


# These two raise, so that a failure is not remembered.
@lru_cache(maxsize=64)
def _phonemes(engine: str | None, text: str, voice: str) -> str:
    return _run(engine, text, "-q", "-x", "-v", voice).decode(errors="replace").strip()


@lru_cache(maxsize=128)
def _said(engine: str | None, text: str, voice: str, is_call: bool) -> Samples:
    pace = "175" if voice == MANDARIN and not is_call else "145"  # it pauses at each character
    sound = _run(engine, text, "--stdout", "-v", f"{voice}+f3", "-s", pace)
    return tidied(decoded(sound), is_call=is_call)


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
