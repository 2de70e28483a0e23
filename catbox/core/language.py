"""The language that the box speaks, and the gettext calls that put a sentence into it.

A process has one language, as a table has. It is English until `catbox.locales` loads another.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple

ENGLISH = "en"


class Catalogue(NamedTuple):
    code: str = ENGLISH
    translations: NullTranslations = NullTranslations()


_english = _chosen = Catalogue()
_for_programs = ContextVar("for_programs", default=False)


def use(catalogue: Catalogue) -> None:
    global _chosen
    _chosen = catalogue


def _in_use() -> Catalogue:
    return _english if _for_programs.get() else _chosen


def current() -> str:
    return _in_use().code


@contextmanager
def in_english() -> Iterator[None]:
    """Make text in English meanwhile, for programs or storage. Other threads are unaffected."""
    token = _for_programs.set(True)
    try:
        yield
    finally:
        _for_programs.reset(token)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill its {gaps}. With no values, they are left as they are."""
    return _filled(_in_use().translations.gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a message that has a plural. `n` chooses the form, and fills {n}."""
    return _filled(_in_use().translations.ngettext(one, many, n), {"n": n} | values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate words that mean two things in English, and that `context` tells apart."""
    return _filled(_in_use().translations.pgettext(context, message), values)


def N_(message: str) -> str:
    """Marks a constant for the catalogues. `_` translates it when it is used."""
    return message


def _filled(template: str, values: dict[str, object]) -> str:
    return template.format_map(values) if values else template


def series(items: Sequence[str]) -> str:
    """A list in the box's language, as in "Ann, Ben, Cy"."""
    if len(items) < 2:
        return "".join(items)
    return pgettext("between the items of a list", ", ").join(items)


def listed(items: Sequence[str]) -> str:
    """A list in the box's language, as in "Ann, Ben and Cy"."""
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=series(items[:-1]), last=items[-1])
