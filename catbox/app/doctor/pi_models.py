"""The Raspberry Pis that catbox is made for."""

import re
from typing import NamedTuple


class Board(NamedTuple):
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
