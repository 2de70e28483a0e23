"""Referees a throw that the Cat calls aloud, by weighing what was heard against the table.

Which word was "One" is often known only once the bowl has landed. So moves and words are held
back while any of them could be the start of the race, and then given to the ordinary referee in
order, with the call in its place. No clock, no I/O.
"""

from collections import deque

from msgspec.structs import replace

from catbox.core.debounce import Blip, Move, Sensed
from catbox.core.inputs import BOWL, CAT, Edge, Heard, Lost
from catbox.core.time import MS, NEVER
from catbox.games.kitty.rules.referee import SLAM, Referee
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import CalledOff, Reason, Throw, Verdict
from catbox.games.kitty.rules.witness import (
    QUICKEST,
    SLOWEST,
    Witnesses,
    bowl_fit,
    chance_of_one,
    is_another,
    is_call,
)

SURELY_ONE = 0.6
ONE_WORD = 300 * MS  # sounds closer than this may be two parts of one word
LAST_TUGS = 200 * MS  # after a landing: a mouse that moves this soon was not startled by it
FORGETS_THE_BOWL = 0.1
# The odds of "One" above which a race is judged, and below which the Cat is fined. Between them
# the throw is played again, which costs nobody.
FAIR_ODDS, FOUL_ODDS = 0.2, 0.07
UNPROMPTED = 0.1  # how likely a bowl is on no call at all, against one on another number


