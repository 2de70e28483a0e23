"""Which serial ports are displays. Nothing here opens one."""

import sys
from collections.abc import Iterable, Sequence
from os.path import exists, realpath
from pathlib import Path
from typing import NamedTuple

from catbox.devices.displays.kinds import USUAL, Model, recognise
from catbox.devices.displays.settings import DisplaySettings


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
