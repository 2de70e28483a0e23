"""Checks of the board, its power, the kernel, permissions and the disk."""

import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System
from catbox.core.language import N_

BOARD, POWER, KERNEL, PERMISSIONS, DISK = map(
    Check, ("board", "power", "kernel", "permissions", "disk")
)
OLDEST_KERNEL = (5, 10)  # the first whose edges carry sequence numbers
FULL_MB, LOW_MB = 20, 200
_NEW_CARD = N_("Back up the games, make a new card, and restore them on it.")
_BOTH_WAYS = 0o060  # the group may read and write


def check_board(system: System) -> Iterator[Finding]:
    if system.board:
        yield BOARD.ok("{model}.", model=system.model)
    elif system.is_pi:
        cure = N_("Use a Pi 3, 4, 5 or Zero 2 W.")
        yield BOARD.warn(N_("A {model} may be too slow."), cure, model=system.model)
    else:
        yield BOARD.note("This is not a Raspberry Pi. It can play with `catbox play --sim`.")


def check_power(system: System) -> Iterator[Finding]:
    for name in system.find("/sys/class/hwmon/*/name"):
        if system.read(name) != "rpi_volt":
            continue
        if system.read(name.removesuffix("name") + "in0_lcrit_alarm") == "1":
            yield POWER.warn(
                N_("The power is too weak, which can damage the card."),
                N_("Use the official Raspberry Pi power supply."),
            )
        else:
            yield POWER.ok("The supply's voltage is good.")


def check_kernel(system: System) -> Iterator[Finding]:
    version = system.kernel
    if not version:
        yield KERNEL.note("Real pins, the LED die and the timed voice need Linux.")
    elif not system.is_pi or (
        system.kernel_version >= OLDEST_KERNEL and system.find("/dev/gpiochip*")
    ):
        yield KERNEL.ok("Linux {version}.", version=version)
    else:
        yield KERNEL.fail(N_("Linux {version} cannot read the pins."), _NEW_CARD, version=version)


def check_permissions(system: System, devices: Iterable[str]) -> Iterator[Finding]:
    barred = {
        _way_in(system, device): device
        for device in devices
        if system.exists(device) and not system.may_use(device)
    }
    for command, device in barred.items():
        found = N_("catbox is not allowed to use {device}.")
        yield PERMISSIONS.fail(found, system.repair, device=device, command=command)
    if not barred:
        yield PERMISSIONS.ok("This user may use every device that catbox needs.")


def _way_in(system: System, device: str) -> str:
    file = system.path(device).stat()
    rows = (line.split(":") for line in system.read("/etc/group").splitlines())
    group = next((row[0] for row in rows if row[2:3] == [str(file.st_gid)]), "root")
    if group == "root" or file.st_mode & _BOTH_WAYS != _BOTH_WAYS:
        return "sudo systemd/install.sh"  # whose udev rules give it to a group
    return f"sudo usermod -aG {group} $USER"


def check_disk(system: System, data: Path) -> Iterator[Finding]:
    # The games folder is made at the first game, inside whatever is there already.
    there = next(place for place in (data, *data.parents) if system.exists(str(place)))
    kind, options = _mount_of(system, there)
    free = shutil.disk_usage(system.path(there)).free // 10**6
    cure = _NEW_CARD if system.is_installed else N_("Choose another folder with --data.")
    if "ro" in options or not (system.path(there).is_dir() and system.may_use(there)):
        yield DISK.fail(N_("Games cannot be saved in {folder}."), cure, folder=there)
    elif free < LOW_MB:
        found = N_("The disk is nearly full: {free} MB is free.")
        yield DISK.say("fail" if free < FULL_MB else "warn", found, cure, free=free)
    elif kind == "tmpfs" or (kind == "overlay" and system.is_pi):
        yield DISK.warn(N_("Games in {folder} are lost at power-off."), cure, folder=data)
    else:
        found = "Games are kept in {folder}, with {free:.1f} GB free."
        yield DISK.ok(found, folder=data, free=free / 1000)


def _mount_of(system: System, folder: Path) -> tuple[str, list[str]]:
    """The kind and the options of the file system that holds a folder."""
    mounts = {
        Path(fields[1].replace(r"\040", " ")): (fields[2], fields[3].split(","))
        for fields in map(str.split, system.read("/proc/mounts").splitlines())
    }
    real = Path(os.path.realpath(folder))
    return next((mounts[place] for place in (real, *real.parents) if place in mounts), ("", []))
