"""Render each line that is new or has changed: python -m tools.voice.render [KEY...]

A line's first take that a recogniser understands is kept. Keys that are named are done again.
"""

import json
import sys
from functools import cache

from catbox.core.lines import clips_of
from catbox.devices.audio.piper_voice import Piper, fetched
from catbox.devices.audio.samples import FULL_SCALE, Samples, tidied, to_wav
from catbox.devices.audio.vocabulary import EFFECTS, all_lines
from catbox.devices.audio.voice import CLIPS, SCRIPT
from tools.voice.effects import effects
from tools.voice.listener import Listener

VOICE = "en_GB-cori-high"
RECOGNISER = "openai/whisper-base"


@cache
def piper() -> Piper:
    return Piper(fetched(VOICE))


@cache
def listener() -> Listener:
    return Listener(RECOGNISER)


def good_take(key: str, text: str) -> Samples | None:
    for samples in piper().takes(key, text):
        heard = listener().hear(samples)
        print(f"{key}: {text!r} heard as {heard!r}", flush=True)
        if listener().agrees(heard, text):
            return samples
    return None


def spelling(text: str) -> list[str]:
    """A clip outlasts a change of gaps, capitals or punctuation."""
    return "".join(sign if sign.isalnum() else " " for sign in text.lower()).split()


def main(again: list[str]) -> None:
    lines = all_lines()
    clips = clips_of(lines)
    before = clips_of(json.loads(SCRIPT.read_text())) if SCRIPT.exists() else {}
    done = {key for key, text in clips.items() if spelling(before.get(key, "")) == spelling(text)}
    for path in CLIPS.glob("*.wav"):
        if path.stem not in clips and path.stem not in EFFECTS:
            path.unlink()
    for key, wave in effects().items():
        (CLIPS / f"{key}.wav").write_bytes(to_wav(tidied((wave * FULL_SCALE).tolist())))
    for key, text in clips.items():
        path = CLIPS / f"{key}.wav"
        is_wanted = key in again or key not in done or not path.exists()
        if is_wanted and (samples := good_take(key, text)):
            path.write_bytes(to_wav(samples))
            done.add(key)
        script = {each: line for each, line in lines.items() if done >= {*clips_of({each: line})}}
        SCRIPT.write_text(json.dumps(script, indent=0, sort_keys=True) + "\n")
    if unclear := sorted(clips.keys() - done):
        sys.exit(f"No take was understood for {', '.join(unclear)}. Run again, or reword them.")


if __name__ == "__main__":
    main(sys.argv[1:])
