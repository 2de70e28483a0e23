"""Spoken lines: whole sentences with {gaps}, of which each stretch between the gaps is a clip.

So a translation that moves a name moves it in the voice too.
"""

from collections.abc import Iterable, Iterator, Mapping
from string import Formatter
from typing import NamedTuple

from catbox.core.cues import Word
from catbox.core.language import N_, _

SEAT_NAMES = {
    "cat": N_("Cat"),
    "red": N_("Red"),
    "yellow": N_("Yellow"),
    "green": N_("Green"),
    "blue": N_("Blue"),
    "purple": N_("Purple"),
    "white": N_("White"),
}
COLOUR_NAMES = {
    "red": N_("red"),
    "yellow": N_("yellow"),
    "green": N_("green"),
    "blue": N_("blue"),
    "purple": N_("purple"),
    "white": N_("white"),
}
# Next to a gap these belong to the sentence, not to the clip.
_JOINTS = " \u00a0\u202f,:;\u3001\uff0c\uff1a"
_WIDE_ENDS = "\u3002\uff01\uff1f"  # Chinese ones, which no space follows
_ENDS = ".!?" + _WIDE_ENDS


class Line(NamedTuple):
    """One thing to say, as text and as clips."""

    text: str
    words: tuple[Word, ...]


def joined(*lines: Line) -> Line:
    """Several lines as one, since each line that is waited for costs a speaker's start-up."""
    text = sentences(line.text for line in lines)
    return Line(text, tuple(word for line in lines for word in line.words))


def sentences(texts: Iterable[str]) -> str:
    spaced = (text if text[-1] in _WIDE_ENDS else f"{text} " for text in texts if text)
    return "".join(spaced).removesuffix(" ")


def seat_name(seat: str) -> str:
    """What a player with no name goes by: "Cat" or "Red"."""
    return _(SEAT_NAMES[seat])


def colour_name(colour: str) -> str:
    """A colour's name to use on its own. Before a noun it would have to agree."""
    return _(COLOUR_NAMES[colour])


def spoken(key: str, template: str, /, **values: Line | int) -> Line:
    """The line that `template` makes in the box's language, with its gaps filled."""
    parts = {name: Line(str(v), (v,)) if isinstance(v, int) else v for name, v in values.items()}
    words: list[Word] = []
    for clip, gap in _pieces(key, _(template)):
        words += [*clip, *(parts[gap].words if gap else ())]
    return Line(_(template, **{name: part.text for name, part in parts.items()}), tuple(words))


def clips_of(lines: Mapping[str, str]) -> dict[str, str]:
    """What each clip of these lines says in the box's language, by key."""
    pieces = (piece for key, template in lines.items() for piece in _pieces(key, _(template)))
    return {key: text for clip, _gap in pieces for key, text in clip.items()}


def _pieces(key: str, template: str) -> Iterator[tuple[dict[str, str], str | None]]:
    """Each clip, if there are words for one, and the gap after it: KEY, then KEY_2 and so on."""
    count = 0
    for words, gap, *_format in Formatter().parse(template):
        if any(map(str.isalnum, words)):
            count += 1
            text = words.lstrip(_JOINTS + _ENDS).rstrip(_JOINTS)
            yield {key if count == 1 else f"{key}_{count}": text}, gap
        else:
            yield {}, gap
