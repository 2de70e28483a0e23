"""What the LED die needs: SPI, a steady clock, and a peripheral that sound is not using."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.devices.die.settings import DieSettings
from catbox.devices.die.strips import is_boot_flash

SPI, CORE_CLOCK, CONFLICT = map(Check, ("spi", "core clock", "leds and sound"))
_I2S_CARD = re.compile(
    r"i2s|hifiberry|iqaudio|justboom|max98357|voicehat|allo-|rpi-(dac|codec|digi)"
)
_USE_SPI = 'Wire the die to GPIO10 and set `driver = "spi"` under [die].'


def check_die(system: System, die: DieSettings) -> Iterator[Finding]:
    if die.driver == "off":
        yield SPI.note("The die is switched off in the settings.")
    elif not system.is_pi:
        yield SPI.note("Only a Pi's SPI bus and core clock are checked.")
    elif die.driver == "classic":
        yield _classic(system)
        yield _conflict(system, uses_i2s=die.pin == 21, uses_pwm=die.pin != 21)
    else:
        yield _bus(system, die)
        yield from _core_clock(system)
        yield _conflict(system, uses_i2s=21 in die.pins(), uses_pwm=False)


def _classic(system: System) -> Finding:
    if system.board and system.board.family == "Pi 5":
        return SPI.fail("The classic die driver does not work on a Pi 5.", _USE_SPI)
    if system.user_id != 0:
        return SPI.fail("The classic die driver needs root.", _USE_SPI)
    return SPI.note("The classic die driver does not use SPI.")


def _bus(system: System, die: DieSettings) -> Finding:
    if is_boot_flash(die.device):
        return SPI.fail(f"{die.device} is the Pi's boot flash.", "Take `device` out of [die].")
    if system.exists(die.device):
        return SPI.ok(f"{die.device} is there for the die.")
    say = SPI.warn if die.driver == "auto" else SPI.fail
    found = f"There is no {die.device}, so the die stays dark."
    # The header's buses are 0 to 6. On a Pi 5, bus 10 is the boot flash.
    if buses := system.find("/dev/spidev[0-6].*"):
        return say(found, f"Set `device` under [die] to one of: {', '.join(buses)}.")
    if system.boot.switched_on("spi"):
        return say(found, f"Reboot: {system.boot_file} switches SPI on.")
    return say(found, "Run `sudo raspi-config nonint do_spi 0` and reboot.")


def _core_clock(system: System) -> Iterator[Finding]:
    board, boot = system.board, system.boot
    if board is None:
        return
    if board.core_mhz is None:
        yield CORE_CLOCK.ok(f"A {board.family} times SPI without it.")
        return
    busy = boot.number("core_freq") or boot.number("gpu_freq") or board.core_mhz[1]
    idle = boot.number("core_freq_min") or boot.number("gpu_freq_min") or board.core_mhz[0]
    if idle >= busy or boot.number("force_turbo"):
        yield CORE_CLOCK.ok(f"{system.boot_file} fixes it at {busy} MHz.")
    else:
        lines = ", ".join(f"`{line}`" for line in (f"[{board.filters[0]}]", *board.core_cure))
        yield CORE_CLOCK.warn(
            f"It moves between {idle} and {busy} MHz, so the die may flicker or stay white.",
            f"Add these lines to the end of {system.boot_file}, and reboot: {lines}, `[all]`.",
        )


def _conflict(system: System, uses_i2s: bool, uses_pwm: bool) -> Finding:
    overlays = [value for key, value in system.boot.lines if key == "dtoverlay"]
    if uses_i2s and (system.boot.switched_on("i2s") or any(map(_I2S_CARD.search, overlays))):
        return CONFLICT.fail("The die and an I2S sound card both need GPIO21.", _USE_SPI)
    if uses_pwm and "Headphones" in system.read("/proc/asound/cards"):
        return CONFLICT.fail(
            "The die and the headphone socket both need the PWM hardware.",
            f"{_USE_SPI} Or use a USB speaker, and put `dtparam=audio=off` in {system.boot_file}.",
        )
    return CONFLICT.ok("The die and the speaker share no hardware.")
