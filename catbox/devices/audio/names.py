"""Players' names, spoken by espeak-ng where it is installed."""

import shutil
import subprocess
import unicodedata
from functools import lru_cache

from catbox.core.errors import Refusal
from catbox.core.inputs import LONGEST_NAME
from catbox.devices.audio.decoding import decoded
from catbox.devices.audio.samples import Samples, silence, tidied

PATIENCE_SECONDS = 3


def speakable(name: str) -> str:
    """The letters and digits alone: to the engine, brackets and tags would be commands.

    Empty for a name in another script, which an English voice spells out letter by letter.
    """
    text = unicodedata.normalize("NFKC", name).replace("\u2019", "'")[:LONGEST_NAME]
    if any(c.isalpha() and not unicodedata.name(c, "").startswith("LATIN") for c in text):
        return ""
    words = "".join(c if c.isalnum() or c == "'" else " " for c in text).split()
    return " ".join(words)


@lru_cache(maxsize=32)
def spoken(name: str) -> Samples:
    """Empty where there is no engine, or it cannot say this name."""
    engine = shutil.which("espeak-ng") or shutil.which("espeak")
    text = speakable(name)
    if not (engine and text):
        return silence(0)
    try:
        said = subprocess.run(
            [engine, "--stdout", "--stdin", "-b", "1", "-v", "en+f3", "-s", "145"],
            input=f"{text}\n".encode(),
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            check=True,
        )
        return tidied(decoded(said.stdout))
    except (OSError, subprocess.SubprocessError, Refusal):
        return silence(0)
