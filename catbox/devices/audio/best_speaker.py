"""Picks the best way to speak that this machine has."""

from importlib.util import find_spec

from catbox.core.interfaces import Output
from catbox.devices.audio.settings import SoundSettings


def voice_output(settings: SoundSettings) -> Output | None:
    if not settings.enabled:
        return None
    if find_spec("alsaaudio"):
        from catbox.devices.audio.alsa_speaker import AlsaSpeaker

        return AlsaSpeaker(settings)
    from catbox.devices.audio.system_speaker import SystemSpeaker

    return SystemSpeaker(settings)
