"""Checks that there is a speaker, and that it can be heard."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import CHECK_PLUG, Check, Finding, Status
from catbox.app.doctor.system import System
from catbox.core.errors import Refusal
from catbox.core.language import N_
from catbox.devices.audio.best_speaker import say_now, uses_alsa
from catbox.devices.audio.finding import open_pcm, sound_servers, speakers
from catbox.devices.audio.libasound import mixer_faults
from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.speech_output import SpeechOutput

SOUND, MIXER, TEST = map(Check, ("sound", "mixer", "test sound"))
QUIET = 30  # percent, which is 21 dB down
_PLUG_IN = N_("Plug in a USB speaker.")


def check_sound(system: System, sound: SoundSettings) -> Iterator[Finding]:
    if not sound.enabled:
        yield SOUND.note("The voice is switched off in the settings.")
        return
    found = _speaker(system, sound)
    yield found
    if (volume := min(sound.volume, sound.max_volume)) <= QUIET:
        cure = N_("Turn it up under Controls, or in the settings.")
        status: Status = "note" if volume else "warn"
        yield MIXER.say(status, N_("The volume is {volume}%."), cure, volume=volume)
    may_sound = sound.device or speakers(system.root) or sound_servers() or not system.kernel
    if found.status == "fail" or not (volume and may_sound and system.is_this_machine):
        return
    if not system.rig:
        yield from try_speaker(sound)
        return
    for worker in system.rig.box.workers:  # the running box has been trying it all along
        if isinstance(worker.output, SpeechOutput) and worker.output.trouble:
            yield TEST.refused(Refusal(worker.output.trouble), "warn")


def _speaker(system: System, sound: SoundSettings) -> Finding:
    cards = speakers(system.root)
    named = re.search(r"(?:CARD=|hw:(?!CARD=))([\w-]+)", sound.device or "")
    late = SOUND.warn(N_("The voice goes by HDMI or Bluetooth, which makes it late."), _PLUG_IN)
    if "bluealsa" in (sound.device or ""):
        return late
    if named and not any(named[1] in (card.name, str(card.number)) for card in cards):
        return SOUND.fail(N_("The speaker {device} is not there."), CHECK_PLUG, device=named[1])
    if sound.device:
        return SOUND.ok("The voice goes to {device}.", device=sound.device)
    if not system.kernel or (system.is_this_machine and sound_servers()):
        return SOUND.ok("The voice goes through the desktop.")
    if not cards:
        say = SOUND.warn if system.is_pi else SOUND.note
        return say(N_("There is no speaker, so the box cannot call aloud."), _PLUG_IN)
    if cards[0].is_hdmi:
        return late
    if cards[0].is_jack:
        cure = N_("If you hear nothing, plug in a USB speaker.")
        return SOUND.note(N_("The voice goes to the headphone socket."), cure)
    return SOUND.ok("The voice goes to {device}.", device=cards[0].name)


def try_speaker(sound: SoundSettings) -> Iterator[Finding]:
    """For the terminal. It speaks as the box would, which also sets the mixer."""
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
