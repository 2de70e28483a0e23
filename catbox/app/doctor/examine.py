"""Every check, in the order in which its findings are best mended."""

from collections.abc import Iterator
from pathlib import Path

from catbox.app.doctor.basics import check_board, check_disk, check_kernel, check_power
from catbox.app.doctor.die import check_die
from catbox.app.doctor.displays import check_displays, plugged_in
from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.libraries import check_libraries
from catbox.app.doctor.microphone import check_microphone
from catbox.app.doctor.permissions import check_permissions
from catbox.app.doctor.sound import check_sound
from catbox.app.doctor.system import System
from catbox.core.catalogue import kinds
from catbox.core.errors import Refusal
from catbox.journal.database import data_folder
from catbox.settings.model import Settings
from catbox.settings.reading import load_settings, settings_path

SETTINGS = Check("settings")


def examine(system: System, config: Path | None, data: Path | None) -> Iterator[Finding]:
    yield from check_board(system)
    yield from check_power(system)
    yield from check_kernel(system)
    settings, finding = _settings(config)
    yield finding
    yield from check_permissions(system, _devices(system, settings))
    yield from check_libraries(system, settings)
    yield from check_die(system, settings.die)
    yield from check_sound(system, settings.sound)
    yield from check_microphone(system, settings)
    if finding.status == "fail":
        yield Check("sensors").note("They cannot be read until the settings say where they are.")
    else:
        for kind in kinds().values():
            yield from kind.checks(system, settings)
    yield from check_displays(system, settings.displays)
    try:
        yield from check_disk(system, data_folder(data))
    except Refusal as refusal:
        yield Check("disk").refused(refusal)


def _settings(config: Path | None) -> tuple[Settings, Finding]:
    if config is None and not (config := settings_path()).exists():
        return Settings(), SETTINGS.ok("There is no settings file, so the defaults apply.")
    try:
        return load_settings(config), SETTINGS.ok(f"{config} is in order.")
    except Refusal as refusal:
        return Settings(), SETTINGS.refused(refusal)


def _devices(system: System, settings: Settings) -> Iterator[str]:
    if system.is_pi:  # a laptop's own GPIO chips are none of our business
        yield from system.find("/dev/gpiochip*")
        if settings.die.driver in ("auto", "spi"):
            yield settings.die.device
        if settings.sound.enabled:
            yield from system.find("/dev/snd/pcmC*p")
        if settings.microphone.enabled and settings.game.caller == "voice":
            yield from system.find("/dev/snd/pcmC*c")
    yield from plugged_in(system, settings.displays)
