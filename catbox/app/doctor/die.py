"""Checks of what the LED die needs: SPI, a steady clock, and hardware that sound is not using."""

import re
from collections.abc import Iterator

from catbox.app.doctor.findings import SET, Check, Finding
from catbox.app.doctor.system import System
from catbox.core.language import N_
from catbox.devices.die.settings import DieSettings
from catbox.devices.die.strips import is_boot_flash

SPI, CORE_CLOCK, CONFLICT = map(Check, ("spi", "core clock", "leds and sound"))
_I2S_CARD = re.compile(
    r"i2s|hifiberry|iqaudio|justboom|max98357|voicehat|allo-|rpi-(dac|codec|digi)"
)
_USE_SPI = N_('Wire the die to GPIO10, and set `driver = "spi"` under [die].')


def check_die(system: System, die: DieSettings) -> Iterator[Finding]:
    if die.driver == "off" or not system.is_pi:
        yield SPI.note("The die is checked only on a Pi, and only if it is switched on.")
    elif die.driver != "classic":
        yield _bus(system, die)
        yield from _core_clock(system)
        yield _conflict(system, uses_i2s=21 in die.pins(), uses_pwm=False)
    elif system.user_id != 0 or (system.board and "pi5" in system.board.filters):
        yield SPI.fail(N_("The classic die driver needs root, and a Pi before the 5."), _USE_SPI)
    else:
        yield _conflict(system, uses_i2s=die.pin == 21, uses_pwm=die.pin != 21)


def _boot_command(system: System) -> str:
    return f"sudo systemd/boot-settings.sh add {system.boot_file}"


def _bus(system: System, die: DieSettings) -> Finding:
    usual = DieSettings().device
    if system.exists(die.device) and not is_boot_flash(die.device):
        return SPI.ok("{device} is there for the die.", device=die.device)
    say = SPI.warn if die.driver == "auto" else SPI.fail
    found = N_("The die cannot be reached at {device}, so it stays dark.")
    if die.device != usual:
        return say(found, SET, device=die.device, setting=f'[die] device = "{usual}"')
    if system.boot.switched_on("spi"):
        return say(found, N_("Restart the box."), device=usual)
    return say(found, system.repair, device=usual, command=_boot_command(system))


def _core_clock(system: System) -> Iterator[Finding]:
    board, boot = system.board, system.boot
    if board and not board.core_mhz:
        yield CORE_CLOCK.ok("This Pi times SPI without it.")
    elif board and board.core_mhz:
        busy = boot.number("core_freq") or boot.number("gpu_freq") or board.core_mhz[1]
        idle = boot.number("core_freq_min") or boot.number("gpu_freq_min") or board.core_mhz[0]
        if idle >= busy or boot.number("force_turbo"):
            yield CORE_CLOCK.ok(f"{system.boot_file} fixes it at {busy} MHz.")
        else:
            found = N_("The Pi's core clock is not steady, so the die may flicker.")
            yield CORE_CLOCK.warn(found, system.repair, command=_boot_command(system))


def _conflict(system: System, uses_i2s: bool, uses_pwm: bool) -> Finding:
    overlays = [value for key, value in system.boot.lines if key == "dtoverlay"]
    has_i2s = system.boot.switched_on("i2s") or any(map(_I2S_CARD.search, overlays))
    if (uses_i2s and has_i2s) or (uses_pwm and "Headphones" in system.read("/proc/asound/cards")):
        return CONFLICT.fail(N_("The die and the sound need the same hardware."), _USE_SPI)
    return CONFLICT.ok("The die and the speaker share no hardware.")
