"""Python packages that are missing, and those that get in each other's way."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.devices.pins.backends import why_not_rpigpio
from catbox.settings.model import Settings

LIBRARIES = Check("libraries")
_OLD_GPIOZERO = re.compile(r"1\..*|2\.0(\.0|\.1(\.post[0-2])?)?")  # these ignore `chip=`
# Each pair installs a module of one name. The first is the one to keep.
_CLASHES = (
    ("rpi-lgpio", "rpi-gpio", "RPi.GPIO"),
    ("pyserial", "serial", "serial"),
    ("adafruit-blinka", "board", "board"),
)


def check_libraries(system: System, settings: Settings) -> Iterator[Finding]:
    findings = [*_clashes(system)]
    if system.is_pi:
        findings += [*_for_pins(system, settings.pins.backend), *_for_outputs(system, settings)]
    yield from findings or [LIBRARIES.ok("Nothing clashes, and nothing is missing.")]


def _install(package: str) -> str:
    return f"Run `sudo systemd/install.sh` again, or `pip install '{package}'`."


def _clashes(system: System) -> Iterator[Finding]:
    for keep, other, module in _CLASHES:
        if keep in system.libraries and other in system.libraries:
            yield LIBRARIES.warn(
                f"{keep} and {other} are both installed, and each overwrites the module {module}.",
                f"Run `pip uninstall {other} {keep}`, then `pip install {keep}`.",
            )


def _for_pins(system: System, backend: str) -> Iterator[Finding]:
    have = system.libraries
    automatic = 'Set `backend = "auto"` under [pins].'
    if backend in ("auto", "gpiod") and have.get("gpiod", "0").startswith(("0", "1.")):
        found = f"gpiod {have['gpiod']} is too old" if "gpiod" in have else "gpiod is not installed"
        falls_back = backend == "auto" and "lgpio" in have
        say = LIBRARIES.warn if falls_back else LIBRARIES.fail
        yield say(f"{found}; the pins are best read with gpiod 2.", _install("gpiod>=2.2"))
    elif backend == "lgpio" and "lgpio" not in have:
        yield LIBRARIES.fail("The pins are set to lgpio, which is not installed.", automatic)
    elif backend == "lgpio" and _OLD_GPIOZERO.fullmatch(have.get("gpiozero", "")):
        yield LIBRARIES.fail(
            f"gpiozero {have['gpiozero']} may open the wrong GPIO chip.",
            _install("gpiozero>=2.0.1.post3"),
        )
    elif backend == "mock":
        yield LIBRARIES.warn("The pins are set to be simulated, so the mat is ignored.", automatic)
    elif backend == "rpigpio":
        providers = sorted(have.keys() & {"rpi-gpio", "rpi-lgpio"})
        if reason := why_not_rpigpio(providers, system.kernel, system.model):
            yield LIBRARIES.fail(f"The pins are set to RPi.GPIO, but {reason}.", automatic)
        else:
            yield LIBRARIES.warn("RPi.GPIO times edges late when the Pi is busy.", automatic)


def _for_outputs(system: System, settings: Settings) -> Iterator[Finding]:
    needs: dict[str, str] = {}
    if settings.die.driver == "classic":
        needs |= dict.fromkeys(("adafruit-circuitpython-neopixel", "rpi-ws281x"), "The die")
    elif settings.die.driver != "off":
        needs["adafruit-circuitpython-neopixel-spi"] = "The die"
    for package, user in needs.items():
        if package not in system.libraries:
            yield LIBRARIES.fail(f"{user} needs {package}, which is missing.", _install(package))