class VoiceReferee(Referee):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._soon = min(SLOWEST, self._window - self._guess)
        self._hearing = False
        self._held: deque[Sensed | Blip | Heard] = deque()
        self._holding = False  # a throw is open, and its "One" is not yet known
        self._unheard = False  # its time zero is only a stand-in
        self._landing: Sensed | Blip | None = None  # in doubt, until the last tugs are known
        self._trouble: Reason | None = None
        self._others: dict[int, int | None] = {}  # the throw's other numbers, by time

    def roll(self, at: int, die: str, seating: dict[str, str]) -> None:
        super().roll(at, die, seating)
        self._holding, self._unheard, self._trouble, self._others = True, False, None, {}

    def call(self, at: int, number: int, wait: int = 0) -> None:
        """A call that is known for certain, as when the box calls for a bot."""
        self._stop_holding()
        super().call(at, number, wait)

    def hear(self, event: Heard | Edge | Lost) -> None:
        """A word, or the microphone coming, going or missing some sound."""
        self.reach(event.at)
        if isinstance(event, Heard):
            self._hearing = True
            if self._holding:
                self._held.append(event)
            return
        self._settle_landing()
        if self._holding and self._hearing and not (isinstance(event, Edge) and event.on):
            self._call_off(event.at, "microphone")
        if isinstance(event, Edge):
            self._hearing = event.on

    def sense(self, event: Sensed | Blip) -> None:
        self.reach(event.at)
        if event.input == BOWL:
            self._settle_landing()
        if not (self._holding and self.throw and event.at > self.throw.rolled):
            super().sense(event)
            return
        self._held.append(event)
        if event.input != BOWL:
            return
        if _is_landing(event):
            self._reconcile(event, is_final=False)
        elif not isinstance(event, (Move, Blip)):  # with the bowl unseen, nothing can be judged
            self._call_off(event.at, "bowl")

    def reach(self, at: int) -> None:
        while self._holding and self._held and self._held_until() < at:
            first = self._held[0]
            if self._landing:
                self._settle_landing()
            elif isinstance(first, Heard) and self._was_one_with_no_bowl(first):
                self._start_race(first.at)
            else:
                self._pass_on(self._held.popleft())
        super().reach(min(at, self._held[0].at) if self._held else at)

    def needs(self) -> int:
        return self._held_until() if self._held else super().needs()

    def cut(self, at: int, reason: Reason) -> Throw | CalledOff:
        self._settle_landing()
        return super().cut(at, reason)

    def void(self, at: int, reason: Reason) -> CalledOff:
        self._stop_holding()
        return super().void(at, reason)

    def close(self) -> Throw | CalledOff:
        assert self.throw
        if self._trouble:
            return self.void(self.throw.watched, self._trouble)
        throw = super().close()
        if isinstance(throw, CalledOff):
            return throw
        if not self._unheard:
            return replace(throw, verdicts=tuple(map(self._with_its_call, throw.verdicts)))
        verdicts = tuple(replace(each, reaction=None, call=None) for each in throw.verdicts)
        return replace(throw, zero=None, calls=(), verdicts=verdicts)

    def _with_its_call(self, verdict: Verdict) -> Verdict:
        """A fault on a number that could not be named must not be put down to the one before."""
        before = [number for at, number in self._others.items() if at <= verdict.at]
        is_unnamed = before[-1:] == [None] and verdict.call != 1
        return replace(verdict, call=None) if is_unnamed else verdict

    def _held_until(self) -> int:
        """When the oldest thing held can no longer be the start of a race."""
        if self._landing:
            return self._landing.at + LAST_TUGS
        first = self._held[0]
        return first.at + (self._window if isinstance(first, Heard) else self._soon)

    def _witnesses(self, until: int) -> Witnesses:
        assert self.throw
        free = self.throw.seating.keys() - {CAT, self.throw.die}
        leaves = [event for event in self._held if isinstance(event, Move) and not event.on]
        return Witnesses(
            [event for event in self._held if isinstance(event, Heard) and event.at <= until],
            {seat: [move.at for move in leaves if move.input == seat] for seat in sorted(free)},
            until,
        )

    def _was_one_with_no_bowl(self, word: Heard) -> bool:
        """Only if the mice thought so too, and the Cat has not called on."""
        table = self._witnesses(word.at + self._window)
        later = (each for each in table.words if each.at > word.at + self._soon // 2)
        calls_on = any(each.number and is_another(each) for each in later)
        odds = table.odds(word)
        return (
            bool(table.runners(word))
            and odds * FORGETS_THE_BOWL > (10 if calls_on else 1)
            and odds >= 0.4 * max(map(table.odds, table.words))
        )

    def _settle_landing(self) -> None:
        if landing := self._landing:
            self._landing = None
            self._reconcile(landing, is_final=True)

    def _reconcile(self, bowl: Sensed | Blip, *, is_final: bool) -> None:
        """Find the word that the bowl answered. A brief contact may be just a bump of the table."""
        landing, table = bowl.at, self._witnesses(bowl.at)
        if not self._hearing:
            self._start_unheard(min([landing, *table.leaving]))
            return
        answerable = [word for word in table.words if word.at + self._guess <= landing]
        odds = {word: table.odds(word) * bowl_fit(word, landing) for word in answerable}
        others = [w for w in answerable if is_another(w) and landing - w.at <= self._soon]
        early = max([UNPROMPTED, *(bowl_fit(word, landing) for word in odds if is_call(word))])
        doubt = sum(odds.values()) / early
        best = max(odds, key=odds.__getitem__, default=None)
        hasty = any(_is_a_later_one(word, best) for word in table.words if word not in odds)
        if (rush := table.rush(landing - self._soon)) is not None:
            witnessed = [word for word in odds if QUICKEST <= rush - word.at <= SLOWEST]
            if not (best and doubt >= FAIR_ODDS):
                best = max(witnessed, key=odds.__getitem__, default=None)
        elif hasty or doubt < FAIR_ODDS:
            best = None

        if best:
            self._start_race(next(word.at for word in odds if _is_start_of(best, word, odds)))
        elif rush is not None:
            self._start_unheard(rush)
        elif not is_final:
            self._landing = bowl
        elif isinstance(bowl, Blip):
            pass
        elif others and doubt < FOUL_ODDS * table.strength and not hasty:
            self._stop_holding()  # the ordinary referee finds an early bowl
        else:
            self._call_off(landing, "too_soon" if hasty else "no_word")

    def _start_unheard(self, first_move: int) -> None:
        self._unheard = True
        self._start_race(first_move - self._guess)

    def _start_race(self, zero: int) -> None:
        while self._held and self._held[0].at < zero:
            self._pass_on(self._held.popleft())
        super().call(zero, 1)
        self._stop_holding()

    def _call_off(self, at: int, reason: Reason) -> None:
        assert self.throw
        self._stop_holding()
        self._trouble, self.throw.decided, self.throw.watched = reason, at, at
        self.throw.wobbles.clear()

    def _stop_holding(self) -> None:
        held, self._held, self._holding, self._landing = self._held, deque(), False, None
        for event in held:
            self._pass_on(event)

    def _pass_on(self, event: Sensed | Blip | Heard) -> None:
        if isinstance(event, Heard):
            if is_another(event) and event.at - max(self._others, default=-NEVER) >= ONE_WORD:
                self._others[event.at] = event.number
                if event.number:
                    super().call(event.at, event.number)
            return
        super().reach(min(event.at, self._held[0].at) if self._held else event.at)
        super().sense(event)


def witnessed_one(throw: Throw) -> int | None:
    """Its time zero, if the bowl and a mouse both answered that word and nobody has said no."""
    ran = any(
        not move.on and move.input in throw.seating and move.input != throw.die
        for move in throw.moves
    )
    is_fair = all(
        v.ruling not in ("early_bowl", "excused") for v in throw.verdicts if v.seat == CAT
    )
    return throw.zero if ran and is_fair and throw.landing and not throw.undone else None


def _is_landing(event: Sensed | Blip) -> bool:
    if isinstance(event, Blip):
        return event.on and event.length_from(-NEVER) >= SLAM
    return isinstance(event, Move) and event.on


def _is_start_of(one: Heard, word: Heard, odds: dict[Heard, float]) -> bool:
    """The end of a long "One" may be heard as another."""
    return one.at - word.at < ONE_WORD and odds[word] >= 0.05 * odds[one]


def _is_a_later_one(word: Heard, best: Heard | None) -> bool:
    """A sure "One" that the bowl cannot have answered, and that no earlier word accounts for."""
    excused = best and (word.at - best.at < ONE_WORD or chance_of_one(best) >= 0.3)
    return chance_of_one(word) >= SURELY_ONE and not excused
