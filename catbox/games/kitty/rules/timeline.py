"""One game, from its timeline to its winner. Live play, a replay and a test all come here.

Events may be added in any order and at any pace. `advance(upto)` promises that nothing before
`upto` is still to come, and only then is anything judged, in the order it happened.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import get_args

from catbox.core.debounce import Blip, Debouncer, Fault, Mended, Move, Reading, Sensed, by_time
from catbox.core.errors import Refusal
from catbox.core.inputs import (
    BOWL,
    COLOURS,
    MAT_INPUTS,
    MICROPHONE,
    OUTER,
    SENSORS,
    Edge,
    Heard,
    Lost,
)
from catbox.core.time import NEVER, from_ms
from catbox.games.kitty.rules.corrections import corrected
from catbox.games.kitty.rules.events import (
    Act,
    Call,
    Correction,
    Ended,
    Event,
    Left,
    Paused,
    Raw,
    Resumed,
    Roll,
    Void,
)
from catbox.games.kitty.rules.referee import OpenThrow, Referee
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import CalledOff, Reason, Throw

News = Throw | CalledOff | Correction | Left

_ACTS = frozenset(get_args(Act))
_RANK = {name: rank for rank, name in enumerate((BOWL, *COLOURS, *OUTER.values()), 1)}


def _in_order(event: Event | Sensed | Blip) -> tuple[int, int]:
    """The sort key. At one instant come rolls and calls, then the bowl, then the mice."""
    return event.at, _RANK[event.input] if isinstance(event, Sensed | Blip) else 0


class BadCorrection(Refusal):
    """A correction in the timeline that does not fit the game."""

    def __init__(self, correction: Correction, why: Refusal) -> None:
        super().__init__(str(why))
        self.correction = correction


def _referee_for(setup: Setup) -> Referee:
    if setup.rules.caller != "voice" or setup.rules.format == "solo":
        return Referee(setup)
    from catbox.games.kitty.rules.voice_referee import VoiceReferee

    return VoiceReferee(setup)


class Timeline:
    def __init__(self, setup: Setup, mice: Sequence[str], *, lenient: bool = False) -> None:
        """A `lenient` timeline passes over corrections that do not fit, as under other settings."""
        self.setup = setup
        self._lenient = lenient
        self._referee = _referee_for(setup)
        # A clockwork bowl lands, or a word proves to be "One", with no event to mark the time.
        self._runs_on_its_own = setup.rules.format == "solo" or setup.rules.caller == "voice"
        self.sensed: list[Sensed] = []  # what the last `advance` made of the edges
        self.card = Scorecard(setup, mice)
        self.faults: list[Fault] = []
        self.called_off: list[CalledOff] = []
        self.passed_over: list[Correction] = []
        self.upto = -NEVER
        self.ends_at: int | None = None  # while a timed game's clock runs
        self._time_left = from_ms(setup.rules.minutes * 60_000)
        watched = MAT_INPUTS if setup.rules.look_ms else SENSORS
        self._sensors = {name: setup.sensor(name) for name in watched}
        self._debouncer = Debouncer(self._sensors)
        self._queue: list[Event | Sensed | Blip] = []
        self._news: list[News] = []

    @property
    def horizon(self) -> int:
        """Everything before this has been judged."""
        return self._debouncer.horizon

    @property
    def busy(self) -> bool:
        return bool(self._referee.throw) or any(type(event) in _ACTS for event in self._queue)

    @property
    def open_throw(self) -> OpenThrow | None:
        return self._referee.throw

    def reading(self, sensor: str) -> Reading:
        return self._debouncer.reading(sensor)

    def time_left(self, at: int) -> int | None:
        if self.setup.rules.format != "timed":
            return None
        return self._time_left if self.ends_at is None else max(0, self.ends_at - at)

    def add(self, events: Iterable[Event]) -> None:
        raw: list[Raw] = []
        sensors = self._sensors
        for event in events:
            if type(event) is Edge and event.input in sensors:
                raw.append(event)
            elif type(event) in _ACTS or not isinstance(event, Raw) or event.input == MICROPHONE:
                self._queue.append(event)
            elif event.input in sensors:
                raw.append(event)
        if raw:
            self._debouncer.add(raw)

    def recall(self, events: Sequence[Event], throws: Sequence[Throw]) -> None:
        """Take in a stored page as it was announced: its edges and calls are not judged again."""
        timed: list[tuple[int, Throw | Roll | Paused | Resumed]] = [(t.ended, t) for t in throws]
        timed += [(e.at, e) for e in events if isinstance(e, (Roll, Paused, Resumed))]
        for _, each in sorted(timed, key=itemgetter(0)):
            if isinstance(each, Throw):
                self._enter(each)
            elif isinstance(each, Roll):
                self._begin_throw(each.at)
            else:
                self._act(each)
        for event in events:
            if isinstance(event, Correction | Left | Ended):
                self._act(event)
        self._news = []

    def advance(self, upto: int) -> list[News]:
        self.upto = upto
        queue, referee = self._queue, self._referee
        self.sensed = self._debouncer.advance(upto)
        queue += self.sensed
        queue += self._debouncer.blips
        has_ties = len({*map(by_time, queue)}) < len(queue)
        queue.sort(key=_in_order if has_ties else by_time)
        horizon, self._queue = self._debouncer.horizon, []
        if queue and queue[-1].at >= horizon:
            known = bisect_left(queue, (horizon, 1), key=_in_order)
            queue, self._queue = queue[:known], queue[known:]
        for event in queue:
            throw = referee.throw
            if throw and (event.at > throw.watched or throw.wobbles or self._runs_on_its_own):
                self._reach(event.at)
            if type(event) is Move:
                referee.sense(event)
            elif type(event) is Roll:
                self._roll(event)
            elif type(event) is Call:
                self._call(event)
            elif isinstance(event, Act):
                self._act(event)
            elif isinstance(event, Mended | Blip):
                referee.sense(event)
            elif isinstance(event, Fault):
                referee.sense(event)
                self.faults.append(event)
            elif isinstance(event, Heard | Edge | Lost):
                referee.hear(event)
        if referee.throw:
            self._reach(horizon)
        self._check_time(horizon)
        news, self._news = self._news, []
        return news

    def stop(self, end: int | None) -> None:
        """The recording stops at `end`, or with None, every level holds for good."""
        self.advance(NEVER if end is None else end + 1)
        stopped = max([self._referee.throw.rolled if self._referee.throw else 0, end or 0])
        self._cut(stopped if end is None else min(self.horizon, end), "cut")
        self._check_time(self.horizon)
        for event in self._queue:  # a sensor that never settled must not hold these up
            if isinstance(event, Correction) and (end is None or event.at <= end):
                self._act(event)

    def needs(self) -> int | None:
        """The `upto` at which there may next be something to judge."""
        times = [self._referee.needs() + 1 if self.open_throw else self.ends_at or NEVER]
        if self._queue:
            times.append(min(map(by_time, self._queue)) + 1)
        return self._debouncer.needs(min(times) if min(times) < NEVER else None)

    def _reach(self, at: int) -> None:
        referee = self._referee
        referee.reach(at)
        if (throw := referee.throw) and throw.watched < at and throw.closes < at:
            self._enter(referee.close())

    def _roll(self, roll: Roll) -> None:
        self._cut(roll.at, "cut")
        if seating := self._begin_throw(roll.at):
            self._referee.roll(roll.at, roll.colour, seating)
            if self.card.solo and self._referee.throw:
                self._referee.throw.level = self.card.standing.level

    def _call(self, call: Call) -> None:
        self._referee.call(call.at, call.number, call.wait)
        if call.maybe_late and self._referee.throw:
            self._referee.throw.maybe_late = True

    def _act(self, act: Void | Paused | Resumed | Left | Ended | Correction) -> None:
        match act:
            case Void():
                if self._referee.throw:
                    self._enter(self._referee.void(act.at, act.reason))
            case Paused():
                self._cut(act.at, "paused")
                self._check_time(act.at)
                self._stop_clock(act.at)
            case Resumed():
                self._start_clock(act.at)
            case Left():
                self._cut(act.at, "corrected")
                self.card.leave(act.player)
                self._news.append(act)
            case Ended():
                self._cut(act.at, "corrected")
                self.card.time_is_up = True
            case _:
                self._cut(act.at, "corrected")
                self._correct(act)
        if self.ends_at is not None and self.card.winners:  # an undo may yet bring the game back
            self._stop_clock(act.at)

    def _begin_throw(self, at: int) -> dict[str, str] | None:
        """Start the clock, and return who sits where, unless the game is over."""
        self._check_time(at)
        if self.card.winners:
            return None
        self._start_clock(at)
        return self.card.take_seats()

    def _correct(self, correction: Correction) -> None:
        try:
            self.card.amend(correction.throw, corrected(self.card, correction))
        except Refusal as refusal:
            if not self._lenient:
                raise BadCorrection(correction, refusal) from None
            self.passed_over.append(correction)
        else:
            self._news.append(correction)

    def _cut(self, at: int, reason: Reason) -> None:
        if self._referee.throw:
            self._enter(self._referee.cut(at, reason))

    def _enter(self, result: Throw | CalledOff) -> None:
        if isinstance(result, Throw):
            self.card.add(result)
            self._check_time(result.ended)
            if self.ends_at is not None and self.card.winners:
                self._stop_clock(result.ended)
        else:
            self.called_off.append(result)
        self._news.append(result)

    def _start_clock(self, at: int) -> None:
        if self.setup.rules.format == "timed" and self.ends_at is None and not self.card.winners:
            self.ends_at = at + self._time_left

    def _stop_clock(self, at: int) -> None:
        self._time_left, self.ends_at = self.time_left(at) or 0, None

    def _check_time(self, at: int) -> None:
        if self.ends_at is not None and at >= self.ends_at and not self._referee.throw:
            self.card.time_is_up = True
            self._stop_clock(at)
