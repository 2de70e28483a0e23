"""The gettext catalogues. Each CODE.po in this folder is a language, and nothing else is needed."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from catbox.core import language
from catbox.core.errors import Refusal, quoted
from catbox.core.language import ENGLISH, Catalogue

FOLDER = Path(__file__).parent


def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def check(code: str) -> None:
    if code not in (known := languages()):
        raise Refusal(f"catbox has no language {quoted(code)}. Use one of: {', '.join(known)}.")


@cache
def catalogue(code: str) -> Catalogue:
    """What a catalogue lacks stays in English."""
    check(code)
    if code == ENGLISH:
        return Catalogue()
    import polib

    compiled = polib.pofile(str(FOLDER / f"{code}.po")).to_binary()
    return Catalogue(code, GNUTranslations(BytesIO(compiled)))


def speak(code: str) -> None:
    language.use(catalogue(code))
