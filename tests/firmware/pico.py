"""The firmware under real MicroPython on a pty, with an SSD1306 whose pixels are read as text."""

import os
import shutil
import subprocess
import threading
import tty
from pathlib import Path

from tests.devices.displays.screens import eventually

MICROPYTHON = os.environ.get("CATBOX_MICROPYTHON") or shutil.which("micropython")
FIRMWARE = Path(__file__).parents[2] / "firmware"
ARGUMENTS = {0x8D: 1, 0xA8: 1, 0xDA: 1, 0x20: 1, 0x21: 2, 0x22: 2, 0xA1: 0, 0xC8: 0, 0xAF: 0}
# From the datasheet: charge pump on, lit, upright, and filled across the whole of its memory.
WORKING = {0x8D: b"\x14", 0xAF: b"", 0xA1: b"", 0xC8: b"", 0x20: b"\0"}
WORKING |= {0x21: b"\0\x7f", 0x22: b"\0\7"}


class Ssd1306:
    def __init__(self):
        self.lose_power()

    def lose_power(self):
        self.registers, self.memory = {}, bytes(1024)

    def write(self, data):
        if data[0] == 0x40:
            assert len(data) == 1025
            self.memory = data[1:]
            return
        assert data[0] == 0
        commands = iter(data[1:])
        for command in commands:
            self.registers[command] = bytes(next(commands) for _ in range(ARGUMENTS[command]))

    @property
    def glass(self):
        return self.memory if WORKING.items() <= self.registers.items() else bytes(1024)


class Pico:
    def __init__(self, folder):
        self.folder = folder
        self.oled = Ssd1306()
        self.usb = None
        self.loops = 0
        self.seen = set()
        self.at_prompt = False
        self.interrupt = 3  # the byte that stops the program: on a Pico, Ctrl-C at first
        self._font = {}
        device, self._port = os.openpty()
        tty.setraw(self._port)
        self.path = os.ttyname(self._port)
        board = Path(__file__).with_name("board.py")
        self._process = subprocess.Popen(
            [MICROPYTHON, "-X", "heapsize=160K", board, FIRMWARE, folder],
            stdin=device,
            stdout=subprocess.PIPE,
            text=True,
        )
        os.close(device)
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()
        eventually(lambda: self.usb)

    def send(self, data):
        while data:
            data = data[os.write(self._port, data) :]

    def skip(self, milliseconds):
        (self.folder / f"skip-{self.loops}-{milliseconds}").touch()
        self.settle()

    def settle(self):
        loops = self.loops
        eventually(lambda: self.loops > loops + 2)

    def unplug(self):
        self._process.kill()
        self._process.wait()
        self._thread.join()
        os.close(self._port)

    @property
    def lines(self):
        glass = self.oled.glass
        letters = "".join(self._font.get(glass[at : at + 8], "?") for at in range(0, 1024, 8))
        return [letters[at : at + 16].rstrip() for at in range(0, 128, 16)]

    @property
    def text(self):
        return " ".join(" ".join(self.lines).split())

    def large(self, count, scale):
        """Reads `count` letters in the middle of the glass, drawn `scale` times their size."""
        glass, left, top = self.oled.glass, 64 - 4 * count * scale, 32 - 4 * scale

        def column(x):
            rows = (top + y * scale for y in range(8))
            return sum((glass[y // 8 * 128 + x] >> y % 8 & 1) << n for n, y in enumerate(rows))

        columns = bytes(column(left + x * scale) for x in range(8 * count))
        return "".join(self._font.get(columns[at : at + 8], "?") for at in range(0, 8 * count, 8))

    def _listen(self):
        with self._process.stdout as lines:
            for line in lines:
                match line.rstrip("\n").split(" ", 2):
                    case ["loop"]:
                        self.loops += 1
                    case ["i2c", data] if line.endswith("\n"):
                        self.oled.write(bytes.fromhex(data))
                        self.seen.add(self.text)
                    case ["font", data]:
                        font = bytes.fromhex(data)
                        self._font = {font[n * 8 : n * 8 + 8]: chr(32 + n) for n in range(95)}
                    case ["usb", usb_id, product]:
                        self.usb = (usb_id, product)
                    case ["interrupt", byte]:
                        self.interrupt = int(byte)
                    case ["prompt"]:
                        self.at_prompt = True
                    case _:
                        print(line, end="")
