"""Whether there is a speaker to talk through. No device is opened, so a game is not disturbed."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.devices.audio.settings import SoundSettings

SOUND = Check("sound")
_PLUG_IN = "Plug in a USB speaker."


def check_sound(system: System, sound: SoundSettings) -> Iterator[Finding]:
    cards = _speakers(system)
    added = [card for card in cards if card != "Headphones" and "hdmi" not in card.lower()]
    named = re.search(r"(?:CARD=|hw:(?!CARD=))([\w-]+)", sound.device or "")
    if not sound.enabled:
        yield SOUND.note("The voice is switched off in the settings.")
    elif not system.kernel:
        yield SOUND.note("The voice goes through the system's own player.")
    elif "bluealsa" in (sound.device or ""):
        yield SOUND.warn('Bluetooth makes "One" about a quarter of a second late.', _PLUG_IN)
    elif named and named[1] not in (*cards, *cards.values()):
        yield SOUND.fail(
            f"The settings name the sound card {named[1]}, which is not there.",
            "Plug it in, or take `device` out of [sound] to let catbox choose.",
        )
    elif not cards:
        say = SOUND.warn if system.is_pi else SOUND.note
        yield say("There is no sound card, so the box cannot call the numbers aloud.", _PLUG_IN)
    elif named or added:
        yield SOUND.ok(f"The sound card {named[1] if named else added[0]} is there.")
    elif "Headphones" in cards:
        yield SOUND.note("There is no USB speaker, so the voice goes to the headphone socket.")
    else:
        yield SOUND.warn("Sound can go only to HDMI, where a screen would make it late.", _PLUG_IN)


def _speakers(system: System) -> dict[str, str]:
    """The number of each card that can play, by its name. A microphone is a card too."""
    listed = re.findall(r"^ *(\d+) \[(\S+) *\]", system.read("/proc/asound/cards"), re.MULTILINE)
    return {name: number for number, name in listed if system.find(f"/dev/snd/pcmC{number}D*p")}
