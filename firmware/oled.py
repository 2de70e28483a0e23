"""Text on a 128x64 SSD1306 screen over I2C."""

from framebuf import MONO_VLSB, FrameBuffer
from machine import I2C

ADDRESS = 0x3C
WIDTH, HEIGHT, LETTER = 128, 64, 8
SMALLEST, LARGEST = 4, 6  # a large letter, in times the usual size

COMMANDS, PIXELS = b"\x00", b"\x40"  # the first byte of a write says which follow
# Sent before every picture, so that a screen that lost power for a moment comes back.
SET_UP = (
    b"\x8d\x14"  # make the panel's voltage on the chip
    b"\xa8\x3f\xda\x12"  # 64 rows, wired alternately
    b"\xa1\xc8"  # upright with the pins at the top
    b"\x20\x00"  # fill left to right, then downwards
    b"\x21\x00\x7f\x22\x00\x07"  # over the whole screen
)
SWITCH_ON = b"\xaf"


class Oled:
    def __init__(self, bus: I2C) -> None:
        self._bus = bus
        self._pixels = bytearray(WIDTH * HEIGHT // 8)
        self._canvas = FrameBuffer(self._pixels, WIDTH, HEIGHT, MONO_VLSB)
        self._shown = None

    def draw(self, lines: tuple[str, ...], large: str) -> None:
        """The lines, unless there is something short enough to draw large in their place."""
        if (lines, large) == self._shown:
            return
        self._canvas.fill(0)
        scale = min(LARGEST, WIDTH // (LETTER * len(large))) if large else 0
        if scale >= SMALLEST:
            self._enlarge(large, scale)
        else:
            for row, line in enumerate(lines):
                self._canvas.text(line, 0, row * LETTER)
        try:
            self._bus.writeto(ADDRESS, COMMANDS + SET_UP)
            self._bus.writeto(ADDRESS, PIXELS + self._pixels)
            self._bus.writeto(ADDRESS, COMMANDS + SWITCH_ON)
            self._shown = (lines, large)
        except OSError:
            self._shown = None  # a loose wire: try again next time

    def _enlarge(self, text: str, scale: int) -> None:
        width = LETTER * len(text)
        small = FrameBuffer(bytearray(width), width, LETTER, MONO_VLSB)
        small.text(text, 0, 0)
        left, top = (WIDTH - width * scale) // 2, (HEIGHT - LETTER * scale) // 2
        for x in range(width):
            for y in range(LETTER):
                if small.pixel(x, y):
                    self._canvas.fill_rect(left + x * scale, top + y * scale, scale, scale, 1)
