"""Checks that the box could hear the Cat call."""

from collections.abc import Iterator
from importlib.util import find_spec

from catbox.app.doctor.findings import Check, Finding, Status
from catbox.app.doctor.libraries import MISSING
from catbox.app.doctor.system import System
from catbox.core.errors import Refusal, install_hint
from catbox.core.language import N_
from catbox.devices.microphone.level import record, room_level
from catbox.devices.microphone.model import is_fetched
from catbox.settings.model import Settings

MICROPHONE = Check("microphone")
_LIBRARIES = ("numpy", "onnxruntime", "soxr")


def is_wanted(settings: Settings) -> bool:
    return bool(settings.game.caller == "voice")


def check_microphone(system: System, settings: Settings) -> Iterator[Finding]:
    """Says nothing to a family that has no microphone and no use for one."""
    microphone, wanted = settings.microphone, is_wanted(settings)
    there = microphone.device or system.find("/dev/snd/pcmC*D*c")
    status: Status = "warn" if wanted else "note"
    if not (microphone.enabled and (wanted or there)):
        return
    if not there:
        found = N_("There is no microphone, so the Cat's calls are not checked.")
        yield MICROPHONE.say(status, found, N_("Plug in a USB microphone."))
        return
    if library := next((each for each in _LIBRARIES if not find_spec(each)), None):
        command = install_hint("listen")
        yield MICROPHONE.say(status, MISSING, system.repair, library=library, command=command)
        return
    if not system.rig:  # a running box may be listening, and the build page tries it
        try:
            level = room_level(record(microphone, 0.5))
            yield MICROPHONE.say("ok" if level.good else status, level.found, level.cure)
        except Refusal as refusal:
            yield MICROPHONE.refused(refusal, status)
    if not is_fetched(microphone):
        yield Check("microphone", page="/build#try").say(
            status,
            N_("The speech model has not been fetched yet."),
            N_("With the box online, try the microphone on the page “Build the mat”."),
        )
