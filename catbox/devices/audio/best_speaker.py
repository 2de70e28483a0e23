"""Picks the best way to speak that this machine has."""

import shutil
import time
from collections.abc import Sequence
from pathlib import Path

from catbox.core.cues import Say, Word
from catbox.core.errors import Refusal
from catbox.core.items import Items
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND
from catbox.devices.audio import libasound
from catbox.devices.audio.finding import open_first, sound_servers
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.speech_output import SpeechOutput

LONGEST_SPEECH = 20 * SECOND


def voice_output(
    settings: SoundSettings, data: Path | None = None, items: Items | None = None
) -> SpeechOutput | None:
    if not settings.enabled:
        return None
    if uses_alsa(settings):
        from catbox.devices.audio.alsa_speaker import AlsaSpeaker

        return AlsaSpeaker(settings, data, items)
    from catbox.devices.audio.system_speaker import SystemSpeaker

    return SystemSpeaker(settings, data, items)


def uses_alsa(settings: SoundSettings) -> bool:
    """Not on a desktop whose server ALSA cannot reach: the server's own player will do there."""
    if not libasound.available():
        return False
    if settings.device or not (servers := sound_servers()):
        return True
    try:
        open_first(servers)[1].close()
    except Refusal:
        return not (shutil.which("pw-play") or shutil.which("paplay"))
    return True


def say_now(settings: SoundSettings, words: Sequence[Word]) -> None:
    """Speak with no box running, and return when it has been played. Raises Refusal if not."""
    voice = voice_output(settings)
    if not voice or not settings.volume:
        raise Refusal("The voice is turned off. Turn it on under [sound].")
    cue = Say("", tuple(words), Receipt(time.monotonic_ns()))
    receipt, deadline = cue.receipt, cue.receipt.issued + LONGEST_SPEECH
    voice.open(lambda notice: None)
    try:
        while not (receipt.settled or voice.trouble) and (now := time.monotonic_ns()) < deadline:
            if not receipt.promised and voice.will_sign(cue):
                receipt.issued, receipt.signer = now, voice.name
                voice.show(cue, now)
            voice.tick(now)
            time.sleep(0.02)
    finally:
        voice.close()
    if receipt.at is None:
        raise Refusal(voice.trouble or "The sound broke up. Try again.")
