"""Picks a back end. One that cannot work here says why."""

import logging
import os
import platform
import re
import time
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from catbox.core.errors import Refusal
from catbox.core.interfaces import Source
from catbox.devices.pins.by_gpiozero import LGPIO_KEEPS, GpiozeroPins
from catbox.devices.pins.settings import Pins, Wire

AUTOMATIC = ("gpiod", "lgpio", "rpigpio")  # the best time stamps first
_NO_PINS = "To play without a mat, use `catbox play --sim`."

_Backend = Callable[[str | None, Mapping[str, Wire]], Source]


def open_pins(pins: Pins, wires: Mapping[str, Wire]) -> Source:
    """Take hold of the pins. The keys of `wires` become the names on the edges."""
    reasons: dict[str, list[str]] = {}
    for backend in AUTOMATIC if pins.backend == "auto" else (pins.backend,):
        try:
            source = _open(_BACKENDS[backend], pins.chip, wires)
        except Refusal as refusal:
            reasons.setdefault(str(refusal), []).append(backend)
        else:
            source.name = backend
            return source
    why = " ".join(f"With {' or '.join(names)}: {reason}." for reason, names in reasons.items())
    raise Refusal(f"The pins cannot be read. {why} {_NO_PINS}")


def _open(backend: _Backend, chip: str | None, wires: Mapping[str, Wire]) -> Source:
    """If something else has the pin of an optional input, the box does without those."""
    needed = {name: wire for name, wire in wires.items() if not wire.optional}
    try:
        return backend(chip, wires)
    except Refusal as refusal:
        if len(needed) == len(wires):
            raise
        source = backend(chip, needed)
        logging.getLogger(__name__).warning("The outer sensors are not read: %s.", refusal)
        return source


def _chip(wanted: str | None) -> Path:
    if platform.system() != "Linux":
        raise Refusal("this machine has no GPIO chip")
    from catbox.devices.pins.chips import find_chip

    return find_chip(wanted)


def _gpiod(chip: str | None, wires: Mapping[str, Wire]) -> Source:
    path = _chip(chip)
    try:
        from catbox.devices.pins.by_gpiod import GpiodPins
    except ImportError:
        raise Refusal("version 2 is not installed: `pip install 'gpiod>=2.2'`") from None
    return GpiodPins(path, wires)


def _lgpio(chip: str | None, wires: Mapping[str, Wire]) -> Source:
    import tempfile

    number = int(_chip(chip).name.removeprefix("gpiochip"))
    if not find_spec("lgpio"):
        raise Refusal("it is not installed: run the installer again, or `pip install lgpio`")
    # On import it makes a pipe in the working directory, unless it is told of another.
    home = tempfile.TemporaryDirectory(prefix="catbox-lgpio-")
    os.environ["LG_WD"] = home.name

    def factory() -> Any:
        from gpiozero.pins.lgpio import LGPIOFactory

        made = LGPIOFactory(chip=number)
        made.catbox_home = home  # removed along with the factory
        return made

    return _through(factory, wires)


def _rpigpio(chip: str | None, wires: Mapping[str, Wire]) -> Source:
    from importlib.metadata import packages_distributions

    _chip(chip)
    model = Path("/proc/device-tree/model")
    board = model.read_text(errors="replace") if model.exists() else ""
    if reason := why_not_rpigpio(
        packages_distributions().get("RPi", []), platform.release(), board
    ):
        raise Refusal(reason)

    def factory() -> Any:
        from gpiozero.pins.rpigpio import RPiGPIOFactory

        return RPiGPIOFactory()

    return _through(factory, wires)


def why_not_rpigpio(packages: list[str], kernel: str, board: str) -> str | None:
    """`packages` are those that provide `RPi`: the original, its stand-in rpi-lgpio, or both."""
    names = {re.sub(r"[._]", "-", name).lower() for name in packages}
    if not names:
        return "it is not installed, and gpiod is the better choice"
    if "rpi-gpio" not in names:
        return None
    if "rpi-lgpio" in names:
        return "RPi.GPIO and rpi-lgpio clash: uninstall both, and use gpiod"
    if "Raspberry Pi 5" in board:
        return "RPi.GPIO does not work on a Pi 5: use gpiod"
    if tuple(map(int, re.findall(r"\d+", kernel)[:2])) >= (6, 6):
        return "RPi.GPIO cannot see edges on kernel 6.6 and later: use gpiod"
    return None


def _gpiozero(chip: str | None, wires: Mapping[str, Wire]) -> Source:
    def factory() -> Any:
        import warnings

        from gpiozero import Device

        with warnings.catch_warnings(action="ignore"):  # one for each factory that it tries
            Device.ensure_pin_factory()
        return Device.pin_factory

    return _through(factory, wires)


def _mock(chip: str | None, wires: Mapping[str, Wire]) -> Source:
    from gpiozero.pins.mock import MockFactory

    return _through(MockFactory, wires)


def _through(make_factory: Callable[[], Any], wires: Mapping[str, Wire]) -> Source:
    try:
        factory = make_factory()
    except Exception as error:  # every library beneath has errors of its own
        raise Refusal(f"it would not start ({error}): use gpiod") from None
    keeps = LGPIO_KEEPS if type(factory).__name__ == "LGPIOFactory" else 0
    return GpiozeroPins(factory, wires, time.monotonic_ns, keeps)


_BACKENDS: dict[str, _Backend] = {
    "gpiod": _gpiod,
    "lgpio": _lgpio,
    "rpigpio": _rpigpio,
    "gpiozero": _gpiozero,
    "mock": _mock,
}
