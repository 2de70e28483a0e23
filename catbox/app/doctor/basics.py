"""Checks what all else stands on: the board, its power, the kernel and the disk."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from catbox.app.doctor.findings import Check, Finding
from catbox.app.doctor.system import System

BOARD, POWER, KERNEL, DISK = map(Check, ("board", "power", "kernel", "disk"))
OLDEST_KERNEL = (5, 10)  # the first whose edges carry sequence numbers
FULL_MB, LOW_MB = 20, 200
_NEW_CARD = "Back up your games, then write a current Raspberry Pi OS (64-bit) to the card."


def check_board(system: System) -> Iterator[Finding]:
    if system.board:
        yield BOARD.ok(f"{system.model}.")
    elif system.is_pi:
        yield BOARD.warn(
            f"{system.model} is not a Pi that catbox is made for.",
            "If it is slow or the die flickers, use a Pi 3, 4, 5 or Zero 2 W.",
        )
    else:
        yield BOARD.note(
            f"This {system.system} computer is not a Raspberry Pi.",
            "Play on simulated pins with `catbox play --sim`; print the mat with `catbox mat`.",
        )


def check_power(system: System) -> Iterator[Finding]:
    for name in system.find("/sys/class/hwmon/*/name"):
        if system.read(name) != "rpi_volt":
            continue
        if system.read(name.removesuffix("name") + "in0_lcrit_alarm") == "1":
            yield POWER.warn(
                "The supply's voltage is too low, which slows the Pi and can damage its card.",
                "Use the official power supply, or lower `brightness` under [die].",
            )
        else:
            yield POWER.ok("The supply's voltage is good.")


def check_kernel(system: System) -> Iterator[Finding]:
    if not system.kernel:
        yield KERNEL.note("Real pins, the LED die and the timed voice need Linux.")
    elif not system.is_pi:
        yield KERNEL.ok(f"Linux {system.kernel}.")
    elif system.kernel_version < OLDEST_KERNEL:
        yield KERNEL.fail(f"Linux {system.kernel} is too old: the pins need 5.10.", _NEW_CARD)
    elif not system.find("/dev/gpiochip*"):
        yield KERNEL.fail(f"Linux {system.kernel} offers no /dev/gpiochip device.", _NEW_CARD)
    else:
        yield KERNEL.ok(f"Linux {system.kernel}, which times each edge itself.")


def check_disk(system: System, data: Path) -> Iterator[Finding]:
    # The games folder is made at the first game, inside whatever is there already.
    there = next(place for place in (data, *data.parents) if system.exists(str(place)))
    kind, options = _mount_of(system, there)
    free = shutil.disk_usage(system.path(there)).free // 10**6
    make_room = "Make room: try `sudo apt clean` and `sudo journalctl --vacuum-size=20M`."
    if not system.path(there).is_dir():
        yield DISK.fail(f"{there} is not a folder.", "Give another folder with --data.")
    elif "ro" in options:
        yield DISK.fail(
            f"{there} is on a read-only disk, so no game can be kept.",
            "Reboot. If it stays read-only the card is failing: back up and replace it.",
        )
    elif not system.may_use(there):
        yield DISK.fail(
            f"This user may not keep games in {there}.",
            "Give another folder with --data; on a box, run `sudo systemd/install.sh` again.",
        )
    elif free < FULL_MB:
        yield DISK.fail(f"The disk that holds {data} is full: {free} MB is free.", make_room)
    elif free < LOW_MB:
        yield DISK.warn(f"Only {free} MB is free for {data}.", make_room)
    elif kind == "tmpfs" or (kind == "overlay" and system.is_pi):
        yield DISK.warn(
            f"{data} is held in memory, so games are lost at power-off.",
            "Use a folder on the disk, or switch off the overlay file system in raspi-config.",
        )
    else:
        yield DISK.ok(f"Games are kept in {data}, with {free / 1000:.1f} GB free.")


def _mount_of(system: System, folder: Path) -> tuple[str, list[str]]:
    """The kind and the options of the file system that holds a folder."""
    mounts = {
        Path(fields[1].replace(r"\040", " ")): (fields[2], fields[3].split(","))
        for fields in map(str.split, system.read("/proc/mounts").splitlines())
    }
    real = Path(os.path.realpath(folder))
    return next((mounts[place] for place in (real, *real.parents) if place in mounts), ("", []))
