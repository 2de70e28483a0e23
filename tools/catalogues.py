"""Bring the catalogues up to date with the source: python -m tools.catalogues [NEW_CODE...]"""

import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from catbox import locales

PACKAGE = Path(__file__).parents[1] / "catbox"
WORDED = ("aria-label", "title", "placeholder", "alt")  # as in web/static/language.js

Found = tuple[str | tuple[str, ...], list[str], str | None]  # a message, its notes and context

_STRING = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_CALL = re.compile(rf"\b(_|ngettext|pgettext)\(\s*{_STRING}(?:,\s*{_STRING})?")


def _in_python(path: Path) -> Iterator[Found]:
    for _line, *found in extract_from_file("python", path, comment_tags=["Translators:"]):
        yield tuple(found)


def _in_javascript(path: Path) -> Iterator[Found]:
    """Babel's own reader misses a call that is inside another."""
    code = re.sub(r"/\*\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
    for function, *quoted in _CALL.findall(code):
        first, second = (json.loads(each) if each[:1] == '"' else each[1:-1] for each in quoted)
        if function == "pgettext":
            yield second, [], first
        else:
            yield (first, second) if function == "ngettext" else first, [], None


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.words += [value for name, value in attrs if name in WORDED and value]

    def handle_data(self, data: str) -> None:
        self.words.append(" ".join(data.split()))


def _in_html(path: Path) -> Iterator[Found]:
    page = _Page()
    page.feed(path.read_text())
    return ((words, [], None) for words in page.words if any(map(str.isalpha, words)))


@cache
def template() -> Catalog:
    """Every message in the source, untranslated."""
    readers = {".py": _in_python, ".js": _in_javascript, ".html": _in_html}
    found = Catalog(project="catbox")
    for path in sorted(path for path in PACKAGE.rglob("*") if path.suffix in readers):
        place = (path.relative_to(PACKAGE).as_posix(), None)
        for message, notes, context in readers[path.suffix](path):
            found.add(message, locations=[place], auto_comments=notes, context=context)
    return found


def read(code: str) -> Catalog:
    with (locales.FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file)


def write(catalogue: Catalog, path: Path) -> None:
    catalogue.version, catalogue.msgid_bugs_address = "1", "none"
    catalogue.last_translator = catalogue.language_team = "none"
    catalogue.revision_date = catalogue.creation_date
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # the tests check the gaps
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    compile_to_mo(path)


def compile_to_mo(path: Path) -> None:
    with path.open("rb") as source, path.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(source))


def _new(code: str) -> Catalog:
    return Catalog(code, project="catbox", header_comment="# catbox", fuzzy=False)


def main(new: list[str]) -> None:
    old = [path.stem for path in locales.FOLDER.glob("*.po")]
    for code in dict.fromkeys([*old, *new]):
        catalogue = read(code) if code in old else _new(code)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, locales.FOLDER / f"{code}.po")


if __name__ == "__main__":
    main(sys.argv[1:])
