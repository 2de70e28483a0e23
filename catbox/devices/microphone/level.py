"""Whether the microphone hears the Cat well enough, for `catbox setup` and the doctor."""

import time
from collections.abc import Callable
from contextlib import closing
from math import log10
from typing import TYPE_CHECKING, NamedTuple

from catbox.core.errors import Refusal
from catbox.core.inputs import Heard
from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.model import extra, load_recogniser
from catbox.devices.microphone.recorded import heard_by
from catbox.devices.microphone.settings import MicrophoneSettings

if TYPE_CHECKING:
    from catbox.devices.microphone.recogniser import Recogniser
    from catbox.devices.microphone.words import Sound

DEAD, FAINT, LOUD_ROOM, CLEAR = -85, -48, -25, 15  # dB
_MIXER = "in `alsamixer` (F6 picks the card, F4 shows its microphone)"


class Level(NamedTuple):
    good: bool
    found: str
    cure: str | None = None


def is_there(settings: MicrophoneSettings) -> bool:
    try:
        return settings.enabled and record(settings, 0) is not None
    except Refusal:
        return False


def check_level(settings: MicrophoneSettings, prompt: Callable[[str], None]) -> Level:
    """Listens to the room, and then to a person. Fetches the model if need be."""
    room = record(settings, 1)
    if not (level := room_level(room)).good:
        return level
    recogniser = load_recogniser(settings)
    prompt('Say "One!" as the Cat would.')
    return voice_level(room, record(settings, 4), recogniser)


def room_level(room: "Sound") -> Level:
    level = _decibels(room)
    if level < DEAD:
        return Level(False, "The microphone gives only silence.", f"Unmute it {_MIXER}.")
    if level > LOUD_ROOM:
        found = f"The microphone hears the room at {level:.0f} dB, which leaves no room for a call."
        return Level(False, found, f"Quieten the room, or turn the microphone down {_MIXER}.")
    return Level(True, f"The microphone hears the room at {level:.0f} dB.")


def voice_level(room: "Sound", voice: "Sound", recogniser: "Recogniser") -> Level:
    tenth = RATE // 10
    level = max(
        _decibels(voice[at : at + tenth]) for at in range(0, len(voice) - tenth, tenth // 2)
    )
    clear = level - _decibels(room)
    nearer = "Put the microphone 30 to 50 cm from the Cat"
    if (abs(voice) > 0.99).sum() > RATE // 100:
        return Level(False, "The voice overloads the microphone.", f"Turn it down {_MIXER}.")
    if clear < CLEAR:
        return Level(False, f"The voice is only {clear:.0f} dB above the room.", f"{nearer}.")
    if level < FAINT:
        return Level(False, f"The voice is faint, at {level:.0f} dB.", f"Turn it up {_MIXER}.")
    if not any(isinstance(e, Heard) and e.number == 1 for e in heard_by(recogniser, [voice])):
        return Level(False, 'The level is good, but "One" was not clear.', f"{nearer}; try again.")
    return Level(True, f'The microphone heard "One", {clear:.0f} dB above the room.')


def record(settings: MicrophoneSettings, seconds: float) -> "Sound":
    with extra():
        import numpy as np

        from catbox.devices.microphone.capture import Capture

    with closing(Capture(settings.device, time.monotonic_ns())) as capture:
        pieces = [np.zeros(0, np.float32)]
        while capture.frames < seconds * RATE:
            time.sleep(0.05)
            pieces.append(capture.read(time.monotonic_ns()))
    return np.concatenate(pieces)


def _decibels(sound: "Sound") -> float:
    return 20 * log10(float(sound.std()) + 1e-6)
