"""What a game from another package can see and do while it is being played."""

from collections import deque
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from catbox.core.cues import Die, Name
from catbox.core.game import Context
from catbox.core.inputs import COLOURS
from catbox.core.lines import Line, colour_name, seat_name, spoken
from catbox.core.script import Script, Wait, rest, say
from catbox.core.time import SECOND

Steps = Script[None]


class Player(NamedTuple):
    """Whoever has this mouse. In a line, it is spoken as their name."""

    mouse: str


class Play:
    """The state of one game, which the host shows and the `Table` changes."""

    def __init__(self, context: Context, people: Mapping[str, str | None]) -> None:
        """`people` gives each mouse in play, and the id of whoever has it."""
        self.context, self.people = context, people
        self.scores = dict.fromkeys(people, 0)
        self.lifts: deque[str] = deque(maxlen=100)
        self.prompt = ""
        self.die: str | None = None

    def name_of(self, mouse: str) -> Line:
        if known := self.context.home.family.by_id(self.people[mouse]):
            return Line(known.name, (Name(known.name, mouse, known.say, known.id),))
        return Line(seat_name(mouse), (mouse,))

    def say(self, line: Line) -> Steps:
        self.prompt = line.text
        self.lifts.clear()
        yield from say(self.context, line)

    def light(self, colour: str | None) -> None:
        self.die = colour
        self.context.cue(Die(colour, self.context.receipt()))


class Table:
    """Handed to a game's `play`. Call whatever takes time with `yield from`."""

    def __init__(self, play: Play, key: str, lines: Mapping[str, str], random: Random) -> None:
        self._play, self._key, self._lines = play, key, lines
        self.mice = tuple(play.people)  # the colours in play, clockwise
        self.random = random

    def say(self, line: str, /, **values: int | str | Player) -> Steps:
        """Speak and show a line. Its gaps take a number, a colour or `player(mouse)`."""
        key = f"{self._key}.{line}"
        gaps = {gap: self._words(value) for gap, value in values.items()}
        yield from self._play.say(spoken(key, self._lines[key], **gaps))

    def player(self, mouse: str) -> Player:
        return Player(mouse)

    def light(self, colour: str | None) -> None:
        """Show a colour on the die, or with None put it out."""
        self._play.light(colour and _checked(colour))

    def rest(self, seconds: float) -> Steps:
        yield from rest(self._play.context, round(seconds * SECOND))

    def next_lift(self, seconds: float) -> Script[str | None]:
        """The next mouse to be lifted since the last line began, or None if none is in time."""
        lifts = self._play.lifts
        yield Wait(lambda: lifts, self._play.context.now + round(seconds * SECOND))
        return lifts.popleft() if lifts else None

    def score(self, mouse: str, points: int) -> None:
        """Add to a mouse's score, which stops at zero."""
        self._play.scores[mouse] = max(0, self._play.scores[mouse] + int(points))

    def _words(self, value: int | str | Player) -> Line | int:
        if isinstance(value, Player):
            return self._play.name_of(value.mouse)
        return value if isinstance(value, int) else Line(colour_name(_checked(value)), (value,))


def _checked(colour: str) -> str:
    if colour not in COLOURS:
        raise ValueError(f"{colour!r} is not one of {', '.join(COLOURS)}")
    return colour
