"""Every check, in the order in which its findings are best mended."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from catbox.core.refusal import Refusal
from catbox.doctor.computer import check_board, check_disk, check_kernel, check_power
from catbox.doctor.die import check_die
from catbox.doctor.displays import check_displays, plugged_in
from catbox.doctor.finding import Check, Finding
from catbox.doctor.libraries import check_libraries
from catbox.doctor.machine import Machine
from catbox.doctor.permissions import check_permissions
from catbox.doctor.sensors import SENSORS, check_sensors
from catbox.doctor.sound import check_sound
from catbox.journal.database import data_folder
from catbox.journal.locks import InUse
from catbox.learning.probe import Probe, real_probe
from catbox.settings.inputs import Pins
from catbox.settings.model import Settings
from catbox.settings.reading import load_settings, settings_path

SETTINGS = Check("settings")

OpenProbe = Callable[[Pins], AbstractContextManager[Probe]]


def examine(
    machine: Machine, config: Path | None, data: Path | None, open_probe: OpenProbe = real_probe
) -> Iterator[Finding]:
    yield from check_board(machine)
    yield from check_power(machine)
    yield from check_kernel(machine)
    settings, finding = _settings(config)
    yield finding
    yield from check_permissions(machine, _devices(machine, settings))
    yield from check_libraries(machine, settings)
    yield from check_die(machine, settings.die)
    yield from check_sound(machine, settings.sound)
    if finding.status == "fail":
        yield SENSORS.note("They cannot be read until the settings say where they are.")
    else:
        yield from _sensors(machine, settings, open_probe)
    yield from check_displays(machine, settings.displays)
    try:
        yield from check_disk(machine, data_folder(data))
    except Refusal as refusal:
        yield Check("disk").refused(refusal)


def _settings(config: Path | None) -> tuple[Settings, Finding]:
    if config is None and not (config := settings_path()).exists():
        return Settings(), SETTINGS.ok("There is no settings file, so the defaults apply.")
    try:
        return load_settings(config), SETTINGS.ok(f"{config} is in order.")
    except Refusal as refusal:
        return Settings(), SETTINGS.refused(refusal)


def _devices(machine: Machine, settings: Settings) -> Iterator[str]:
    if machine.is_pi:  # a laptop's own GPIO chips are none of our business
        yield from machine.find("/dev/gpiochip*")
        if settings.die.driver in ("auto", "spi"):
            yield settings.die.device
        if settings.sound.enabled:
            yield from machine.find("/dev/snd/pcmC*p")
    yield from plugged_in(machine, settings.displays)


def _sensors(machine: Machine, settings: Settings, open_probe: OpenProbe) -> Iterator[Finding]:
    pins = settings.pins
    if not machine.is_pi and pins == Pins():
        yield SENSORS.note("There is no Pi header here to read them from.")
        return
    try:
        with open_probe(pins) as probe:
            yield from check_sensors(probe, settings)
    except InUse:
        how = (
            "Run `sudo systemctl stop catbox`, then this, then `sudo systemctl start catbox`."
            if machine.is_serving
            else "End the other catbox and run this again."
        )
        yield SENSORS.note("A running catbox holds the pins, so they were not read.", how)
