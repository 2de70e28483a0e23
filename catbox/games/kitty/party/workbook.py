"""A program that reads a workbook on standard input, and prints its class's sheet as JSON.

It has a process of its own, since one far-off cell in a small file can ask for gigabytes.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from itertools import islice

MEMORY = 96 * 2**20
A_CLASS = 15  # rows; the first sheet with so many is read, or else the longest


def main(most_rows: int, most_columns: int) -> None:
    from python_calamine import CalamineWorkbook

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the names
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for name in book.sheet_names if (sheet := book.get_sheet_by_name(name)).height]
    sheets.sort(key=lambda sheet: -min(sheet.height, A_CLASS))  # a cover sheet may come first
    rows = enumerate(sheets[0].to_python(skip_empty_area=False) if sheets else [], 1)
    texts = ((line, [_text(cell) for cell in row[:most_columns]]) for line, row in rows)
    filled = islice(((line, cells) for line, cells in texts if any(cells)), most_rows)
    json.dump([sheets[0].name if len(sheets) > 1 else "", list(filled)], sys.stdout)


def _text(cell: object) -> str:
    return (str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell))[:1000]


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
