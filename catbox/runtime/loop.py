"""The judging thread: drain the pins, let the game play on, hand its cues to the outputs."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import json

from catbox import locales
from catbox.core.catalogue import FIRST_GAME
from catbox.core.cues import (
    Calling,
    Cue,
    Die,
    Forgotten,
    Happened,
    Hush,
    Language,
    Notice,
    Remember,
    SavePage,
    Say,
    Scene,
)
from catbox.core.debounce import Sensor
from catbox.core.errors import Refusal
from catbox.core.family import FamilyChange, Person, new_id
from catbox.core.game import Context, Game
from catbox.core.household import Household
from catbox.core.inputs import BUTTONS, INPUTS, Edge, Heard, Lost
from catbox.core.interfaces import Output, Source
from catbox.core.kind import Kind
from catbox.core.language import N_, _
from catbox.core.receipt import Receipt
from catbox.core.time import NEVER, SECOND, earliest
from catbox.runtime.buttons import Buttons
from catbox.runtime.clock import Clock
from catbox.runtime.events import EventLog
from catbox.runtime.intake import Intake
from catbox.runtime.output_worker import OutputWorker, ThreadedOutputWorker
from catbox.runtime.replies import Replies

LONGEST_CLOSE = 2 * SECOND
AT_ONCE = 2 * SECOND
MOST_FAILURES = 3  # at once, after which nothing is left to try
BUG = N_("That went wrong because of a bug in catbox. Play goes on, and the log has the details.")

_SAVED = (Remember, Forgotten)

T = TypeVar("T")
_log = logging.getLogger(__name__)


class _Request(NamedTuple):
    function: Callable[[], Any]
    reply: Future[Any]
    is_command: bool


class _Question(NamedTuple):
    answer: Callable[[], object]
    until: int


class Box:
    """The loop that joins sources, a game and outputs. It is that game's `Context`.

    Any thread may use `call`, `command`, `obey`, `change_family`, `forget`, `ask`, `tell` and
    `stop`, and read `home` and `events`. The rest is for the judging thread.
    """

    def __init__(self, clock: Clock, open_game: Callable[[Context, str], Game]) -> None:
        self.clock = clock
        self.game: Game | None = None
        self.hosting: str | None = None
        self.scene: Scene | None = None  # the latest
        self.events = EventLog(run=self.new_id())
        self.home = Household(self.cue, self.receipt, locales.speak)
        self.touched_at = clock.now()  # when somebody last did anything
        self.timings: Mapping[str, Sensor] = {}  # for the buttons, if set before the first step
        self.on_shut_down: Callable[[], None] = lambda: None
        self.workers: list[OutputWorker] = []
        self.failures = 0  # of the game, each hard on the heels of the last
        self._failed_at: int | None = None
        self._open_game = open_game
        self._fallback: str | None = None
        self._question: _Question | None = None
        self._intake = Intake(clock.wake)
        self._buttons: Buttons | None = None
        self._levels: dict[str, bool] = {}
        self._inline: list[OutputWorker] = []
        self._requests: deque[_Request] = deque()
        self._replies = Replies()
        self._stopped = False

    @property
    def now(self) -> int:
        return self.clock.now()

    @property
    def levels(self) -> dict[str, bool]:
        """The raw level of every input."""
        return self._levels.copy()

    def cue(self, cue: Cue) -> None:
        if isinstance(cue, Forgotten):
            self._drop(cue.people)
        listeners = [worker for worker in self.workers if isinstance(cue, worker.output.hears)]
        receipt: Receipt | None = getattr(cue, "receipt", None)
        if receipt and (signers := [worker for worker in listeners if worker.will_sign(cue)]):
            receipt.signer = signers[0].output.name
            if isinstance(cue, (Say, Calling)):  # one voice at a time
                listeners = [worker for worker in listeners if worker not in signers[1:]]
        if receipt and (
            isinstance(cue, SavePage) or (isinstance(cue, _SAVED) and receipt.promised)
        ):
            self._replies.note_page(receipt, forgetting=isinstance(cue, Forgotten))
        elif isinstance(cue, Scene):
            self.scene = cue
        elif isinstance(cue, Language) and self.game:
            self.game.reword()
        for worker in listeners:
            worker.deliver(cue)
        if isinstance(cue, Happened):
            self.cue(self.events.add(cue))

    def receipt(self) -> Receipt:
        return Receipt(self.now, self.clock.wake)

    def new_id(self) -> str:
        return new_id()

    def add_source(self, source: Source) -> None:
        self._intake.add(source)

    def remove_source(self, source: Source) -> None:
        """Close it. A game under way is paused, since it can no longer see."""
        self._intake.remove(source)
        if self.game:
            self.game.interrupt()

    def add_output(self, output: Output, *, inline: bool = False) -> None:
        """Of two voices, the one added first speaks. On the virtual clock all run inline."""
        inline = inline or self.clock.virtual
        worker = (OutputWorker if inline else ThreadedOutputWorker)(output, self.clock, self.tell)
        self.workers.append(worker)
        if inline:
            self._inline.append(worker)

    def host(self, key: str, fallback: str | None = None) -> None:
        """Put away the game being played, which can be carried on later, and open another.

        Until that game gets a command, a hand on the mat or a command for `fallback` opens that.
        """
        self._fallback, self.touched_at = fallback, self.now
        if not self.game:
            self.hosting = key
            self._guarded(partial(self._open, key))
        elif key != self.hosting:
            self._open(key)

    def call(self, function: Callable[[], T]) -> Future[T]:
        """Have the judging thread run a function, between one step of the game and the next."""
        return self._request(function, is_command=False)

    def command(self, function: Callable[[], object]) -> Future[bool]:
        """As `call`, for what a person asks. The result comes once what it wrote is durable.

        It is False if that could not be saved in time. A refusal or a bug is raised by the future.
        """
        return self._request(function, is_command=True)

    def obey(
        self, command: Any, player: str | None = None, *, kind: Kind | None = None
    ) -> Future[bool]:
        """Have the game carry out a command; with a `kind`, only a game of that kind."""

        def carry_out() -> None:
            if kind and kind.key == self._fallback:
                self.host(kind.key)
            self._fallback = None
            if not self.game or (kind and kind.key != self.hosting):
                title = _(kind.title) if kind else _("that game")
                other = N_("The box is not playing {game} just now. Switch to it first.")
                raise Refusal(other, game=title)
            _log.debug("Command: %s", type(command).__name__)  # its fields may be secret
            self.game.obey(command, player)

        return self.command(carry_out)

    def change_family(self, change: FamilyChange) -> Future[bool]:
        def carry_out() -> None:
            self.home.change(change)
            if self.game:
                self.game.family_changed()

        return self.command(carry_out)

    def forget(self, ids: Iterable[str]) -> Future[bool]:
        """Drop every trace of these people. The result is True once the disk has none."""
        return self.command(lambda: self.home.forget(ids))

    def ask(self, answer: Callable[[], object], until: int) -> None:
        """If the next press is of start, and before `until`, it calls `answer` and not the game."""
        self._question = _Question(answer, until)

    def press(self, button: str, held: bool = False) -> None:
        question, self._question = self._question, None
        try:
            if (button, held) == ("start", True):
                self.on_shut_down()
            elif button == "start" and question and self.now < question.until:
                question.answer()
            elif self._fallback:
                self.host(self._fallback)
            elif self.game:
                self.game.press(button, held)
        except Refusal as refusal:
            self.cue(Notice(str(refusal)))
        except Exception:
            _log.exception("A press of the %s button failed.", button)
            self.cue(Notice(_(BUG)))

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
        # Later requests wait a turn, so that none is served before an edge that came ahead of it.
        waiting = len(self._requests)
        events = self._intake.drain(now)
        self._buttons = self._buttons or Buttons(now, self.timings)
        self._guarded(partial(self._sense, events, self._buttons))
        self._replies.begin_turn()
        for _each in range(waiting):
            self._serve(self._requests.popleft())
        due, needs = self._guarded(self._play) or (now, None)
        drain_at = self._intake.ready_at(earliest(needs, self._buttons.needs()))
        reply_at = self._replies.end_turn(now)
        return earliest(due, drain_at, reply_at, *(worker.due for worker in self._inline))

    def close(self) -> None:
        if self.game:
            self.game.close()
        for worker in self.workers:
            worker.stop()
        deadline = self.now + LONGEST_CLOSE
        for worker in self.workers:
            worker.join(deadline)
        self._replies.end_turn(NEVER)
        while self._requests:
            if (reply := self._requests.popleft().reply).set_running_or_notify_cancel():
                reply.set_exception(Refusal(N_("The box has stopped. Start it again.")))
        self._intake.close()
        self.clock.close()

    def _play(self) -> tuple[int | None, int | None]:
        if self.hosting and not self.game:
            self._open(self.hosting)
        return (self.game.step(), self.game.needs()) if self.game else (None, None)

    def _guarded(self, play: Callable[[], T]) -> T | None:
        """Run part of the game. After a bug it is opened afresh, and offers what it had saved."""
        try:
            return play()
        except Exception:
            again = self._failed_at is not None and self.now - self._failed_at < AT_ONCE
            self.failures, self._failed_at = self.failures + 1 if again else 1, self.now
            if self.failures > MOST_FAILURES:
                raise
            _log.exception("The game failed.")
            with suppress(Exception):  # it is in no known state, and the cause has been logged
                self._close_game()
            if self.failures == MOST_FAILURES:
                self.hosting = FIRST_GAME
            self.cue(Notice(_(BUG)))
            return None

    def _open(self, key: str) -> None:
        game = self._open_game(self, key)
        if self.game:
            self.game.close()
        self.game, self.hosting = game, key
        upto = self._intake.upto
        found = [Edge(upto - 1, name, on) for name, on in self._levels.items()]
        if sensors := [edge for edge in found if edge.input not in BUTTONS]:
            game.sense([*sensors], upto)
        self.clock.wake()

    def _drop(self, people: Iterable[Person]) -> None:
        """Empty the event log, and close a game that shows one of these people, to open afresh."""
        self.events.clear()  # all of it, since an event may hold a name that has since changed
        shown = json.encode(self.scene)
        if any(json.encode(each.name) in shown for each in people if each.name):
            self._close_game()

    def _close_game(self) -> None:
        game, self.game = self.game, None
        self.cue(Hush())
        self.cue(Die(None, self.receipt()))
        if game:
            game.close()

    def _sense(self, events: list[Edge | Lost | Heard], buttons: Buttons) -> None:
        upto = self._intake.upto
        try:
            if self.game:
                self.game.sense([event for event in events if event.input not in BUTTONS], upto)
        finally:
            if events:
                self._note_levels([event for event in events if isinstance(event, Edge)])
        edges = [e for e in events if e.input in BUTTONS and not isinstance(e, Heard)]
        mid_throw = bool(self.scene and self.scene.mid_throw)
        for button, held in buttons.sense(edges, upto, mid_throw=mid_throw):
            self.press(button, held)

    def _note_levels(self, edges: list[Edge]) -> None:
        put_down = False
        for edge in edges:
            if edge.input in INPUTS and self._levels.get(edge.input, edge.on) != edge.on:
                self.touched_at = edge.at
                put_down |= edge.on and edge.input not in BUTTONS
            self._levels[edge.input] = edge.on
        if put_down and self._fallback:
            self.host(self._fallback)

    def _request(self, function: Callable[[], Any], *, is_command: bool) -> Future[Any]:
        reply: Future[Any] = Future()
        self._requests.append(_Request(function, reply, is_command))
        self.clock.wake()
        return reply

    def _serve(self, request: _Request) -> None:
        function, reply, is_command = request
        if not reply.set_running_or_notify_cancel():
            return
        if is_command:
            self.touched_at = self.now
        try:
            result = function()
        except Refusal as refusal:
            _log.debug("Refused.")  # its words may hold a name
            reply.set_exception(refusal)
        except Exception as error:
            _log.exception("A command failed.")
            reply.set_exception(error)
        else:
            if is_command:
                self._replies.hold(reply, self.now)
            else:
                reply.set_result(result)
