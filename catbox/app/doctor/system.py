"""The computer as the doctor sees it: files under a root folder, which tests lay out as a Pi."""

import os
import platform
import re
import sys
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import distributions
from pathlib import Path

from catbox.app.doctor.boot import Boot
from catbox.app.doctor.pi_models import Board, board_of
from catbox.devices.displays.finding import UsbPort, usb_ports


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
