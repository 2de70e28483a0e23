"""Finds the three columns in a file, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import MAT_INPUTS, MICROPHONE
from catbox.core.time import MS, SECOND
from catbox.games.kitty.history.trace.units import UNITS, named_units, unit_of, words_of

COLUMNS = ("time_ms", "event", "value")
EVENTS = (
    *MAT_INPUTS, "die", "call", "bell", "end", "set", "lost", "stuck", "heard", MICROPHONE,
    "void", "pause", "resume", "undo", "redo", "overrule", "drop", "crown",
)  # fmt: skip
MOST_ROWS = 1_000_000
TITLE_ROWS = 50
_WITH_UNIT = re.compile(r"(.*\d)\s*([^\W\d]+)")
_GROUPING = str.maketrans("", "", " '\u2019\u00a0\u202f")
_SPREADSHEET_ERROR = re.compile(r"#[^\sa-z0-9][^\sa-z]*")  # such as #N/A, #DIV/0! and #####
_SWALLOWED_ROW = re.compile(rf"[,;\t|][ \"]*({'|'.join(EVENTS)})[ \"]*[,;\t|]", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Row(Struct, gc=False):
    number: int
    time: str  # with a decimal point and nothing else between the digits
    event: str
    value: str
    unit: int = MS  # of the time, in nanoseconds


class _Layout(NamedTuple):
    delimiter: str
    places: list[int]  # of the three columns
    first: int  # the number of the first row of events
    unit: int


def rows_of(text: str) -> list[Row]:
    if text.count("\n") > MOST_ROWS + 1:
        raise Refusal(f"It has more than {MOST_ROWS:,} rows. Split it into separate games.")
    layout = _layout(text)
    rows = list(_cells(text, layout))
    decimal = _decimal_mark(rows, layout.delimiter)
    if decimal == "." and all(row.time.replace(".", "", 1).isdigit() for row in rows):
        return rows
    for row in rows:
        row.time = _plain(row.time, decimal)
    return rows


def _layout(text: str) -> _Layout:
    lines = text.split("\n", TITLE_ROWS)[:TITLE_ROWS]
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t|":
            cells = _split(line, delimiter)
            if places := _places(cells):
                return _Layout(delimiter, places, number + 1, unit_of(cells[places[0]], number))
            if cells[1:] and cells[0][:1].isdigit() and cells[1].lower() in EVENTS:
                unit = _unit_above(lines[: number - 1], delimiter)
                return _Layout(delimiter, [0, 1, 2], number, unit)
    raise Refusal(f"Row 1: there is no heading row. Begin with: {','.join(COLUMNS)}")


def _split(line: str, delimiter: str) -> list[str]:
    return [cell.strip().strip('"') for cell in line[:2000].split(delimiter)]


def _places(cells: list[str]) -> list[int] | None:
    names = [re.sub(r"[^a-z]", "", cell.lower()) for cell in cells]
    if not {"event", "value"} <= set(names):
        return None
    # The likeliest heading for the times is ours, then one with a unit, then any with the word.
    likely = {
        place: (name == "timems", name.startswith("time"), bool(named_units(cell)), name == "time")
        for place, (name, cell) in enumerate(zip(names, cells, strict=True))
        if {"time", "timestamp"} & set(words_of(cell)) or name in UNITS
    }
    if not likely:
        return None
    return [max(likely, key=likely.__getitem__), names.index("event"), names.index("value")]


def _unit_above(lines: list[str], delimiter: str) -> int:
    """The unit in a heading of other words, such as "Zeit [s]", or in a row of units."""
    for number, line in reversed(list(enumerate(lines, 1))):
        first, *others = _split(line, delimiter)
        heads_columns = len(others) > 1 and all(others[:2])
        if heads_columns or _is_a_unit(first):
            return unit_of(first, number)
    return MS


def _is_a_unit(cell: str) -> bool:
    return cell.strip("[]()").lower() in UNITS


def _cells(text: str, layout: _Layout) -> Iterator[Row]:
    delimiter, places, first, unit = layout
    time, event, value = places
    width = max(places) + 1
    body = text.split("\n", first - 1)[first - 1 :]
    reader = csv.reader(io.StringIO("".join(body)), delimiter=delimiter, skipinitialspace=True)
    number = first
    try:
        for cells in reader:
            if first + reader.line_num > number + 1 and _SWALLOWED_ROW.search("".join(cells)):
                raise csv.Error("a quoted cell runs on into the rows below")
            cells += [""] * (width - len(cells))
            row = Row(number, cells[time].strip(), cells[event].strip(), cells[value].strip(), unit)
            own = row.time[-1:].isalpha() and _WITH_UNIT.fullmatch(row.time[-60:].lower())
            if own and own[2] in UNITS:
                row.time, row.unit = row.time[: -len(own[2])].rstrip(), UNITS[own[2]]
            number = first + reader.line_num
            if row.time[:1].isdigit():
                yield row
            elif _is_a_unit(row.time) and row.event.lower() not in EVENTS:  # a row of units
                unit = unit_of(row.time, row.number)
            elif not _is_filler(row, cells):
                yield row
            elif _places(cells) == places and not cells[0].lstrip().startswith("#"):
                unit = unit_of(cells[time], row.number)
    except csv.Error as error:
        raise Refusal(f"Row {number}: {error}. Look for a stray quotation mark.") from None


def _is_filler(row: Row, cells: list[str]) -> bool:
    """An empty row, a comment, or the heading again."""
    empty = not (row.time or row.event or row.value)
    broken = row.event and _SPREADSHEET_ERROR.fullmatch(row.time)
    return empty or (cells[0].lstrip().startswith("#") and not broken) or bool(_places(cells))


def _decimal_mark(rows: list[Row], delimiter: str) -> str:
    """The file's decimal mark. Whether 5,240 has one, the other times usually tell."""
    unsure = None
    ungrouped = False
    for row in rows:
        time = row.time
        marks = [] if time.isdigit() else re.findall(r"[.,]", time)
        if not marks:
            ungrouped = ungrouped or len(time) > 3
        elif marks.count(marks[-1]) > 1:
            return "." if marks[-1] == "," else ","
        elif row.unit >= SECOND or not _MAYBE_THOUSANDS.fullmatch(time):
            return str(marks[-1])
        else:
            unsure = unsure or row
    if unsure is None or (delimiter == "," and "." in unsure.time):
        return "."
    if ungrouped:
        return "," if "," in unsure.time else "."
    raise Refusal(
        f"Row {unsure.number}: the time {quoted(unsure.time)} could be thousands or a decimal. "
        "Save the times with no thousands separator."
    )


def _plain(time: str, decimal: str) -> str:
    """A time with a decimal point and no marks between its thousands."""
    thousands = "," if decimal == "." else "."
    time = time.translate(_GROUPING)
    if thousands not in time:
        return time.replace(decimal, ".")
    if re.fullmatch(rf"[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{decimal}]\d+)?", time):
        return time.replace(thousands, "").replace(decimal, ".")
    return time.replace(",", ".")
