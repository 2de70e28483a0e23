"""A made-up language with no Latin letter in it, so that any English that is left stands out."""

import re

from babel.messages import Catalog

from tools.catalogues import template, write

CODE = "xx"
_CYRILLIC = "".join(map(chr, range(0x430, 0x430 + 26)))
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())


def made_up(text):
    """What the language has for an English message."""
    parts = re.split(r"(\{\w+\})", text)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


def english_in(text, *but):
    """Words of two Latin letters or more, other than those given, such as players' names."""
    for allowed in sorted(but, key=len, reverse=True):
        text = text.replace(allowed, " ")
    return re.findall(r"[A-Za-z]{2,}", text)


def write_catalogue(folder):
    catalogue = Catalog(fuzzy=False)
    catalogue.locale = CODE
    for message in template():
        if message.id:
            said = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
            catalogue.add(message.id, said, context=message.context)
    write(catalogue, folder / f"{CODE}.po")


def prelude(folder):
    """For a box in another process."""
    return f"import pathlib, catbox.locales; catbox.locales.FOLDER = pathlib.Path({str(folder)!r})"
