"""Whether the box could hear the Cat call. The microphone is listened to for half a second."""

from collections.abc import Iterator
from importlib.util import find_spec

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.core.errors import Refusal
from catbox.core.extras import install_hint
from catbox.devices.microphone.level import record, room_level
from catbox.devices.microphone.model import LANGUAGES, is_fetched
from catbox.settings.model import Settings

MICROPHONE = Check("microphone")
_LIBRARIES = ("numpy", "onnxruntime", "soxr")
_UNCHECKED = "so the numbers that the Cat calls aloud are not checked."


def check_microphone(system: System, settings: Settings) -> Iterator[Finding]:
    """Says nothing to a family that has no microphone and no use for one."""
    microphone, wanted = settings.microphone, settings.game.caller == "voice"
    there = microphone.device or system.find("/dev/snd/pcmC*D*c")
    say = MICROPHONE.warn if wanted else MICROPHONE.note
    if not (microphone.enabled and (wanted or there)):
        return
    if settings.language not in LANGUAGES:
        yield MICROPHONE.note(f"The box can hear only English, {_UNCHECKED}")
    elif not there:
        yield say(f"There is no microphone, {_UNCHECKED}", "Plug in a USB microphone.")
    elif not all(map(find_spec, _LIBRARIES)):
        cure = f"Run `{install_hint('listen')}`."
        yield say(f"The extra `listen` is not installed, {_UNCHECKED}", cure)
    else:
        try:
            level = room_level(record(microphone, 0.5))
        except Refusal as refusal:
            finding = MICROPHONE.refused(refusal)
            yield say(finding.found, str(finding.cure))
            return
        yield MICROPHONE.ok(level.found) if level.good else say(level.found, str(level.cure))
        if not is_fetched(microphone):
            cure = "Connect to the internet and run `catbox setup microphone`."
            yield say("The speech model has not been fetched yet.", cure)
