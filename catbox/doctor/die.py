"""What the LED die needs: SPI, a steady clock, and a peripheral that sound is not using."""

import re
from collections.abc import Iterator

from catbox.doctor.finding import Check, Finding
from catbox.doctor.machine import Machine
from catbox.settings.die import DieSettings

SPI, CORE_CLOCK, CONFLICT = map(Check, ("spi", "core clock", "leds and sound"))
_I2S_CARD = re.compile(
    r"i2s|hifiberry|iqaudio|justboom|max98357|voicehat|allo-|rpi-(dac|codec|digi)"
)
_USE_SPI = 'Wire the die to GPIO10 and set `driver = "spi"` under [die].'


def check_die(machine: Machine, die: DieSettings) -> Iterator[Finding]:
    if die.driver == "off":
        yield SPI.note("The die is switched off in the settings.")
    elif not machine.is_pi:
        yield SPI.note("Only a Pi's SPI bus and core clock are checked.")
    elif die.driver == "classic":
        yield _classic(machine)
        yield _conflict(machine, uses_i2s=die.pin == 21, uses_pwm=die.pin != 21)
    else:
        yield _bus(machine, die)
        yield from _core_clock(machine)
        yield _conflict(machine, uses_i2s=21 in die.pins(), uses_pwm=False)


def _classic(machine: Machine) -> Finding:
    if machine.board and machine.board.family == "Pi 5":
        return SPI.fail("The classic die driver does not work on a Pi 5.", _USE_SPI)
    if machine.user_id != 0:
        return SPI.fail("The classic die driver needs root.", _USE_SPI)
    return SPI.note("The classic die driver does not use SPI.")


def _bus(machine: Machine, die: DieSettings) -> Finding:
    if machine.exists(die.device):
        return SPI.ok(f"{die.device} is there for the die.")
    say = SPI.warn if die.driver == "auto" else SPI.fail
    found = f"There is no {die.device}, so the die stays dark."
    if buses := machine.find("/dev/spidev*"):
        return say(found, f"Set `device` under [die] to one of: {', '.join(buses)}.")
    if machine.boot.switched_on("spi"):
        return say(found, f"Reboot: {machine.boot_file} switches SPI on.")
    return say(found, "Run `sudo raspi-config nonint do_spi 0` and reboot.")


def _core_clock(machine: Machine) -> Iterator[Finding]:
    board, boot = machine.board, machine.boot
    if board is None:
        return
    if board.core_mhz is None:
        yield CORE_CLOCK.ok(f"A {board.family} times SPI without it.")
        return
    busy = boot.number("core_freq") or boot.number("gpu_freq") or board.core_mhz[1]
    idle = boot.number("core_freq_min") or boot.number("gpu_freq_min") or board.core_mhz[0]
    if idle >= busy or boot.number("force_turbo"):
        yield CORE_CLOCK.ok(f"{machine.boot_file} fixes it at {busy} MHz.")
    else:
        lines = ", ".join(f"`{line}`" for line in (f"[{board.filters[0]}]", *board.core_cure))
        yield CORE_CLOCK.warn(
            f"It moves between {idle} and {busy} MHz, so the die may flicker or stay white.",
            f"Add these lines to the end of {machine.boot_file}, and reboot: {lines}, `[all]`.",
        )


def _conflict(machine: Machine, uses_i2s: bool, uses_pwm: bool) -> Finding:
    overlays = [value for key, value in machine.boot.lines if key == "dtoverlay"]
    if uses_i2s and (machine.boot.switched_on("i2s") or any(map(_I2S_CARD.search, overlays))):
        return CONFLICT.fail("The die and an I2S sound card both need GPIO21.", _USE_SPI)
    if uses_pwm and "Headphones" in machine.read("/proc/asound/cards"):
        return CONFLICT.fail(
            "The die and the headphone socket both need the PWM hardware.",
            f"{_USE_SPI} Or use a USB speaker, and put `dtparam=audio=off` in {machine.boot_file}.",
        )
    return CONFLICT.ok("The die and the speaker share no hardware.")
