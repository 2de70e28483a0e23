"""A minute's lesson: three practice throws, each planned to show one rule."""

from typing import NamedTuple

from msgspec.structs import replace

from catbox.core.inputs import COLOURS
from catbox.core.saved import Saved
from catbox.games.kitty.play.caller import Suspense
from catbox.games.kitty.rules.record import heading_for, mice_of, setup_of
from catbox.games.kitty.rules.settings import Pace
from catbox.games.kitty.rules.timeline import Timeline


class Step(NamedTuple):
    explanation: str  # a line's key
    numbers: tuple[int, ...]
    freezes: bool = False


STEPS = (Step("lesson_1", (1,)), Step("lesson_2", (5, 1)), Step("lesson_3", (1,), freezes=True))


def practice_for(game: Saved) -> Saved:
    """The same players, with one Cat, no bell and nothing to win or lose."""
    heading, setup = game.heading, setup_of(game.heading)
    points = {"escape_points": 0, "capture_points": 0, "penalty_points": 0}
    rules = replace(setup.rules, format="classic", caller="box", **points)
    setup = replace(setup, rules=rules, handicaps={}, pace=Pace(pause_ms=700))
    return Saved(heading_for(heading.id, setup, mice_of(heading), heading.bots), [])


def lifted_too_soon(timeline: Timeline) -> bool:
    """Whether the bowl came up again before the second look, in the last throw."""
    return any(throw.lifted for throw in timeline.card.throws[-1:])


class Planned(Suspense):
    """Gives the lesson's planned colours and numbers in place of random ones."""

    def __init__(self, practice: Saved) -> None:
        super().__init__(setup_of(practice.heading).pace, "lesson")
        self._mice = mice_of(practice.heading)
        self.plan(STEPS[0])

    def plan(self, step: Step) -> None:
        self._step, self._numbers = step, iter(step.numbers)

    def colour(self) -> str:
        """With six mice one is always frozen: then not the one whose turn is to come."""
        spare = [colour for colour in COLOURS if colour not in self._mice]
        return self._mice[0] if self._step.freezes else (spare or self._mice)[-1]

    def number(self) -> int:
        return next(self._numbers, 1)
