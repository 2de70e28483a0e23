"""A box on a virtual clock and simulated pins, for testing a game from another package."""

from collections.abc import Callable
from copy import copy
from functools import partial

from catbox.core.cues import Board, Cue, Die, SavePage, Say
from catbox.core.game import Opening
from catbox.core.interfaces import Output
from catbox.core.time import SECOND
from catbox.devices.pins.simulated import SimPins
from catbox.maker.commands import Start
from catbox.maker.kind import MatGame
from catbox.maker.table import Steps, Table

PATIENCE = 600  # seconds on the virtual clock


class Playtest:
    """Puts `mice` on the mat and starts the game. A bug in the game is raised here."""

    def __init__(
        self, game: MatGame, mice: tuple[str, ...] = ("red", "blue"), seed: int = 1
    ) -> None:
        from catbox.runtime.clock import VirtualClock
        from catbox.runtime.loop import Box
        from catbox.settings.model import BoxSettings

        self.said: list[str] = []
        self.lit: list[str] = []  # each colour that the die has shown
        self.scores: dict[str, int] = {}
        self.winners: tuple[str, ...] | None = None  # until the game is over
        settings = BoxSettings()
        sensors, opening = game.setup(settings), Opening(seed)
        self._bug: Exception | None = None
        watched = copy(game)
        watched.play = partial(self._noting_bugs, game)
        self._box = Box(VirtualClock(), lambda context, _: watched.host(context, sensors, opening))
        self._pins = SimPins(settings.wires(), self._box.clock.now)
        self._box.add_source(self._pins)
        self._box.add_output(_Watcher(self))
        self._box.host(game.key)
        for mouse in mice:
            self._pins.drive(mouse, True)
        self.wait(1)
        self.said.clear()
        self._box.obey(Start())
        self.wait(0)

    def wait(self, seconds: float) -> None:
        self._run(lambda: False, seconds)

    def until(self, condition: Callable[[], object]) -> None:
        """Let time pass until the condition holds. Fails if it does not within ten minutes."""
        self._run(condition, PATIENCE)
        if not condition():
            raise AssertionError(f"It never came true. The box last said {self.said[-1:]}.")

    def lift(self, mouse: str) -> None:
        """Lift a mouse and put it back, which takes half a second."""
        for on in (False, True):
            self._pins.drive(mouse, on)
            self.wait(0.25)

    def _run(self, until: Callable[[], object], seconds: float) -> None:
        self._box.run(lambda: self._bug or until(), self._box.now + round(seconds * SECOND))
        if self._bug:
            raise self._bug

    def _noting_bugs(self, game: MatGame, table: Table) -> Steps:
        """A box would log the bug and play on."""
        try:
            yield from game.play(table)
        except Exception as bug:
            self._bug = bug


class _Watcher(Output):
    hears = (Say, Die, Board, SavePage)

    def __init__(self, test: Playtest) -> None:
        self._test = test

    def show(self, cue: Cue, now: int) -> None:
        match cue:
            case Say():
                self._test.said.append(cue.text)
            case Die(colour=str(colour)):
                self._test.lit.append(colour)
            case Board():
                self._test.scores = {row.seat: row.score for row in cue.rows}
            case SavePage():
                self._test.winners = cue.outcome.winners
