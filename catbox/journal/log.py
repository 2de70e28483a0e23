"""SQLite's write-ahead log, read for ourselves: https://www.sqlite.org/fileformat.html#walformat

SQLite takes the first frame that fails its checksum for the end of the log. It says nothing, and
writes over whatever follows, so we must look before it does.
"""

import struct
from collections import Counter
from pathlib import Path
from typing import NamedTuple

PAGE_SIZE = 4096
HEADER, FRAME_HEADER = 32, 24
FRAME = FRAME_HEADER + PAGE_SIZE


class Frame(NamedTuple):
    number: int  # of the database's page
    commits: bool
    page: bytes
    sound: bool


def log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > 0
    except FileNotFoundError:
        return False


def _checksum(order: str, before: bytes, data: bytes) -> bytes:
    first, second = struct.unpack(">2I", before)
    for one, other in struct.iter_unpack(f"{order}2I", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return struct.pack(">2I", first, second)


def frames(path: Path) -> list[Frame]:
    """The frames of a journal's log, oldest first. Other salts mark those of an earlier log."""
    log = log_of(path).read_bytes() if has_log(path) else b""
    whole = [log[at : at + FRAME] for at in range(HEADER, len(log) - FRAME + 1, FRAME)]
    if not whole:
        return []
    order, salts, before = ">" if log[3] & 1 else "<", log[16:24], log[24:32]
    headed = _checksum(order, bytes(8), log[:24]) == before
    if not headed:
        [(salts, _)] = Counter(frame[8:16] for frame in whole[:5]).most_common(1)
    found = []
    for frame in whole:
        page, stated = frame[FRAME_HEADER:], frame[16:24]
        if frame[8:12] == salts[:4] or frame[12:16] == salts[4:]:
            sound = frame[8:16] == salts and _checksum(order, before, frame[:8] + page) == stated
            found.append(Frame(int.from_bytes(frame[:4]), any(frame[4:8]), page, sound and headed))
            before = stated
    return found


def is_cut_short(path: Path) -> bool:
    """Would SQLite drop a commit? A write that a power cut tore has none to drop."""
    broken = False
    for frame in frames(path):
        broken |= not frame.sound
        if broken and frame.commits:
            return True
    return False
