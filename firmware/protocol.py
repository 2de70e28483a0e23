"""Reads catbox's line protocol: fields joined by "|", the last a CRC-32 of the rest."""

from binascii import crc32

LONGEST_LINE = 512


class Reader:
    def __init__(self) -> None:
        self._line = bytearray()

    def feed(self, byte: bytes) -> list[str] | None:
        """The fields of a sound line, if this byte ends one. All else is dropped."""
        if byte != b"\n":
            if len(self._line) < LONGEST_LINE:
                self._line.extend(byte)
            return None
        line, self._line = bytes(self._line).rstrip(b"\r"), bytearray()
        body, seal = line[:-9], line[-9:]
        if not body or seal != f"|{crc32(body):08x}".encode():
            return None
        if min(body) < 0x20 or max(body) > 0x7E:
            return None
        return body.decode().split("|")
