"""Stands in for the kernel's queues of stamped edges: one pipe for each line."""

import json
import os
import struct

EDGE = struct.Struct("q?")


def inherited() -> dict[str, int]:
    return json.loads(os.environ["BENCH_LINES"])


def read(file: int) -> list[tuple[int, bool]]:
    return list(EDGE.iter_unpack(os.read(file, EDGE.size * 400)))
