"""Names as they are typed, pasted, or saved by a spreadsheet, and what to call each child."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from catbox.core.errors import Refusal, quoted
from catbox.core.files import text_of
from catbox.core.inputs import LONGEST_NAME, check_name, person
from catbox.core.language import _
from catbox.games.kitty.party.party import MOST_CHILDREN, Child

LARGEST = 256 * 1024  # bytes
LONGEST_FULL_NAME = 72

_WHOSE = r"(?:(?:pupil|student|child|children|guest|player|kid|learner)s? ?|legal ?)?"
# What a column holds, by its heading in lower case with no punctuation.
_HEADINGS = {
    "called": r"(?:preferred|chosen|nick) ?(?:first ?|fore)?name|known as",
    "first": rf"{_WHOSE}(?:(?:first|given|christian) ?names?|first|forenames?)",
    "last": rf"{_WHOSE}(?:(?:last|family) ?name|last|surname)",
    "whole": rf"{_WHOSE}(?:full ?)?names?|name of (?:pupil|student|child)",
    "someone": r"(?:pupil|student|child|children|guest|player|kid|learner)s?",
}
# The same in German, French, Spanish and Chinese. A list need not be in the box's language.
_ABROAD = {
    "called": "rufname|spitzname|surnom|apodo|昵称|小名",
    "first": "vornamen?|prénoms?|prenoms?",
    "last": "nachname|familienname|nom de famille|apellidos?|primer apellido",
    "whole": "noms?|nom (?:et )?prénom|nombres?|nombre completo|nombre y apellidos?|"
    "apellidos y nombre|(?:学生)?姓名|名字",
    "someone": "schüler(?: ?in)?|kind|élèves?|enfants?|alumn[oa]s?|学生",
}
_BULLET = re.compile(r"\A(?:\d{1,3}[.)]\s*|\d{1,3}\s+|[-*\u2022\u2013]\s+)(?=\S)")
_REMARK = re.compile(r"#(?:\s|\Z)|sep=.?\Z|(?:grand )?totals?\b", re.IGNORECASE)
# Accents in Windows-1252 can pass for a Chinese character, but one that is inside a word.
_ACCENTED = re.compile(r"[A-Za-z][^\x00-\x7f]|[^\x00-\x7f][A-Za-z]")
_SEPARATORS = ",;\t|\uff0c\u3001"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .numbers begin, and .xls


class Entry(NamedTuple):
    line: int
    first: str  # or the whole name, where the list does not divide it
    last: str = ""

    @property
    def full(self) -> str:
        return f"{self.first} {self.last}".strip()


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def entries_in_file(data: bytes, source: str) -> list[Entry]:
    if data.startswith(_WORKBOOKS):
        raise Refusal(
            _(
                "{file} is a workbook. Save it as CSV, or copy the names and paste them.",
                file=source,
            )
        )
    if len(data) > LARGEST:
        raise Refusal(too_large(source))
    try:
        text = _text_of(data, source)
    except Refusal:
        why = _(
            "{file} is not a text file. Save the class list as plain text (UTF-8).", file=source
        )
        raise Refusal(why) from None
    return entries_in(text)


def _text_of(data: bytes, source: str) -> str:
    """Unlike the box's other files, a list may have no Latin letter, and so be hard to guess."""
    if b"\0" not in data:
        with suppress(UnicodeError):
            return data.decode("utf-8-sig").rstrip("\x1a")
        with suppress(UnicodeError):  # as Excel saves it in China
            if not _ACCENTED.search(text := data.decode("gb18030")):
                return text
    return text_of(data, source, "class list")


def too_large(source: str) -> str:
    return _(
        "{file} is larger than {size} KiB. Keep only the names.", file=source, size=LARGEST >> 10
    )


def entries_in(text: str) -> list[Entry]:
    tables = [_rows(text, separator) for separator in _SEPARATORS]
    headed = [(found, rows) for rows in tables if (found := _heading(rows))]
    if headed:
        (start, columns), rows = max(headed, key=lambda each: len(each[1][each[0][0]].cells))
        entries = list(_under_heading(rows[start], rows[start + 1 :], columns))
    else:
        entries = _without_heading(max(tables, key=lambda rows: sum(len(r.cells) for r in rows)))
    if not entries:
        raise Refusal(_("There are no names in that. Put one name on each line."))
    if len(entries) > MOST_CHILDREN:
        raise Refusal(
            _(
                "That is {count} names. A party takes up to {most}.",
                count=len(entries),
                most=MOST_CHILDREN,
            )
        )
    return entries


