"""Every check, in the order in which its findings are best mended."""

from collections.abc import Iterator
from pathlib import Path

from catbox.app.doctor.basics import (
    DISK,
    check_board,
    check_disk,
    check_kernel,
    check_permissions,
    check_power,
)
from catbox.app.doctor.die import check_die
from catbox.app.doctor.displays import check_displays, plugged_in
from catbox.app.doctor.findings import CHECK_PLUG, Check, Finding
from catbox.app.doctor.libraries import check_libraries
from catbox.app.doctor.microphone import check_microphone, is_wanted
from catbox.app.doctor.sound import check_sound
from catbox.app.doctor.system import System
from catbox.core.catalogue import broken_games, kinds
from catbox.core.errors import Refusal
from catbox.core.language import N_, _
from catbox.journal.database import data_folder
from catbox.settings.model import Settings
from catbox.settings.reading import find_settings, load_settings

SETTINGS, GAMES = Check("settings"), Check("games")


def examine(system: System, config: Path | None, data: Path | None) -> Iterator[Finding]:
    yield from check_board(system)
    yield from check_power(system)
    yield from check_kernel(system)
    settings, finding = _settings(config)
    yield finding
    if system.rig:
        settings = system.rig.settings
    yield from check_permissions(system, _devices(system, settings))
    yield from check_libraries(system, settings)
    for game, error in broken_games().items():
        found = N_("The game {game} cannot be loaded: {error}")
        yield GAMES.warn(found, N_("Update that game, or uninstall it."), game=game, error=error)
    yield from check_die(system, settings.die)
    yield from check_sound(system, settings.sound)
    yield from check_microphone(system, settings)
    if finding.status == "fail" and not system.rig:
        yield Check("sensors").note("They cannot be read until the settings say where they are.")
    else:
        for kind in kinds().values():
            yield from kind.checks(system, settings)
    yield from check_displays(system, settings.displays)
    yield from _stopped_outputs(system)
    try:
        yield from check_disk(system, data_folder(data))
    except Refusal as refusal:
        yield DISK.refused(refusal)


def _settings(config: Path | None) -> tuple[Settings, Finding]:
    if not (file := find_settings(config)):
        return Settings(), SETTINGS.ok("There is no settings file, so the defaults apply.")
    try:
        return load_settings(file), SETTINGS.ok("{file} is in order.", file=file)
    except Refusal as refusal:
        found = N_("The box cannot start with its settings. {error}")
        cure = N_("Correct them, or restore a backup.")
        return Settings(), SETTINGS.fail(found, cure, error=refusal)


def _stopped_outputs(system: System) -> Iterator[Finding]:
    for worker in system.rig.box.workers if system.rig else ():
        if cause := worker.trouble:
            found = N_("The {part} has stopped: {cause}. Play goes on.")
            yield Check("outputs").warn(found, CHECK_PLUG, part=_(worker.output.name), cause=cause)


def _devices(system: System, settings: Settings) -> Iterator[str]:
    if system.is_pi:  # a laptop's own GPIO chips are none of our business
        yield from system.find("/dev/gpiochip*")
        if settings.die.driver in ("auto", "spi"):
            yield settings.die.device
        if settings.sound.enabled:
            yield from system.find("/dev/snd/pcmC*p")
        if settings.microphone.enabled and is_wanted(settings):
            yield from system.find("/dev/snd/pcmC*c")
    yield from plugged_in(system, settings.displays)
