"""Whether the microphone hears the Cat well enough, for the set-up and the doctor."""

import time
from collections.abc import Callable
from contextlib import closing
from math import log10
from typing import TYPE_CHECKING, NamedTuple

from catbox.core.errors import Refusal
from catbox.core.inputs import Heard
from catbox.core.language import ENGLISH, N_, _, current
from catbox.devices.audio.samples import RATE
from catbox.devices.microphone.model import extra, load_recogniser
from catbox.devices.microphone.recorded import heard_by
from catbox.devices.microphone.settings import MicrophoneSettings

if TYPE_CHECKING:
    from catbox.devices.microphone.recogniser import Recogniser
    from catbox.devices.microphone.words import Sound

DEAD, FAINT, LOUD_ROOM, CLEAR = -85, -48, -25, 15  # dB
_NEARER = N_("Put the microphone 30 to 50 cm from the Cat, and try again.")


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
    prompt(_('Say "{one}" as the Cat would.', one=_("One!")))
    return voice_level(room, record(settings, 4), recogniser)


def room_level(room: "Sound") -> Level:
    level = _decibels(room)
    if level < DEAD:
        cure = _("Check its plug and its mute switch.")
        return Level(False, _("The microphone gives only silence."), cure)
    if level > LOUD_ROOM:
        cure = _("Quieten the room, or turn the microphone down.")
        return Level(False, _("The room is too loud for a call to be heard."), cure)
    return Level(True, f"The microphone hears the room at {level:.0f} dB.")


def voice_level(room: "Sound", voice: "Sound", recogniser: "Recogniser") -> Level:
    tenth = RATE // 10
    level = max(
        _decibels(voice[at : at + tenth]) for at in range(0, len(voice) - tenth, tenth // 2)
    )
    if (abs(voice) > 0.99).sum() > RATE // 100:
        cure = _("Move it further from the Cat, and try again.")
        return Level(False, _("The voice overloads the microphone."), cure)
    if level < max(FAINT, _decibels(room) + CLEAR):
        return Level(False, _("The voice is too faint."), _(_NEARER))
    # The word of any other language is known only once it has been learnt in play.
    if current() == ENGLISH and not any(
        isinstance(each, Heard) and each.number == 1 for each in heard_by(recogniser, [voice])
    ):
        return Level(False, 'The level is good, but "One" was not clear.', _NEARER)
    return Level(True, _("The microphone hears the Cat well."))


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
