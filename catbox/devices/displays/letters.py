"""People's text in the few letters that every display draws alike and none obeys."""

import re
import unicodedata
from collections.abc import Sequence

from catbox.core.cues import Board, Row
from catbox.core.lines import seat_name

# "|" commands a SerLCD, and most LCDs draw "\" and "~" as a yen sign and an arrow.
SAFE = frozenset(map(chr, range(0x20, 0x7F))) - set("|\\~")
# Spanish's opening marks would come out as closing ones.
_STAND_INS = str.maketrans({"|": "/", "\\": "/", "~": "-", "\u00a1": "", "\u00bf": ""})
_BESIDE_CHINESE = re.compile(r"(?<=\w)(?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff\uff0c\uff1a])(?=\w)")


def plain(text: str) -> str:
    """Accents come off, other scripts are spelt in Latin letters, and pictures are left out."""
    spelt = unicodedata.normalize("NFKC", text).translate(_STAND_INS)
    if not spelt.isascii():
        from anyascii import anyascii

        spelt = anyascii("".join(c for c in spelt if c in SAFE or not _is_picture(c)))
    return " ".join("".join(c for c in spelt if c in SAFE or c.isspace()).split())


def _is_picture(letter: str) -> bool:
    return unicodedata.category(letter).startswith("S")


def plain_name(row: Row) -> str:
    """A name with nothing left to read, such as an emoji, gives way to the player's seat."""
    name = plain(row.name)
    return name if any(map(str.isalnum, name)) else plain(seat_name(row.seat))


def plain_headline(board: Board) -> str:
    """Names as they are beside the scores. Chinese gets spaces, for a line to break at."""
    text = board.headline
    for row in sorted(board.rows, key=lambda row: -len(row.name)):
        if row.name and not row.name.isascii():
            text = text.replace(row.name, plain_name(row))
    return plain(_BESIDE_CHINESE.sub(" ", text))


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
