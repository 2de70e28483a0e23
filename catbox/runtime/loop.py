"""The judging thread: drain the pins, let the game play on, hand its cues to the outputs."""

import os
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, TypeVar

from catbox.core.cues import Calling, Cue, Notice, Say
from catbox.core.debounce import Sensor
from catbox.core.errors import Refusal
from catbox.core.game import Context, Game
from catbox.core.inputs import BUTTONS, Edge, Lost
from catbox.core.interfaces import Output, Source
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND, earliest
from catbox.runtime.buttons import Buttons
from catbox.runtime.clock import Clock
from catbox.runtime.intake import Intake
from catbox.runtime.output_worker import OutputWorker, ThreadedOutputWorker

LONGEST_CLOSE = 2 * SECOND

T = TypeVar("T")


class Box:
    """Any thread may use `call`, `obey`, `tell` and `stop`. The rest is for the judging thread."""

    def __init__(self, clock: Clock, open_game: Callable[[Context, str], Game]) -> None:
        self.clock = clock
        self.game: Game | None = None
        self.hosting: str | None = None
        self.timings: Mapping[str, Sensor] = {}  # for the buttons, if set before the first step
        self.on_shut_down: Callable[[], None] = lambda: None
        self._open_game = open_game
        self._intake = Intake(clock.wake)
        self._buttons: Buttons | None = None
        self._levels: dict[str, bool] = {}
        self._workers: list[OutputWorker] = []
        self._inline: list[OutputWorker] = []
        self._calls: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._stopped = False

    @property
    def now(self) -> int:
        return self.clock.now()

    @property
    def levels(self) -> dict[str, bool]:
        """The raw level of every input."""
        return self._levels.copy()

    def cue(self, cue: Cue) -> None:
        listeners = [worker for worker in self._workers if isinstance(cue, worker.output.hears)]
        receipt: Receipt | None = getattr(cue, "receipt", None)
        if receipt and (vouching := [worker for worker in listeners if worker.vouches(cue)]):
            receipt.signer = vouching[0].output.name
            if isinstance(cue, (Say, Calling)):  # one voice at a time
                listeners = [worker for worker in listeners if worker not in vouching[1:]]
        for worker in listeners:
            worker.deliver(cue)

    def receipt(self) -> Receipt:
        return Receipt(self.now, self.clock.wake)

    def new_id(self) -> str:
        return os.urandom(8).hex()

    def add_source(self, source: Source) -> None:
        self._intake.add(source)

    def add_output(self, output: Output, *, inline: bool = False) -> None:
        """Of two voices, the one added first speaks. On the virtual clock all run inline."""
        inline = inline or self.clock.virtual
        worker = (OutputWorker if inline else ThreadedOutputWorker)(output, self.clock, self.tell)
        self._workers.append(worker)
        if inline:
            self._inline.append(worker)

    def host(self, key: str) -> None:
        """Put away the game being played, which can be carried on later, and open another."""
        if key == self.hosting:
            return
        game = self._open_game(self, key)
        if self.game:
            self.game.close()
        self.game, self.hosting = game, key
        upto = self._intake.upto
        found = [Edge(upto - 1, name, on) for name, on in self._levels.items()]
        if sensors := [edge for edge in found if edge.input not in BUTTONS]:
            game.sense([*sensors], upto)
        self.clock.wake()

    def call(self, function: Callable[[], T]) -> Future[T]:
        """Have the judging thread run a function, between one step of the game and the next."""
        future: Future[T] = Future()
        self._calls.append((function, future))
        self.clock.wake()
        return future

    def obey(self, command: Any, player: str | None = None) -> Future[None]:
        return self.call(lambda: self.game.obey(command, player) if self.game else None)

    def press(self, button: str, held: bool = False) -> None:
        try:
            if (button, held) == ("start", True):
                self.on_shut_down()
            elif self.game:
                self.game.press(button, held)
        except Refusal as refusal:
            self.cue(Notice(str(refusal)))

    def tell(self, cue: Cue) -> None:
        self.call(lambda: self.cue(cue))

    def stop(self) -> None:
        self._stopped = True
        self.clock.wake()

    def run(self, until: Callable[[], object] | None = None, deadline: int | None = None) -> None:
        """Until stopped, or the game is finished, or on the virtual clock nothing is left to do."""
        while not self._stopped:
            due = self.step()
            if (self.game and self.game.finished) or (until and until()):
                return
            if deadline is not None and self.now >= deadline:
                return
            if not self.clock.wait(earliest(due, deadline), self._intake.files):
                return

    def step(self) -> int | None:
        """One turn of the loop. Returns when the next is due."""
        now = self.now
        for worker in self._inline:  # before the drain, since simulated hands move here
            worker.pump()
        events = self._intake.drain(now)
        self._buttons = self._buttons or Buttons(now, self.timings)
        self._sense(events, self._buttons)
        while self._calls:
            _fulfil(*self._calls.popleft())
        due, needs = (self.game.step(), self.game.needs()) if self.game else (None, None)
        drain_at = self._intake.ready_at(earliest(needs, self._buttons.needs()))
        return earliest(due, drain_at, *(worker.due for worker in self._inline))

    def close(self) -> None:
        if self.game:
            self.game.close()
        for worker in self._workers:
            worker.stop()
        deadline = self.now + LONGEST_CLOSE
        for worker in self._workers:
            worker.join(deadline)
        self._intake.close()
        self.clock.close()

    def _sense(self, events: list[Edge | Lost], buttons: Buttons) -> None:
        upto = self._intake.upto
        if self.game:
            self.game.sense([event for event in events if event.input not in BUTTONS], upto)
        self._levels.update((event.input, event.on) for event in events if isinstance(event, Edge))
        for button, held in buttons.sense([e for e in events if e.input in BUTTONS], upto):
            self.press(button, held)


def _fulfil(function: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(function())
        except Refusal as refusal:
            future.set_exception(refusal)
