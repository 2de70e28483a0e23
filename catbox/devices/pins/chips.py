"""Finds a GPIO chip by its label, since its number moves between kernels."""

import fcntl
import os
import struct
from pathlib import Path

from catbox.core.errors import Refusal, quoted

PI_HEADERS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")

# GPIO_GET_CHIPINFO_IOCTL, asked directly because lgpio needs the answer where gpiod is absent.
_CHIP_INFO, _CHIP_INFO_LAYOUT = 0x8044B401, struct.Struct("32s32sI")


def label_of(chip: Path) -> str:
    descriptor = os.open(chip, os.O_RDONLY | os.O_CLOEXEC)
    try:
        info = fcntl.ioctl(descriptor, _CHIP_INFO, bytes(_CHIP_INFO_LAYOUT.size))
    finally:
        os.close(descriptor)
    label: bytes = _CHIP_INFO_LAYOUT.unpack(info)[1]
    return label.rstrip(b"\0").decode(errors="replace")


def find_chip(wanted: str | None, devices: Path = Path("/dev")) -> Path:
    """`wanted` is a label or a path; None is the header of a Pi."""
    chips = sorted(devices.glob("gpiochip*"))
    if not chips:
        raise Refusal("this machine has no GPIO chip")
    labels = {}
    for chip in chips:
        try:
            labels[chip] = label_of(chip)
        except PermissionError:
            raise Refusal(
                f"{chip} may not be opened: join the gpio group, then log in again"
            ) from None
        except OSError:
            continue
        if wanted in (labels[chip], str(chip)) or (wanted is None and labels[chip] in PI_HEADERS):
            return chip.resolve()
    missing = f"the chip {quoted(wanted)}" if wanted else "a Pi's header"
    found = ", ".join(labels.values()) or "none"
    raise Refusal(f"{missing} is not here: set [pins] chip to one that is ({found})")
