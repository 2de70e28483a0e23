"""Turns a file, or typed text, into rows of cells. What they mean is left to `class_list`."""

import csv
import io
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from click import unstyle
from msgspec import json

from catbox.core.errors import Refusal
from catbox.core.inputs import tidy_name
from catbox.core.language import N_

LARGEST, LARGEST_WORKBOOK = 256 * 1024, 2048 * 1024  # bytes; a workbook may hold a crest
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 400, 60, 100

# Those in which spreadsheets save. A short list is too little to tell rarer ones from these.
_ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 "
    "cp1256 cp1257 cp874 cp850 mac-roman gb18030 big5 cp932 cp949"
)
_SEPARATORS = "\t;|\uff0c,"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods begin, and .xls
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
SUFFIX = re.compile(r", ?(?:[JS]n?r|II|III|IV)\b\.?")
_WORDS = r"[^\W\d](?:[^\W\d]|[ .'\u2019-])+"
_SERIES = re.compile(rf"{_WORDS}(?:(?:,\s+{_WORDS}){{2,}}|(?:\u3001{_WORDS})+),?")


class Table(NamedTuple):
    rows: dict[int, tuple[str, ...]]  # by line number; none is empty
    spaced_commas: bool = False  # it was cut at commas that may be only punctuation
    encoding: str = ""  # if it had to be guessed
    sheet: str = ""  # the one that was read, if the workbook has others


class TooLarge(Refusal):
    def __init__(self, source: str, *, workbook: bool) -> None:
        why = N_("{file} is larger than {size} KiB. Keep only the names.")
        super().__init__(why, file=source, size=(LARGEST_WORKBOOK if workbook else LARGEST) >> 10)


def from_file(data: bytes, source: str, *, typed: bool = False) -> Table:
    """A file's table. `source` names it in a refusal. What was `typed` is known to be UTF-8."""
    workbook = data.startswith(_WORKBOOKS)
    if len(data) > (LARGEST_WORKBOOK if workbook else LARGEST):
        raise TooLarge(source, workbook=workbook)
    if workbook:
        return _from_workbook(data, source)
    if typed:
        return from_text(data.decode(errors="replace"))
    import chardet

    data = data.rstrip(b"\x1a")  # the end of a file, to MS-DOS
    plain = unstyle(data.decode("latin-1")).encode("latin-1")  # or colour codes seem not to be text
    found = chardet.detect(plain, max_bytes=LARGEST, include_encodings=_ENCODINGS.split())
    if not (encoding := found["encoding"]):
        why = N_("{file} is not a text file. Save the class list as plain text (UTF-8).")
        raise Refusal(why, file=source)
    table = from_text(data.decode(encoding, "replace"))
    is_unicode = encoding.lower().startswith(("utf", "ascii"))
    return table if is_unicode else table._replace(encoding=encoding)


def from_text(text: str) -> Table:
    text = unstyle(text)  # first, since a terminal's colour codes hold semicolons
    # "Ada, Ben, Cy" is three children, where "Williams, Olivia" is one.
    if _SERIES.fullmatch(text.strip()) and not SUFFIX.search(text):
        return from_cells(enumerate(([name] for name in re.split("[,\u3001]", text)), 1))
    start = list(islice(io.StringIO(text, newline=None), MOST_ROWS))
    separator = max(_SEPARATORS, key=lambda each: sum(each in line for line in start))
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        table = from_cells((reader.line_num, cells) for cells in reader)
    except csv.Error:
        why = N_("The list cannot be read at line {line}. Look for a stray quotation mark.")
        raise Refusal(why, line=reader.line_num) from None
    return table._replace(spaced_commas=separator == "," and not re.search(r",\S", text))


def from_cells(rows: Iterable[tuple[int, Sequence[str]]]) -> Table:
    table = {}
    for line, given in rows:
        cells = [tidy(cell) for cell in given[:MOST_COLUMNS]] if any(given) else []
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            table[line] = tuple(cells)
        if len(table) > MOST_ROWS:
            why = N_("That list has more than {most} rows. Keep only the children who are coming.")
            raise Refusal(why, most=MOST_ROWS)
    if not table:
        raise Refusal(N_("There are no names in that. Put one name on each line."))
    return Table(table)


def _from_workbook(data: bytes, source: str) -> Table:
    program = Path(__file__).with_name("workbook.py")
    command = [sys.executable, "-P", str(program), str(MOST_ROWS + 1), str(MOST_COLUMNS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, check=True, timeout=12)
    except subprocess.SubprocessError:
        why = N_("{file} cannot be opened as a workbook. Save it as CSV UTF-8, or paste the names.")
        raise Refusal(why, file=source) from None
    sheet, rows = json.decode(done.stdout, type=tuple[str, list[tuple[int, list[str]]]])
    return from_cells(rows)._replace(sheet=sheet)


def tidy(cell: str) -> str:
    """One line of printable text."""
    return tidy_name(_UNSEEN.sub("", " ".join(unstyle(cell).split())))[:LONGEST_CELL]
