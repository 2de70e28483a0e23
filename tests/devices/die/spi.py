"""NeoPixels on a simulated SPI bus: the kernel's side of spidev, and the far end of the wire."""

import ctypes
import errno
import struct
import threading

SPI_IOC_MESSAGE_1 = 0x40206B00
SPI_IOC_RD_MODE, SPI_IOC_WR_MODE = 0x80016B01, 0x40016B01
BUFFER_SIZE = 4096
DARK = (0, 0, 0)


class Pixels:
    """Each frame that was latched, as (time, [(red, green, blue), ...])."""

    def __init__(self, monkeypatch, folder, clock, order="GRB"):
        self.device = folder / "spidev0.0"
        self.device.touch()
        self.frames = []
        self.dead = False
        self.flowing = threading.Event()
        self.flowing.set()
        self.hung = threading.Event()
        self._clock = clock
        self._order = order
        monkeypatch.setattr("Adafruit_PureIO.spi.ioctl", self._ioctl)

    @property
    def showing(self):
        return self.frames[-1][1]

    @property
    def lit(self):
        return [number for number, pixel in enumerate(self.showing) if any(pixel)]

    def _ioctl(self, handle, request, argument, mutate=False):
        if not self.flowing.is_set():
            self.hung.set()
            self.flowing.wait()
        if self.dead:
            raise OSError(errno.ESHUTDOWN, "Cannot send after transport endpoint shutdown")
        if request == SPI_IOC_WR_MODE:
            assert argument == b"\0"
        elif request != SPI_IOC_RD_MODE:
            assert request == SPI_IOC_MESSAGE_1
            address, _, length, hertz, _, bits = struct.unpack_from("QQIIHB", argument)
            assert bits == 8
            assert length <= BUFFER_SIZE
            self._latch(ctypes.string_at(address, length), hertz)

    def _latch(self, wire, hertz):
        pulses = wire.strip(b"\0")
        assert 8 / hertz == 1.25e-6, "a pixel takes 800,000 bits a second"
        assert (len(wire) - len(wire.rstrip(b"\0"))) * 8 / hertz >= 50e-6, "too short to latch"
        bits = "".join({0xC0: "0", 0xF0: "1"}[pulse] for pulse in pulses)
        levels = [int(bits[at : at + 8], 2) for at in range(0, len(bits), 8)]
        size = len(self._order)
        frame = []
        for at in range(0, len(levels), size):
            pixel = dict(zip(self._order, levels[at : at + size], strict=True))
            frame.append(tuple(pixel[colour] + pixel.get("W", 0) for colour in "RGB"))
        self.frames.append((self._clock(), frame))


def colour_of(pixel):
    """What a person would call it."""
    if not any(pixel):
        return "dark"
    red, green, blue = (level / max(pixel) for level in pixel)
    if min(red, green, blue) > 0.8:
        return "white"
    if red > 0.8:
        return "red" if green < 0.1 else "orange" if green < 0.5 else "yellow"
    if blue > 0.8:
        return "aqua" if green > 0.5 else "purple" if red > 0.4 else "blue"
    return "green"
