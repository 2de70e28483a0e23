"""The bytes that put lines of text on each kind of display. None of them writes an EEPROM."""

from binascii import crc32
from collections.abc import Iterator
from typing import NamedTuple

from catbox.devices.displays.settings import DisplayKind


class Screenful(NamedTuple):
    """Lines as wide as the screen, in `letters.SAFE` alone."""

    lines: tuple[str, ...]
    call: str = ""  # an urgent headline, for a screen that can draw it large


class Dialect:
    greeting = b""

    def draw(self, new: Screenful, old: Screenful | None) -> bytes:
        """What turns `old` into `new`; with no `old`, the whole screen."""
        return b"".join(self._row(row, text) for row, text in _changes(new, old))

    def farewell(self, last: Screenful) -> bytes:
        return self.draw(last, None)

    def _row(self, row: int, text: bytes) -> bytes:
        raise NotImplementedError


def _changes(new: Screenful, old: Screenful | None) -> Iterator[tuple[int, bytes]]:
    for row, line in enumerate(new.lines):
        if old is None or old.lines[row] != line:
            # Writing the very last cell scrolls a screen, and turning that off writes EEPROM.
            yield row, (line[:-1] if row == len(new.lines) - 1 else line).encode("ascii")


class MatrixOrbital(Dialect):
    greeting = b"\xfe\x58"  # clear

    def _row(self, row: int, text: bytes) -> bytes:
        return b"\xfe\x47" + bytes([1, row + 1]) + text


class SerLcd(Dialect):
    greeting = b"\xfe\x01"  # clear
    _ROW_STARTS = (0, 64, 20, 84)

    def _row(self, row: int, text: bytes) -> bytes:
        return b"\xfe" + bytes([0x80 + self._ROW_STARTS[row]]) + text


class Cd5220(Dialect):
    greeting = b"\x1b@"  # reset

    def _row(self, row: int, text: bytes) -> bytes:
        return b"\x1bQ" + b"AB"[row : row + 1] + text + b"\r"


class Lines(Dialect):
    """The line protocol of docs/displays.md."""

    greeting = b"\n"  # ends any half line that the display was left with

    def draw(self, new: Screenful, old: Screenful | None) -> bytes:
        if new == old:
            return b""
        return _sealed("call", new.call, *new.lines) if new.call else _sealed("show", *new.lines)

    def farewell(self, last: Screenful) -> bytes:
        return _sealed("bye")


def _sealed(*fields: str) -> bytes:
    body = "|".join(fields).encode("ascii")
    return b"%s|%08x\n" % (body, crc32(body))


DIALECTS: dict[DisplayKind, Dialect] = {
    "adafruit": MatrixOrbital(),
    "matrix_orbital": MatrixOrbital(),
    "serlcd": SerLcd(),
    "cd5220": Cd5220(),
    "line": Lines(),
}
