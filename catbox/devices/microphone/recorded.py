"""Listens to a recording of the room, as the box would have listened to the room."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import MICROPHONE, Edge, Heard
from catbox.core.language import ENGLISH
from catbox.devices.audio.samples import RATE, length_of
from catbox.devices.microphone.model import load_recogniser
from catbox.devices.microphone.settings import MicrophoneSettings

if TYPE_CHECKING:
    from catbox.devices.microphone.recogniser import Recogniser
    from catbox.devices.microphone.words import Sound

LONGEST_HOURS = 3


def heard_in(path: Path, settings: MicrophoneSettings, language: str) -> list[Edge | Heard]:
    """The first sample is time 0. Where the recording ends, the microphone is gone."""
    if not path.is_file():
        raise Refusal(f"There is no recording at {quoted(path, 200)}. Check the name.")
    recogniser = load_recogniser(settings)
    import numpy as np

    from catbox.devices.audio.decoding import pieces_of

    try:
        pieces = (np.frombuffer(piece, np.float32) for piece in pieces_of(path))
        return heard_by(recogniser, pieces, language)
    except Refusal as refusal:
        raise Refusal(f"The recording {quoted(path.name)} cannot be used. {refusal}") from None


def heard_by(
    recogniser: "Recogniser", pieces: Iterable["Sound"], language: str = ENGLISH
) -> list[Edge | Heard]:
    from catbox.devices.microphone.listener import Listener

    listener, frames = Listener(recogniser, length_of, in_english=language == ENGLISH), 0
    events: list[Edge | Heard] = [Edge(0, MICROPHONE, True)]
    for piece in pieces:
        frames += len(piece)
        if frames > LONGEST_HOURS * 3600 * RATE:
            raise Refusal(f"It is longer than {LONGEST_HOURS} hours. Cut it down.")
        listener.add(piece)
        events += listener.heard()
    if not frames:
        raise Refusal("It holds no sound. Save it again.")
    listener.finish()
    return [*events, *listener.heard(), Edge(length_of(frames), MICROPHONE, False)]
