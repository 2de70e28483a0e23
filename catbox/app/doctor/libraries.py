"""Checks for Python packages that are missing, and for those that overwrite each other."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import RUN, SET, Check, Finding
from catbox.app.doctor.system import System
from catbox.core.language import N_
from catbox.devices.pins.backends import why_not_rpigpio
from catbox.settings.model import Settings

LIBRARIES = Check("libraries")
MISSING = N_("The library {library} is missing or too old.")
_TOO_OLD = {
    "gpiod": r"[01]\..*",
    "gpiozero": r"1\..*|2\.0(\.0|\.1(\.post[0-2])?)?",  # these ignore `chip=`
}
_FOR_PINS = {"auto": ["gpiod"], "gpiod": ["gpiod"], "lgpio": ["lgpio", "gpiozero"]}
_FOR_DIE = {"off": [], "classic": ["adafruit-circuitpython-neopixel", "rpi-ws281x"]}
# Each pair installs a module of one name. The first is the one to keep.
_CLASHES = (("rpi-lgpio", "rpi-gpio"), ("pyserial", "serial"), ("adafruit-blinka", "board"))


def check_libraries(system: System, settings: Settings) -> Iterator[Finding]:
    findings = [*_clashes(system)]
    if system.is_pi:
        findings += [*_missing(system, settings), *_backend(system, settings.pins.backend)]
    yield from findings or [LIBRARIES.ok("Nothing clashes, and nothing is missing.")]


def _clashes(system: System) -> Iterator[Finding]:
    for keep, other in _CLASHES:
        if system.version_of(keep) and system.version_of(other):
            command = f"pip uninstall {other} {keep} && pip install {keep}"
            found = N_("The libraries {library} and {other} overwrite each other.")
            yield LIBRARIES.warn(found, RUN, library=keep, other=other, command=command)


def _missing(system: System, settings: Settings) -> Iterator[Finding]:
    backend = settings.pins.backend
    for_die = _FOR_DIE.get(settings.die.driver, ["adafruit-circuitpython-neopixel-spi"])
    for library in (*_FOR_PINS.get(backend, []), *for_die):
        version = system.version_of(library)
        if not version or re.fullmatch(_TOO_OLD.get(library, ""), version):
            falls_back = (library, backend) == ("gpiod", "auto") and system.version_of("lgpio")
            say = LIBRARIES.warn if falls_back else LIBRARIES.fail
            yield say(MISSING, system.repair, library=library, command=f"pip install -U {library}")


def _backend(system: System, backend: str) -> Iterator[Finding]:
    if backend in ("mock", "rpigpio"):
        providers = [each for each in ("rpi-gpio", "rpi-lgpio") if system.version_of(each)]
        broken = backend == "rpigpio" and why_not_rpigpio(providers, system.kernel, system.model)
        found = N_("With {backend}, the mat is read late or not at all.")
        say = LIBRARIES.fail if broken else LIBRARIES.warn
        yield say(found, SET, backend=backend, setting='[pins] backend = "auto"')
