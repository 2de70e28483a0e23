"""Listen to the shipped clips: python -m tools.voice.check [KEY...]

This is a larger recogniser than the one that picked the takes, so it is a second opinion.
"""

import sys

from catbox.core.lines import clips_of
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import all_lines
from catbox.devices.audio.voice import Voice
from tools.voice.listener import Listener

RECOGNISER = "openai/whisper-small"
SCORES = (21, 85, 100, 105, 140, 999, 1005, 2350)  # several clips run together


def main(keys: list[str]) -> None:
    listener, voice, lines = Listener(RECOGNISER), Voice(SoundSettings()), clips_of(all_lines())
    wanted = {key: lines[key] for key in keys} or lines | {score: str(score) for score in SCORES}
    wrong = 0
    for word, text in wanted.items():
        heard = listener.hear(voice.say([word]))
        if not listener.agrees(heard, text):
            wrong += 1
            print(f"{word}: {text!r} heard as {heard!r}", flush=True)
    print(f"{len(wanted) - wrong} of {len(wanted)} say what they should.")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main(sys.argv[1:])
