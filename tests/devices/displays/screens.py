"""Displays on real ptys. Each obeys bytes as its maker's firmware does, and can be read."""

import os
import select
import termios
import threading
import time
import tty
from binascii import crc32


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


class Screen:
    """Plugged in as a link at `path`, as udev does it."""

    def __init__(self, path, columns=16, rows=2):
        self.path, self.columns, self.rows = path, columns, rows
        self.received = b""
        self.faults = []  # anything but drawing: an EEPROM write, a setting, a bad line
        self.history = []  # what it read after each burst of bytes
        self.clear()
        self._parser = self.obey()
        next(self._parser)
        self._glass, self._port = os.openpty()
        tty.setraw(self._port)
        self._plugged = True
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()
        path.symlink_to(os.ttyname(self._port))

    @property
    def lines(self):
        return self.history[-1] if self.history else []

    @property
    def text(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def baud(self):
        speed = termios.tcgetattr(self._port)[5]
        return next(b for b in (9600, 19200, 38400, 115200) if speed == getattr(termios, f"B{b}"))

    def stall(self):
        termios.tcflow(self._port, termios.TCOOFF)

    def recover(self):
        termios.tcflow(self._port, termios.TCOON)

    def pull(self):
        if self._plugged:
            self._plugged = False
            self.path.unlink()
            self._thread.join()
            os.close(self._glass)
            os.close(self._port)

    def clear(self):
        self.cells = [[" "] * self.columns for _ in range(self.rows)]
        self.x = self.y = 0

    def put(self, byte):
        """With autoscroll on, as a new LCD has it."""
        if not 0x20 <= byte < 0x7F:
            self.faults.append(f"letter {byte:#x}")
        self.cells[self.y][self.x] = {0x5C: "¥", 0x7E: "→"}.get(byte, chr(byte))
        self.x += 1
        if self.x == self.columns:
            self.x, self.y = 0, self.y + 1
        if self.y == self.rows:
            self.cells, self.y = [*self.cells[1:], [" "] * self.columns], self.rows - 1

    def obey(self):
        while True:
            yield

    def _listen(self):
        while self._plugged:
            if select.select([self._glass], [], [], 0.02)[0]:
                burst = os.read(self._glass, 4096)
                for byte in burst:
                    self._parser.send(byte)
                self.history.append(["".join(row).rstrip() for row in self.cells])
                self.received += burst


class MatrixOrbital(Screen):
    def obey(self):
        while True:
            if (byte := (yield)) != 0xFE:
                self.put(byte)
            elif (command := (yield)) == 0x58:
                self.clear()
            elif command == 0x47:
                self.x, self.y = (yield) - 1, (yield) - 1
            else:
                self.faults.append(f"command {command:#x}")


class SerLcd(Screen):
    def obey(self):
        while True:
            if (byte := (yield)) == ord("|"):
                self.faults.append(f"setting {(yield):#x}")
            elif byte != 0xFE:
                self.put(byte)
            elif (command := (yield)) == 0x01:
                self.clear()
            elif command & 0x80:
                bank, cell = divmod(command & 0x7F, 64)
                self.x, self.y = cell % 20, bank + 2 * (cell // 20)
            else:
                self.faults.append(f"command {command:#x}")


class Cd5220(Screen):
    def obey(self):
        while True:
            command = bytes([(yield), (yield)])
            if command == b"\x1b@":
                self.clear()
            elif command == b"\x1bQ":
                row, text = b"AB".index((yield)), ""
                while (byte := (yield)) != 0x0D:
                    text += chr(byte)
                if len(text) > 20 or not (text.isascii() and text.isprintable()):
                    self.faults.append(text)
                self.cells[row] = list(text)
            else:
                self.faults.append(command)


class HomeMade(Screen):
    """Written from docs/displays.md."""

    call = None

    def obey(self):
        while True:
            line = b""
            while (byte := (yield)) != 0x0A:
                line += bytes([byte])
            body, _, seal = line.rpartition(b"|")
            verb, *rows = body.decode("ascii").split("|")
            self.call = rows.pop(0) if verb == "call" else None
            if not line:
                continue
            if int(seal, 16) != crc32(body) or not body.decode().isprintable():
                self.faults.append(line)
            elif verb == "bye":
                self.clear()
            elif [len(row) for row in rows] == [self.columns] * self.rows:
                self.cells = [list(row) for row in rows]
            else:
                self.faults.append(line)
