"""People's text in the few letters that every display draws alike and none obeys."""

import unicodedata
from collections.abc import Sequence

from catbox.core.cues import Row
from catbox.core.lines import seat_name

# "|" commands a SerLCD, and most LCDs draw "\" and "~" as a yen sign and an arrow.
SAFE = frozenset(map(chr, range(0x20, 0x7F))) - set("|\\~")
# Spanish's opening marks would come out as closing ones.
_STAND_INS = str.maketrans({"|": "/", "\\": "/", "~": "-", "\u00a1": "", "\u00bf": ""})


def plain(text: str) -> str:
    """Accents come off, other scripts are spelt in Latin letters, and pictures are left out."""
    spelt = text.translate(_STAND_INS)
    if not spelt.isascii():
        from anyascii import anyascii

        composed = unicodedata.normalize("NFKC", spelt)
        spelt = anyascii(
            "".join(c for c in composed if unicodedata.category(c)[0] != "S" or c in SAFE)
        )
    return " ".join("".join(c for c in spelt if c in SAFE or c.isspace()).split())


def plain_name(row: Row) -> str:
    """A name with nothing left to read, such as an emoji, gives way to the player's seat."""
    name = plain(row.name)
    return name if any(map(str.isalnum, name)) else plain(seat_name(row.seat))


def short_names(rows: Sequence[Row], room: int) -> list[str]:
    """Everyone's name cut to fit, yet no two alike."""
    whole = [plain_name(row) for row in rows]
    short = [_cut(name, whole, room) for name in whole]
    return [
        name if short.count(name) == 1 else plain(seat_name(row.seat))[:room]
        for name, row in zip(short, rows, strict=True)
    ]


def _cut(name: str, everyone: list[str], room: int) -> str:
    twins = [other for other in everyone if other[:room] == name[:room]]
    if len(twins) == 1:
        return name[:room]
    telling = (c for i, c in enumerate(name) if any(twin[i : i + 1] != c for twin in twins))
    return name[: room - 1] + next(telling, name[room - 1 : room])