def _rows(text: str, separator: str) -> list[_Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [_Row(reader.line_num, [_tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error:
        why = _("Line {line} is not a name. Save the list as CSV.", line=reader.line_num)
        raise Refusal(why) from None
    return [row for row in rows if any(row.cells)]


def _tidy(cell: str) -> str:
    """A line break stays, since only a stray quotation mark puts one in a name."""
    plain = re.sub(r"[^\S\n]+", " ", re.sub("[\u200b\ufeff]", "", cell)).strip()
    return unicodedata.normalize("NFC", plain)


def _kind_of(heading: str) -> str | None:
    plain = re.sub(r"\(.*?\)|['\u2019]", "", heading[:60].lower())
    plain = re.sub(r"[\W_]+", " ", plain).strip()
    forms = [*_HEADINGS.items(), *_ABROAD.items()]
    return next((kind for kind, form in forms if re.fullmatch(form, plain)), None)


def _heading(rows: list[_Row]) -> tuple[int, dict[str | None, int]] | None:
    """Which row is the heading, and each kind's column. A title may look like a narrow one."""
    found = []
    for start, row in enumerate(rows[:20]):
        kinds = {_kind_of(cell): column for column, cell in reversed(list(enumerate(row.cells)))}
        if kinds.keys() - {None, "last"}:
            found.append((start, kinds))
    return max(found, key=lambda each: len(each[1]), default=None)


def _is_remark(row: _Row) -> bool:
    return bool(_REMARK.match(next(filter(None, row.cells))))


def _under_heading(
    heading: _Row, rows: list[_Row], columns: dict[str | None, int]
) -> Iterator[Entry]:
    given = heading.cell(columns.get("first")).lower()
    for row in rows:
        if row.cells == heading.cells or _is_remark(row):
            continue
        first, last = row.cell(columns.get("first")), row.cell(columns.get("last"))
        if first and "last" not in columns and re.fullmatch(_ABROAD["first"], given):
            last = row.cell(columns.get("whole"))  # beside "Vorname", "Name" is the surname
        if not first:
            whole = row.cell(columns.get("whole", columns.get("someone")))
            if len(heading.cells) == 1:  # any commas in it were not meant to divide it
                whole = ", ".join(filter(None, row.cells))
            _line, first, surname = _entry(row.line, whole)
            last = surname if "first" in columns or not last else last
        first = row.cell(columns.get("called")) or first
        if _is_wordy(first or last):
            yield Entry(row.line, first or last, last if first else "")


def _without_heading(rows: list[_Row]) -> list[Entry]:
    rows = [row for row in rows if not _is_remark(row)]
    names = [[cell for cell in row.cells if _is_wordy(cell)] for row in rows]
    for row, found in zip(rows, names, strict=True):
        if len(found) > 1 and len(rows) > 1:
            raise Refusal(
                _(
                    "Line {line} has both {one} and {other}. Put one "
                    "child on each line, or head the columns with First name and Last name.",
                    line=row.line,
                    one=quoted(found[0]),
                    other=quoted(found[1]),
                )
            )
    return [
        _entry(row.line, name) for row, found in zip(rows, names, strict=True) for name in found
    ]


def _is_wordy(cell: str) -> bool:
    """Not a row's number, a date, a ruled line or an email address."""
    return not re.fullmatch(r"[\s!-@\[-`{-~]*|[^\s@]+@[^\s@]+", cell)


def _entry(line: int, whole: str) -> Entry:
    """A register's "Smith, Ada" is Ada Smith."""
    last, _comma, first = _BULLET.sub("", whole).partition(",")
    if "," in first:
        raise Refusal(
            _("Line {line} has {text}. Put one child on each line.", line=line, text=quoted(whole))
        )
    return Entry(line, first.strip(), last.strip()) if first.strip() else Entry(line, last)


def children_from(entries: Sequence[Entry], known: Iterable[Child]) -> list[Child]:
    """Those who are new, each with the shortest name that is theirs alone."""
    children = list(known)
    _check(entries)
    listed = {person(child.full_name) for child in children}
    new = [entry for entry in entries if person(entry.full) not in listed]
    taken = {person(child.name) for child in children}
    wanted = Counter(name for entry in new for name in set(map(person, _names_for(entry))))
    added = []
    for entry in new:
        free = [name for name in _names_for(entry) if person(name) not in taken]
        if not free:
            raise Refusal(
                _(
                    "{name} would be called the same as another child. Add an initial.",
                    name=quoted(entry.full),
                )
            )
        name = next((name for name in free if wanted[person(name)] == 1), free[-1])
        taken.add(person(name))
        added.append(Child(name, entry.full))
    return added


def _check(entries: Sequence[Entry]) -> None:
    lines: dict[str, int] = {}
    for entry in entries:
        where = {"line": entry.line, "name": quoted(entry.full)}
        if "\n" in entry.full:
            raise Refusal(
                _(
                    "Line {line}: {name} runs over several lines. Look for a stray quotation mark.",
                    **where,
                )
            )
        if len(entry.full) > LONGEST_FULL_NAME or not _names_for(entry):
            raise Refusal(_("Line {line}: {name} is too long for a name. Shorten it.", **where))
        for letter in entry.full.replace(" ", ""):
            try:
                check_name(letter)
            except Refusal:
                why = _("Line {line}: {name} holds a control character. Take it out.", **where)
                raise Refusal(why) from None
        if earlier := lines.get(person(entry.full)):
            raise Refusal(
                _(
                    "Line {line}: {name} is on line {earlier} too. "
                    "If there are two, add an initial.",
                    earlier=earlier,
                    **where,
                )
            )
        lines[person(entry.full)] = entry.line


def _names_for(entry: Entry) -> list[str]:
    first, last = entry.first, entry.last
    if len(first) > LONGEST_NAME:
        first, *rest = first.split()
        last = last or "".join(rest[-1:])
    names = [first, f"{first} {last[:1]}".strip(), f"{first} {last}".strip()]
    return [name for name in names if len(name) <= LONGEST_NAME]
