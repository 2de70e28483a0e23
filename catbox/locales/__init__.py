"""The gettext catalogues. `make catalogues` compiles each CODE.po to the CODE.mo that is read."""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from catbox.core import language
from catbox.core.errors import Refusal, quoted
from catbox.core.language import ENGLISH, Catalogue

FOLDER = Path(__file__).parent


class Translations(GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]

    def table(self) -> dict[str, list[str]]:
        """The forms of every message, by its English."""
        forms: dict[str, list[str]] = {}
        for key, text in self._catalog.items():
            forms.setdefault(key if isinstance(key, str) else key[0], []).append(text)
        return forms


def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.mo")))


def check(code: str) -> None:
    if code not in (known := languages()):
        raise Refusal(f"catbox has no language {quoted(code)}. Use one of: {', '.join(known)}.")


@cache
def translations(code: str) -> Translations:
    check(code)
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return Translations(file)


def catalogue(code: str) -> Catalogue:
    """What a catalogue lacks stays in English."""
    return Catalogue() if code == ENGLISH else Catalogue(code, translations(code))


def speak(code: str) -> None:
    language.use(catalogue(code))
