"""The name and password of the box's own Wi-Fi, which are made once and kept."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from catbox.core.files import write_durably

FILE = "hotspot.json"


class Hotspot(Struct, frozen=True):
    """Digits alone, so that the box can say them in any language."""

    number: Annotated[str, Meta(pattern=r"^[0-9]{4}\Z")]
    password: Annotated[str, Meta(pattern=r"^[0-9]{12}\Z")]

    @property
    def name(self) -> str:
        return f"catbox-{self.number}"

    @property
    def address(self) -> str:
        return "10.42.0.1"

    @property
    def qr(self) -> str:
        """The text of a QR code with which a phone joins."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


def stored_hotspot(data: Path) -> Hotspot | None:
    """None unless an installed box keeps its games in this folder."""
    try:
        return json.decode((data / FILE).read_bytes(), type=Hotspot)
    except (OSError, DecodeError, UnicodeError, RecursionError):
        return None


def new_hotspot(data: Path) -> Hotspot:
    """On a disk that refuses, it lasts until the box stops."""
    hotspot = Hotspot(f"{secrets.randbelow(10**4):04}", f"{secrets.randbelow(10**12):012}")
    with suppress(OSError):
        write_durably(data / FILE, json.encode(hotspot), mode=0o600)
    return hotspot
