"""The computer as the doctor sees it: files under a root folder, which tests lay out as a Pi."""

import os
import platform
import re
import sys
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from catbox.app.doctor.boot import Boot
from catbox.devices.displays.finding import UsbPort, usb_ports


class Board(NamedTuple):
    """A Raspberry Pi that catbox is made for."""

    family: str
    pattern: str  # for the model's name, after "Raspberry Pi"
    filters: tuple[str, ...]  # the sections of config.txt that it reads, its own first
    core_mhz: tuple[int, int] | None  # idle and busy; None if SPI has a clock of its own
    core_cure: tuple[str, ...] = ()


_PI_3 = ((250, 400), ("core_freq=250",))
_PI_4 = ((200, 500), ("core_freq=500", "core_freq_min=500"))
BOARDS = (
    Board("Zero 2 W", "Zero 2", ("pi02", "pi0w", "pi0"), *_PI_3),
    Board("Pi 3", "3 Model [AB] Plus", ("pi3", "pi3+"), *_PI_3),
    Board("Pi 3", "(Compute Module )?3", ("pi3",), *_PI_3),
    Board("Pi 4", "400", ("pi4", "pi400"), *_PI_4),
    Board("Pi 4", "(Compute Module )?4", ("pi4",), *_PI_4),
    Board("Pi 5", "(Compute Module )?5", ("pi5",), None),
)


def board_of(model: str) -> Board | None:
    return next((one for one in BOARDS if re.match(f"Raspberry Pi {one.pattern}", model)), None)


@dataclass(frozen=True)
class User:
    id: int
    groups: frozenset[int]


@dataclass
class System:
    root: Path = Path("/")
    user: User | None = None  # None: whoever is running catbox
    library_folders: list[str] = field(default_factory=lambda: sys.path)
    usb_ports: list[UsbPort] = field(default_factory=usb_ports)

    def path(self, name: str | Path) -> Path:
        if self.root == Path("/") or Path(name).is_relative_to(self.root):
            return Path(name)
        return self.root / str(name).lstrip("/")

    @property
    def is_this_machine(self) -> bool:
        """Whether its devices can be tried, as well as listed."""
        return self.root == Path("/")

    def exists(self, name: str) -> bool:
        return os.access(self.path(name), os.F_OK)

    def read(self, name: str) -> str:
        """A small text file, or "" if it cannot be read."""
        try:
            return self.path(name).read_text("utf-8", errors="replace").strip("\0\n ")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[str]:
        try:
            found = list(self.root.glob(pattern.lstrip("/")))
        except OSError:
            return []
        return sorted(f"/{path.relative_to(self.root).as_posix()}" for path in found)

    def may_use(self, name: str | Path) -> bool:
        """Whether the user may both read and write it."""
        if self.user is None:
            return os.access(self.path(name), os.R_OK | os.W_OK)
        file = self.path(name).stat()
        shift = 6 if file.st_uid == self.user.id else 3 if file.st_gid in self.user.groups else 0
        return self.user.id == 0 or file.st_mode >> shift & 0o6 == 0o6

    @property
    def user_id(self) -> int | None:
        if self.user:
            return self.user.id
        return os.geteuid() if hasattr(os, "geteuid") else None

    @cached_property
    def model(self) -> str:
        return self.read("/proc/device-tree/model")

    @property
    def is_pi(self) -> bool:
        return self.model.startswith("Raspberry Pi")

    @property
    def board(self) -> Board | None:
        return board_of(self.model)

    @cached_property
    def kernel(self) -> str:
        """Its release, or "" if it is not Linux."""
        return self.read("/proc/sys/kernel/osrelease")

    @property
    def kernel_version(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.kernel)[:2]))

    @property
    def system(self) -> str:
        return "Linux" if self.kernel else platform.system()

    @property
    def boot_file(self) -> str:
        newer = "/boot/firmware/config.txt"
        return newer if self.exists(newer) else "/boot/config.txt"

    @cached_property
    def boot(self) -> Boot:
        return Boot(self.path(self.boot_file), self.board.filters if self.board else ())

    @cached_property
    def libraries(self) -> dict[str, str]:
        """The version of each installed Python package, by a name such as "rpi-gpio"."""
        found: dict[str, str] = {}
        for package in distributions(path=self.library_folders):
            about = package.metadata
            if "Name" in about:
                found.setdefault(re.sub(r"[-_.]+", "-", about["Name"].lower()), about["Version"])
        return found

    @cached_property
    def programs(self) -> set[str]:
        """What is running."""
        return {self.read(name) for name in self.find("/proc/[0-9]*/comm")}

    @property
    def is_serving(self) -> bool:
        """Whether catbox is running as a service."""
        return bool(self.read("/sys/fs/cgroup/system.slice/catbox.service/cgroup.procs"))
