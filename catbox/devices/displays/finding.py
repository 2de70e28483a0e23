"""Which serial ports are displays. Nothing here opens one."""

import re
import sys
from collections.abc import Iterable, Sequence
from os.path import exists, realpath
from pathlib import Path
from typing import NamedTuple

from catbox.devices.displays.settings import COLUMNS, ROWS, DisplayKind, DisplaySettings


class Model(NamedTuple):
    """A display's kind, size and speed."""

    kind: DisplayKind
    columns: int
    rows: int
    baud: int

    def with_settings(self, given: DisplaySettings) -> "Model":
        columns, rows = given.columns or self.columns, given.rows or self.rows
        return Model(self.kind, columns, rows, given.baud or self.baud)


USUAL: dict[str, Model] = {
    model.kind: model
    for model in (
        Model("adafruit", 16, 2, 9600),
        Model("matrix_orbital", 20, 2, 19200),
        Model("serlcd", 16, 2, 9600),
        Model("cd5220", 20, 2, 9600),
        Model("line", 20, 4, 115200),
    )
}


class Known(NamedTuple):
    """Patterns for a USB id and product name. Two groups in the name give columns and rows."""

    kind: DisplayKind
    usb_id: str
    product: str


# An id alone is seldom enough: a bootloader shares Adafruit's, every MicroPython board shares the
# Pico's, and Matrix Orbital's graphic screens speak other languages.
RECOGNISED = (
    Known("adafruit", "239a:0001", "Adafruit Industries"),
    Known("matrix_orbital", "1b3d:....|0403:fa0[0-6]", r"(?:[LOPV]K|LCD|VFD)(\d\d)([24]).*"),
    Known("matrix_orbital", "0403:fa0[0-6]", ".*"),
    Known("line", "....:....", r"catbox display (\d\d)x(\d)"),
)


def recognise(usb_id: str, product: str) -> Model | None:
    """The display that a USB device is, if any, going by what it told the kernel."""
    for known in RECOGNISED:
        if re.fullmatch(known.usb_id, usb_id) and (named := re.fullmatch(known.product, product)):
            usual = USUAL[known.kind]
            columns, rows = map(int, named.groups() or (usual.columns, usual.rows))
            if columns in COLUMNS and rows in ROWS:
                return usual._replace(columns=columns, rows=rows)
    return None


class UsbPort(NamedTuple):
    path: str
    usb_id: str  # as lsusb prints it
    product: str


def usb_ports(dev: Path = Path("/dev")) -> list[UsbPort]:
    if sys.platform == "linux" and not any(any(dev.glob(name)) for name in ("tty*USB*", "ttyACM*")):
        return []  # most boxes have no display, and need not load pyserial
    from serial.tools.list_ports import comports

    try:
        ports = comports()
    except (TypeError, ValueError, OSError):
        return []  # pyserial trips over a device that is pulled as it reads; /dev will change
    return [
        UsbPort(port.device, f"{port.vid:04x}:{port.pid:04x}", port.product or "")
        for port in ports
        if port.vid is not None and port.pid is not None
    ]


def find(settings: Sequence[DisplaySettings], ports: Iterable[UsbPort]) -> dict[str, Model]:
    """The displays that are plugged in, by real path. What the settings say of a port stands."""
    seen = {realpath(port.path): recognise(port.usb_id, port.product) for port in ports}
    found = {path: model for path, model in seen.items() if model}
    for given in sorted(settings, key=lambda given: (given.kind == "off", given.port is not None)):
        if given.port is None:
            for path, model in found.items():
                if model.kind == given.kind:
                    found[path] = model.with_settings(given)
        elif given.kind == "off":
            found.pop(realpath(given.port), None)
        elif exists(path := realpath(given.port)):  # noqa: PTH110 (Path.exists may raise)
            known = found.get(path)
            usual = known if known and known.kind == given.kind else USUAL[given.kind]
            found[path] = usual.with_settings(given)
    return found
