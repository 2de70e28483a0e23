"""Finds the three columns in a file, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Iterator

from msgspec import Struct

from catbox.core.errors import Refusal, quoted
from catbox.core.inputs import SENSORS

COLUMNS = ("time_ms", "event", "value")
EVENTS = (
    *SENSORS, "die", "call", "end", "set", "lost", "stuck",
    "void", "pause", "resume", "undo", "overrule",
)  # fmt: skip
MOST_ROWS = 1_000_000
TITLE_ROWS = 50
_HEADINGS = {"timems": 0, "time": 0, "event": 1, "value": 2}
_GROUPING = str.maketrans("", "", " '\u2019\u00a0\u202f")
_SPREADSHEET_ERROR = re.compile(r"#[^\sa-z0-9][^\sa-z]*")  # such as #N/A, #DIV/0! and #####
_SWALLOWED_ROW = re.compile(rf"[,;\t|][ \"]*({'|'.join(EVENTS)})[ \"]*[,;\t|]", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Row(Struct, gc=False):
    number: int
    time: str  # with a decimal point and nothing else between the digits
    event: str
    value: str


def rows_of(text: str) -> list[Row]:
    if text.count("\n") > MOST_ROWS + 1:
        raise Refusal(f"It has more than {MOST_ROWS:,} rows. Split it into separate games.")
    delimiter, places, first = _layout(text)
    rows = list(_cells(text, delimiter, places, first))
    decimal = _decimal_mark(rows, delimiter)
    if decimal == "." and all(row.time.replace(".", "", 1).isdigit() for row in rows):
        return rows
    return [Row(row.number, _plain(row.time, decimal), row.event, row.value) for row in rows]


def _layout(text: str) -> tuple[str, list[int], int]:
    """The delimiter, where each column is, and the number of the first row of events."""
    for number, line in enumerate(text.split("\n", TITLE_ROWS)[:TITLE_ROWS], 1):
        for delimiter in ",;\t|":
            cells = [cell.strip().strip('"') for cell in line[:2000].split(delimiter)]
            places = _places(cells)
            if places:
                return delimiter, places, number + 1
            if cells[1:] and cells[0][:1].isdigit() and cells[1].lower() in EVENTS:  # no heading
                return delimiter, [0, 1, 2], number
    raise Refusal(f"Row 1: there is no heading row. Begin with: {','.join(COLUMNS)}")


def _places(cells: list[str]) -> list[int] | None:
    found = [_HEADINGS.get(re.sub(r"[^a-z]", "", cell.lower())) for cell in cells]
    return [found.index(column) for column in range(3)] if {0, 1, 2} <= set(found) else None


def _cells(text: str, delimiter: str, places: list[int], first: int) -> Iterator[Row]:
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
            at = cells[time].strip().removesuffix("ms").rstrip()
            row = Row(number, at, cells[event].strip(), cells[value].strip())
            number = first + reader.line_num
            if row.time[:1].isdigit() or not _is_filler(row, cells):
                yield row
    except csv.Error as error:
        raise Refusal(f"Row {number}: {error}. Look for a stray quotation mark.") from None


def _is_filler(row: Row, cells: list[str]) -> bool:
    """An empty row, a comment, or the heading again."""
    empty = not (row.time or row.event or row.value)
    broken = row.event and _SPREADSHEET_ERROR.fullmatch(row.time)
    return empty or (cells[0].lstrip().startswith("#") and not broken) or bool(_places(cells))


def _decimal_mark(rows: list[Row], delimiter: str) -> str:
    """Is 5,240 five and a bit, or five thousand? The other times in the file usually tell."""
    unsure = None
    ungrouped = False
    for row in rows:
        time = row.time
        marks = [] if time.isdigit() else re.findall(r"[.,]", time)
        if not marks:
            ungrouped = ungrouped or len(time) > 3
        elif marks.count(marks[-1]) > 1:
            return "." if marks[-1] == "," else ","
        elif not _MAYBE_THOUSANDS.fullmatch(time):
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
    """Either mark is a decimal point wherever it cannot be marking thousands."""
    thousands = "," if decimal == "." else "."
    time = time.translate(_GROUPING)
    if thousands not in time:
        return time.replace(decimal, ".")
    if re.fullmatch(rf"[1-9]\d{{0,2}}([{thousands}]\d{{3}})+([{decimal}]\d+)?", time):
        return time.replace(thousands, "").replace(decimal, ".")
    return time.replace(",", ".")
