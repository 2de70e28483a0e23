"""Which folder is a Pi's boot partition, and whether catbox can install itself from it."""

import os
import string
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from catbox.core.errors import Refusal

WRITE_IT = "Write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager 2."
# Where macOS and Linux desktops mount a card. A Pi's own /boot is never taken unasked.
MOUNTS = {"/Volumes": ("*",), "/media": ("*", "*/*"), "/run/media": ("*/*",), "/mnt": ("*",)}


def _mounted() -> Iterator[Path]:
    if os.name == "nt":
        yield from (Path(f"{letter}:/") for letter in string.ascii_uppercase[2:])
    for root, patterns in MOUNTS.items():
        for pattern in patterns:
            with suppress(OSError):
                yield from Path(root).glob(pattern)


def _is_for_a_pi(folder: Path) -> bool:
    try:
        return all((folder / name).is_file() for name in ("config.txt", "cmdline.txt"))
    except OSError:  # another user's disk, or a reader with no card in it
        return False


def find_card() -> Path:
    cards = sorted({folder.resolve() for folder in _mounted() if _is_for_a_pi(folder)})
    if not cards:
        raise Refusal(
            "No Pi's card was found. Imager ejects it, so take it out and put it back in. "
            "Or give its folder, which is called bootfs."
        )
    if cards[1:]:
        raise Refusal(f"There are several cards: {', '.join(map(str, cards))}. Give one of them.")
    return cards[0]


def check_card(card: Path) -> None:
    if not _is_for_a_pi(card):
        raise Refusal(
            f"{card} is not a Pi's card: it has no config.txt or no cmdline.txt. "
            "Give the card's folder that is called bootfs."
        )
    if b"upstream_kernel=1" in (card / "config.txt").read_bytes().split():
        raise Refusal(f"{card} holds plain Debian, which ignores the boot settings. {WRITE_IT}")
    if not (card / "user-data").is_file() or not (card / "meta-data").is_file():
        raise Refusal(f"{card} holds a system that is too old to install catbox itself. {WRITE_IT}")
    if any(card.glob("kernel7*.img")):
        raise Refusal(f"{card} holds a 32-bit system. {WRITE_IT}")
