"""A verdict as people type it: by its own name, or in the words that the box says."""

import re
from typing import get_args

from catbox.core.errors import Refusal, quoted, suggest
from catbox.games.kitty.rules.verdicts import Ruling

_EITHER: dict[str, Ruling] = {ruling.replace("_", " "): ruling for ruling in get_args(Ruling)} | {
    "got away": "escaped",
    "was caught": "captured",
    "stayed at home": "stayed",
    "moved too soon": "false_start",
    "broke the freeze": "broke_freeze",
    "had to stop still": "broke_freeze",
    "was frozen but moved": "broke_freeze",
    "caught a mouse": "trapped",
    "well done": "trapped",
    "let off": "excused",
    "is let off": "excused",
    "does not count": "excused",
}
_MOUSE: dict[str, Ruling] = {"caught": "captured", "too soon": "false_start"}
_CAT: dict[str, Ruling] = {"caught": "trapped", "too soon": "early_bowl"}


def ruling_called(words: str, *, cat: bool) -> Ruling:
    """The verdict that these words mean. "Caught" and "too soon" differ for the `cat`."""
    known = _EITHER | (_CAT if cat else _MOUSE)
    plain = " ".join(re.findall(r"[^\W_]+", words.lower()))
    if plain not in known:
        raise Refusal(f"There is no verdict called {quoted(words)}. {suggest(plain, known)}")
    return known[plain]
