"""Finds the children in a table, and what to call each one.

All of this is a first guess. Every row is kept, those left out with the reason, so that a grown-up
can see what was made of the list and put it right.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, takewhile

from msgspec.structs import replace

from catbox.core.inputs import LONGEST_NAME, person
from catbox.core.language import N_, _
from catbox.games.kitty.party.commands import Column
from catbox.games.kitty.party.party import ClassList, Row
from catbox.games.kitty.party.tables import SUFFIX, Table

LONGEST_FULL_NAME = 72

COLUMNS: dict[Column, str] = {
    "called": N_("Name to call them by"),
    "first": N_("First name"),
    "last": N_("Surname"),
    "whole": N_("Whole name"),
    "reversed": N_("Whole name, surname first"),
    "": N_("Not used"),
}
REASONS = {
    "heading": N_("This looks like a title or a heading."),
    "no_name": N_("This does not look like a child's name."),
    "too_long": N_("This is too long for one child's name."),
    "repeated": N_("This child is on the list already."),
    "removed": N_("This row was left out by hand."),
}

# Headings in every shipped language, in lower case and with no punctuation.
_PUPIL = r"(?:pupil|student|child|children|guest|player|kid|learner)s?"
_WHOSE = rf"(?:{_PUPIL} ?|legal ?)?"
_HEADINGS: dict[Column, str] = {
    "called": r"(?:preferred|chosen|nick) ?(?:first ?|fore)?name|known as|rufname|spitzname|"
    "surnom|apodo|昵称|小名",
    "first": rf"{_WHOSE}(?:(?:first|given|christian|fore) ?names?|first)|vornamen?|pr[ée]noms?",
    "last": rf"{_WHOSE}(?:(?:last|family|long|sur) ?name|last)|nachname|familienname|"
    "nom de famille|(?:primer )?apellidos?",
    "whole": rf"{_WHOSE}(?:full ?)?names?|(?:name of )?{_PUPIL}|noms?|nombres?(?: completo)?|"
    "nombre y apellidos?|schüler(?: ?in)?|kind|élèves?|enfants?|alumn[oa]s?|"
    "学生|(?:学生)?姓名|名字",
    "reversed": "nom (?:et )?prénom|apellidos y nombre",
}
_ALSO_NAMES = {"child", "kid", "kind", "guest", "player", "last"}
_NOT_A_CHILD = re.compile(
    r"[\W\d_]*\Z|\S+@\S+\Z|# |sep=|(?:(?:grand )?totals?|points possible|test student)\b", re.I
)
_NUMBERING = re.compile(r"\A(?:\d+[.)]\s*|[A-Z]?\d{3,}\s+|\d+\s+|[-*\u2022\u2013]\s+)(?=\S)")


def new_list(
    table: Table, earlier: Sequence[ClassList], new_id: Callable[[], str]
) -> tuple[ClassList, list[Row]]:
    """The table with its columns guessed and its headings marked. `named` finds the children."""
    lines, cells = list(table.rows), list(table.rows.values())
    # Whatever is above a heading is left out, so a lone word far down the list is not one.
    headings = [
        _heading(row, is_first=not place) if len(row) > 1 or 2 * place < len(cells) else []
        for place, row in enumerate(cells[:20])
    ]
    heading = max(headings, key=lambda found: len(set(found) - {""}))
    start = headings.index(heading) + 1 if any(heading) else 0
    if table.spaced_commas and (not start or len(heading) == 1):
        cells = [(", ".join(row),) for row in cells]
    if not start and len(cells) > 1 and _has_number(cells[0]) and not _has_number(cells[1]):
        start = 1  # a title, such as "Class 3B"
    width = max(map(len, cells))
    alike = [each.columns for each in earlier if len(each.columns) == width > 1]
    columns: list[Column] = [""] * width
    if any(heading):
        columns = [*heading, *columns][:width]
    else:  # a single row is likely to be pasted from the list that was opened earlier
        columns = list(alike[-1]) if alike and len(cells) == 1 else _unheaded(cells[start:], width)
    for place, column in enumerate(columns):
        alone = column in ("whole", "called") and len(set(columns) - {""}) == 1
        if alone and _mostly(cells[start:], place, _surname_in_capitals):
            columns[place] = "reversed"
    rows = [
        Row(new_id(), line=line, cells=row, left_out="heading" * (row in cells[:start]))
        for line, row in zip(lines, cells, strict=True)
    ]
    ids = tuple(row.id for row in rows)
    return ClassList(new_id(), tuple(columns), ids, table.encoding, table.sheet), rows


def named(
    rows: Sequence[Row], columns: Sequence[Column], everyone: Mapping[str, Row]
) -> dict[str, Row]:
    """These rows, by id, with the names that the columns give. What was set by hand stays."""
    ids = {row.id for row in rows}
    others = [row for row in everyone.values() if row.id not in ids and not row.left_out]
    known: dict[object, str] = {person(row.full_name): row.id for row in others}
    found, choices = {}, {}
    for row in rows:
        first, last = _name_in(row.cells, columns)
        whole_row = tuple(map(person, row.cells))
        if "full_name" not in row.edited:
            row = replace(row, full_name=f"{first} {last}".strip())
        choices[row.id] = _spoken_names(first, last)
        if "left_out" not in row.edited and row.left_out != "heading":
            # In one list, two children may share a name if their rows differ in anything else.
            repeats = known.get(person(row.full_name)) or known.get(whole_row)
            why = "repeated" if repeats else _fault_of(row, choices[row.id])
            row = replace(row, left_out=why, repeats=repeats)
        if not row.left_out:
            known[whole_row] = row.id
        found[row.id] = row

    by_hand = [row for row in found.values() if "name" in row.edited]
    guessed = [row for row in found.values() if "name" not in row.edited]
    taken = {person(row.name) for row in (*others, *by_hand) if not row.left_out}
    wanted = Counter(
        name for row in guessed if not row.left_out for name in set(map(person, choices[row.id]))
    )
    for row in guessed:
        names = choices[row.id] or [row.name or row.full_name[:LONGEST_NAME]]
        if not row.left_out:
            names = [*(name for name in names if wanted[person(name)] == 1), names[-1]]
            names = [next(name for name in _or_numbered(names) if person(name) not in taken)]
            taken.add(person(names[0]))
        found[row.id] = replace(row, name=names[0])
    return found


def notes(class_list: ClassList) -> list[str]:
    """What a grown-up should know of how the file was read."""
    guessed = _(
        "This list is not in Unicode, so its letters are a guess: it was read as {encoding}. "
        'If a name looks wrong, save the list as "CSV UTF-8" and open that instead.',
        encoding=class_list.encoding,
    )
    one_sheet = _("Only the workbook's sheet {name} was read.", name=f'"{class_list.sheet}"')
    return [guessed] * bool(class_list.encoding) + [one_sheet] * bool(class_list.sheet)


def _heading(cells: Sequence[str], *, is_first: bool) -> list[Column]:
    """What each column holds, if this row is the heading."""
    words = [re.sub(r"\(.*?\)|['\u2019]", "", cell.lower()) for cell in cells]
    words = [re.sub(r"[\W_]+", " ", word).strip() for word in words]
    found: list[Column] = []
    for word in words:
        kinds = (kind for kind, form in _HEADINGS.items() if re.fullmatch(form, word))
        found.append(next((kind for kind in kinds if kind not in found), ""))
    sure = any(kind and word not in _ALSO_NAMES for kind, word in zip(found, words, strict=True))
    return found if sure or (is_first and found[0] and len(cells) > 1) else [""] * len(cells)


def _unheaded(rows: Sequence[Sequence[str]], width: int) -> list[Column]:
    """The first column of words holds the name, and the next one the surname if it needs one."""
    columns: list[Column] = [""] * width
    wordy = (n for n in range(width) if _mostly(rows, n, lambda cell: not _NOT_A_CHILD.match(cell)))
    first = next(wordy, 0)
    columns[first] = "called"
    one_word = not _mostly(rows, first, lambda cell: " " in cell)
    if one_word and _mostly(rows, first + 1, lambda cell: re.fullmatch(r"[^\d@]{2,}", cell)):
        columns[first : first + 2] = "first", "last"
    return columns


def _mostly(rows: Sequence[Sequence[str]], column: int, holds: Callable[[str], object]) -> bool:
    return 2 * sum(bool(holds(row[column])) for row in rows if column < len(row)) > len(rows)


def _has_number(cells: Sequence[str]) -> bool:
    return len(cells) == 1 and bool(re.search(r"\s\d", cells[0]))


def _surname_in_capitals(whole: str) -> bool:
    return bool(whole) and whole.split()[0].isupper() and len(whole) > 3 and not whole.isupper()


def _name_in(cells: Sequence[str], columns: Sequence[Column]) -> tuple[str, str]:
    """The name to call a child by, and the rest of their name."""

    def cell(*kinds: Column) -> str:
        pairs = zip(cells, columns, strict=False)
        return _NUMBERING.sub("", " ".join(text for text, kind in pairs if text and kind in kinds))

    def without(name: str, part: str) -> str:
        return " ".join(w for w in name.replace(",", " ").split() if w not in part.split())

    called, first, last = cell("called"), cell("first"), cell("last")
    whole = cell("whole", "reversed")
    if first or last:  # beside "Vorname", "Name" is a surname; beside "Surname", a first name
        first, last = first or without(whole, last), last or without(whole, first)
    elif whole:
        first, last = _divide(whole, surname_first="reversed" in columns)
    elif "," in called or len(called) > LONGEST_NAME:
        return _divide(called, surname_first=False)
    first = (without(called, last) if last else called) or first
    return (first, last) if first else (last, "")


def _divide(whole: str, *, surname_first: bool) -> tuple[str, str]:
    suffix = "".join(SUFFIX.findall(whole))
    whole = SUFFIX.sub("", whole)
    last, _comma, first = (part.strip() for part in whole.partition(","))
    words = last.split()
    if first or len(words) < 2 or len(words[0].rstrip(".")) == 1:  # "J. Li" and "李 安" stay whole
        return (first, last + suffix) if first else (last, suffix.lstrip(", "))
    if surname_first:
        cut = len(list(takewhile(str.isupper, words))) % len(words) or 1
        return " ".join(words[cut:]), " ".join(words[:cut]) + suffix
    return words[0], " ".join(words[1:]) + suffix


def _fault_of(row: Row, spoken: Sequence[str]) -> str:
    if _NOT_A_CHILD.match(row.full_name):
        return "no_name"
    return "" if spoken and len(row.full_name) <= LONGEST_FULL_NAME else "too_long"


def _spoken_names(first: str, last: str) -> list[str]:
    """The names that a child could be called by, shortest first."""
    if len(first) > LONGEST_NAME:
        first = first.split()[0]
    names = (first, f"{first} {last[:1]}".strip(), f"{first} {last}".strip())
    return [name for name in names if 0 < len(name) <= LONGEST_NAME]


def _or_numbered(names: Sequence[str]) -> Iterator[str]:
    yield from names
    yield from (f"{names[0][: LONGEST_NAME - 4]} {number}" for number in count(2))
