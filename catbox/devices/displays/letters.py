"""People's text in the few letters that every display draws alike and none obeys."""

import unicodedata
from collections.abc import Sequence

from catbox.core.cues import Row

# "|" commands a SerLCD, and most LCDs draw "\" and "~" as a yen sign and an arrow.
SAFE = frozenset(map(chr, range(0x20, 0x7F))) - set("|\\~")
_STAND_INS = str.maketrans(
    {
        "|": "/", "\\": "/", "~": "-", "\u2013": "-", "\u2014": "-", "\u2018": "'", "\u2019": "'",
        "\u201c": '"', "\u201d": '"', "ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe",
        "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ð": "d", "Ð": "D",
        "þ": "th", "Þ": "Th", "\u0131": "i",
    }
)  # fmt: skip


def plain(text: str) -> str:
    """Accents come off, and whatever is still not safe is left out."""
    bare = unicodedata.normalize("NFKD", text).translate(_STAND_INS)
    return " ".join("".join(c for c in bare if c in SAFE or c.isspace()).split())


def plain_name(row: Row) -> str:
    """A name with nothing left to read, as in another script, gives way to the player's seat."""
    name = plain(row.name)
    return name if any(map(str.isalnum, name)) else plain(row.seat)


def short_names(rows: Sequence[Row], room: int) -> list[str]:
    """Everyone's name cut to fit, yet no two alike."""
    whole = [plain_name(row) for row in rows]
    short = [_cut(name, whole, room) for name in whole]
    return [
        name if short.count(name) == 1 else plain(row.seat)[:room]
        for name, row in zip(short, rows, strict=True)
    ]


def _cut(name: str, everyone: list[str], room: int) -> str:
    twins = [other for other in everyone if other[:room] == name[:room]]
    if len(twins) == 1:
        return name[:room]
    telling = (c for i, c in enumerate(name) if any(twin[i : i + 1] != c for twin in twins))
    return name[: room - 1] + next(telling, name[room - 1 : room])
