"""Picks the best way to speak that this machine has."""

from importlib.util import find_spec

from catbox.core.output import Output
from catbox.settings.sound import SoundSettings


def voice_output(settings: SoundSettings) -> Output | None:
    if not settings.enabled:
        return None
    if find_spec("alsaaudio"):
        from catbox.hardware.sound.speaker import Speaker

        return Speaker(settings)
    from catbox.hardware.sound.player import Player

    return Player(settings)
