"""The computer as the doctor sees it: files under a root folder, which tests lay out as a Pi."""

import os
import re
import sys
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import distributions
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from catbox.app.doctor.boot import Boot
from catbox.app.doctor.findings import MAKE_CARD, RUN
from catbox.devices.displays.finding import UsbPort, usb_ports

if TYPE_CHECKING:
    from catbox.app.assembly import Rig


class Board(NamedTuple):
    """A Raspberry Pi that catbox is made for."""

    pattern: str  # for the model's name, after "Raspberry Pi"
    filters: tuple[str, ...]  # the sections of config.txt that it reads
    core_mhz: tuple[int, int] | None  # idle and busy; None if SPI has a clock of its own


BOARDS = (
    Board("Zero 2", ("pi02", "pi0w", "pi0"), (250, 400)),
    Board("3 Model [AB] Plus", ("pi3", "pi3+"), (250, 400)),
    Board("(Compute Module )?3", ("pi3",), (250, 400)),
    Board("400", ("pi4", "pi400"), (200, 500)),
    Board("(Compute Module )?4", ("pi4",), (200, 500)),
    Board("(Compute Module )?5", ("pi5",), None),
)


class User(NamedTuple):
    id: int
    groups: frozenset[int]


@dataclass
class System:
    root: Path = Path("/")
    user: User | None = None  # None: whoever is running catbox
    library_folders: list[str] = field(default_factory=lambda: sys.path)
    usb_ports: list[UsbPort] = field(default_factory=usb_ports)
    rig: "Rig | None" = None  # the running box, which holds the pins, the speaker and the rest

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
        matching = (one for one in BOARDS if re.match(f"Raspberry Pi {one.pattern}", self.model))
        return next(matching, None)

    @property
    def is_installed(self) -> bool:
        return self.exists("/opt/catbox/current")

    @property
    def repair(self) -> str:
        """The cure for a fault of installation. Its gap {command} is for a box set up by hand."""
        return MAKE_CARD if self.is_installed else RUN

    @cached_property
    def kernel(self) -> str:
        """Its release, or "" if it is not Linux."""
        return self.read("/proc/sys/kernel/osrelease")

    @property
    def kernel_version(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall(r"\d+", self.kernel)[:2]))

    @property
    def boot_file(self) -> str:
        newer = "/boot/firmware/config.txt"
        return newer if self.exists(newer) else "/boot/config.txt"

    @cached_property
    def boot(self) -> Boot:
        return Boot(self.path(self.boot_file), self.board.filters if self.board else ())

    def version_of(self, library: str) -> str:
        """That of a Python package, or "" if it is not installed."""
        found = distributions(name=library, path=self.library_folders)
        return next((package.version for package in found), "")
