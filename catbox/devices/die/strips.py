"""A chain of NeoPixels, through either of Adafruit's libraries."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from catbox.core.errors import Refusal, install_hint, quoted
from catbox.core.language import _
from catbox.devices.die.limits import Levels
from catbox.devices.die.picture import pixel_count
from catbox.devices.die.settings import DieSettings


class Strip:
    def __init__(self, pixels: Any, release: Callable[[], None]) -> None:
        self._pixels = pixels
        self.release = release

    def show(self, levels: Sequence[Levels]) -> None:
        """Returns once the pixels have been sent their colours."""
        self._pixels[:] = list(levels)
        self._pixels.show()


def open_strip(settings: DieSettings) -> Strip:
    """The pixels, all dark, or a Refusal."""
    # Otherwise Blinka stops to ask whether it may install things.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    try:
        with ExitStack() as undo:
            strip = _classic(settings) if settings.driver == "classic" else _spi(settings)
            undo.callback(strip.release)
            strip.show([(0, 0, 0)] * pixel_count(settings))
            undo.pop_all()
    except ImportError as error:
        raise Refusal(
            _(
                "The die needs {library}. Run: {command}",
                command=install_hint("pi"),
                library=error.name or "neopixel",
            )
        ) from error
    except PermissionError as error:
        group = "gpio" if settings.driver == "classic" else "spi"
        why = _("The die may not be driven by this user. Join the group {group}.", group=group)
        raise Refusal(why) from error
    except (OSError, RuntimeError) as error:
        cause = " ".join(str(getattr(error, "strerror", None) or error).split()).rstrip(".!")
        if settings.driver == "classic":
            why = _(
                'The die would not start: {cause}. Try driver = "spi" under [die].', cause=cause
            )
        else:
            why = _("The die would not start: {cause}. Check `device` under [die].", cause=cause)
        raise Refusal(why) from error
    return strip


def is_boot_flash(device: str) -> bool:
    """A Pi 5 shows its own as an SPI bus, even when SPI is switched off."""
    return device.startswith("/dev/spidev10.")


def _spi(settings: DieSettings) -> Strip:
    if is_boot_flash(settings.device):
        raise Refusal(
            _(
                "{device} is the Pi's boot flash. Take `device` out of [die].",
                device=settings.device,
            )
        )
    if not settings.has_spi:
        raise Refusal(
            _(
                "The die needs SPI, and there is no {device}. Switch it on with: {command}",
                device=quoted(settings.device),
                command="sudo raspi-config nonint do_spi 0",
            )
        )
    from neopixel_spi import NeoPixel_SPI

    bus = _Bus(settings.device)
    count = pixel_count(settings)
    pixels = NeoPixel_SPI(bus, count, pixel_order=settings.order, auto_write=False)
    return Strip(pixels, bus.close)


def _classic(settings: DieSettings) -> Strip:
    import board
    from neopixel import NeoPixel

    pin = getattr(board, f"D{settings.pin}", None)
    if pin is None:
        raise RuntimeError(f"this board has no GPIO{settings.pin}")
    pixels = NeoPixel(pin, pixel_count(settings), pixel_order=settings.order, auto_write=False)
    return Strip(pixels, pixels.pin.deinit)


class _Bus:
    """A spidev file as `neopixel_spi` wants it. Blinka's own has no path and is never closed."""

    def __init__(self, device: str) -> None:
        from Adafruit_PureIO.spi import SPI

        self._spi = SPI(device)
        self._hertz = self._mode = 0

    def try_lock(self) -> bool:
        return True  # only the die's thread comes here

    def unlock(self) -> None:
        pass

    def configure(self, baudrate: int, polarity: int, phase: int) -> None:
        self._hertz, self._mode = baudrate, polarity << 1 | phase

    def write(self, data: bytes) -> None:
        self._spi.mode = self._mode
        self._spi.writebytes(data, max_speed_hz=self._hertz, bits_per_word=8)

    def close(self) -> None:
        os.close(self._spi.handle)
