"""Whether there is a speaker to talk through, and whether it can be heard."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.core.errors import Refusal
from catbox.devices.audio.best_speaker import say_now, uses_alsa
from catbox.devices.audio.finding import open_pcm, sound_servers, speakers
from catbox.devices.audio.libasound import mixer_faults
from catbox.devices.audio.settings import SoundSettings

SOUND, MIXER, TEST = map(Check, ("sound", "mixer", "test sound"))
QUIET = 30  # percent, which is 21 dB down
_PLUG_IN = "Plug in a USB speaker."


def check_sound(system: System, sound: SoundSettings) -> Iterator[Finding]:
    found = _speaker(system, sound)
    yield found
    may_sound = sound.device or speakers(system.root) or sound_servers() or not system.kernel
    if sound.enabled and found.status != "fail" and may_sound and system.is_this_machine:
        yield from try_speaker(sound)


def _speaker(system: System, sound: SoundSettings) -> Finding:
    cards = speakers(system.root)
    named = re.search(r"(?:CARD=|hw:(?!CARD=))([\w-]+)", sound.device or "")
    if not sound.enabled:
        return SOUND.note("The voice is switched off in the settings.")
    if not system.kernel:
        return SOUND.note("The voice goes through the system's own player.")
    if "bluealsa" in (sound.device or ""):
        return SOUND.warn('Bluetooth makes "One" about a quarter of a second late.', _PLUG_IN)
    if named and not any(named[1] in (card.name, str(card.number)) for card in cards):
        return SOUND.fail(
            f"The settings name the sound card {named[1]}, which is not there.",
            "Plug it in, or take `device` out of [sound] to let catbox choose.",
        )
    if sound.device:
        return SOUND.ok(
            f"The sound card {named[1]} is there." if named else f"It is set to {sound.device}."
        )
    if system.is_this_machine and sound_servers():
        return SOUND.ok("The voice goes through the desktop's sound server.")
    if not cards:
        say = SOUND.warn if system.is_pi else SOUND.note
        return say("There is no sound card, so the box cannot call the numbers aloud.", _PLUG_IN)
    if cards[0].is_hdmi:
        return SOUND.warn("Sound can go only to HDMI, where a screen would make it late.", _PLUG_IN)
    if cards[0].is_jack:
        return SOUND.note("There is no USB speaker, so the voice goes to the headphone socket.")
    return SOUND.ok(f"The sound card {cards[0].name} is there.")


def try_speaker(sound: SoundSettings) -> Iterator[Finding]:
    """Speaks as the box would, which also sets the mixer as the box would."""
    if (volume := min(sound.volume, sound.max_volume)) <= QUIET:
        cure = "Raise `volume` and `max_volume` under [sound], if it is too quiet."
        yield (MIXER.note if volume else MIXER.warn)(f"The volume is set to {volume}%.", cure)
        if not volume:
            return
    try:
        device = _device(sound)
        before = _faults(device)
        say_now(sound, ("fx_join", "box_test"))
    except Refusal as refusal:
        yield TEST.refused(refusal, "warn")  # the box plays on, and shows the numbers
        return
    if after := _faults(device):
        yield MIXER.warn(f"On {device}, {after}.", "Turn it up, with `alsamixer` or the desktop.")
    elif before:
        yield MIXER.note(f"On {device}, {before}. The box turns it up whenever it plays.")
    elif device:
        yield MIXER.ok(f"Nothing on {device} is muted or low.")
    yield TEST.note(
        f"A greeting was played{f' on {device}' if device else ''}.",
        "If you did not hear it, check the speaker's plug, switch and knob.",
    )


def _device(sound: SoundSettings) -> str | None:
    if not uses_alsa(sound):
        return None
    pcm = open_pcm(sound.device)
    pcm.close()
    return pcm.name


def _faults(device: str | None) -> str:
    return " and ".join(mixer_faults(device)) if device else ""
