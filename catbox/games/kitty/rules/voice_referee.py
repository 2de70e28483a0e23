"""Referees a throw that the Cat calls aloud, by weighing what was heard against the table.

Which word was "One" is often known only once the bowl has landed. So moves and words are held
back while any of them could be the start of the race, and then given to the ordinary referee in
order, with the call in its place. No clock, no I/O.
"""

from collections import deque
from math import exp

from msgspec.structs import replace

from catbox.core.debounce import Blip, Move, Sensed
from catbox.core.inputs import BOWL, CAT, Edge, Heard, Lost
from catbox.core.time import MS, NEVER, SECOND
from catbox.games.kitty.rules.referee import SLAM, Referee
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import CalledOff, Reason, Throw

SOON = 1500 * MS  # a bowl or a mouse within this time of a word is taken for its answer
SURELY_ONE = 0.6  # enough to end a throw with no bowl, if a mouse ran too
SURELY_ANOTHER = 0.9
MOST_DOUBT = 0.05  # the odds of "One", by sound and table together, at which the Cat is not fined
FAINT_HOPE = 0.002  # a word with less chance than this of being "One" is just talk
ONE_WORD = 300 * MS  # sounds closer than this may be two parts of one word
QUICKEST = 150 * MS  # a mouse that left sooner after a word was not answering it


class VoiceReferee(Referee):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._soon = min(SOON, self._window - self._guess)
        self._hearing = False
        self._held: deque[Sensed | Blip | Heard] = deque()
        self._holding = False  # a throw is open, and its "One" is not yet known
        self._unheard = False  # its time zero is only a stand-in
        self._trouble: Reason | None = None

    def roll(self, at: int, die: str, seating: dict[str, str]) -> None:
        super().roll(at, die, seating)
        self._holding, self._unheard, self._trouble = True, False, None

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
        if self._holding and self._hearing and not (isinstance(event, Edge) and event.on):
            self._call_off(event.at, "microphone")
        if isinstance(event, Edge):
            self._hearing = event.on

    def sense(self, event: Sensed | Blip) -> None:
        self.reach(event.at)
        if not (self._holding and self.throw and event.at > self.throw.rolled):
            super().sense(event)
            return
        self._held.append(event)
        if event.input != BOWL:
            return
        if _is_landing(event):
            self._reconcile(event.at, glancing=isinstance(event, Blip))
        elif not isinstance(event, (Move, Blip)):  # with the bowl unseen, nothing can be judged
            self._call_off(event.at, "bowl")

    def reach(self, at: int) -> None:
        while self._holding and self._held and self._held_until() < at:
            first = self._held[0]
            if isinstance(first, Heard) and self._was_one_with_no_bowl(first):
                self._start_race(first.at)
            else:
                self._pass_on(self._held.popleft())
        super().reach(min(at, self._held[0].at) if self._held else at)

    def needs(self) -> int:
        return self._held_until() if self._held else super().needs()

    def void(self, at: int, reason: Reason) -> CalledOff:
        self._stop_holding()
        return super().void(at, reason)

    def close(self) -> Throw | CalledOff:
        assert self.throw
        if self._trouble:
            return self.void(self.throw.watched, self._trouble)
        throw = super().close()
        if isinstance(throw, CalledOff) or not self._unheard:
            return throw
        verdicts = tuple(replace(each, reaction=None, call=None) for each in throw.verdicts)
        return replace(throw, zero=None, calls=(), verdicts=verdicts)

    def _held_until(self) -> int:
        """When the oldest thing held can no longer be the start of a race."""
        first = self._held[0]
        if isinstance(first, Heard):
            return first.at + (self._window if _chance_of_one(first) >= 0.1 else self._soon)
        return first.at + (0 if self._hearing else self._soon)

    def _runners(self) -> list[int]:
        """When mice that were free to run left their slots."""
        assert self.throw
        return [
            event.at
            for event in self._held
            if isinstance(event, Move) and not event.on
            if event.input in self.throw.seating and event.input != self.throw.die
        ]

    def _was_one_with_no_bowl(self, word: Heard) -> bool:
        """Only if a mouse thought so too, and the Cat has not called on."""
        later = [e for e in self._held if isinstance(e, Heard) and e.at > word.at + self._soon // 2]
        return (
            _chance_of_one(word) >= SURELY_ONE
            and any(left - word.at <= self._soon for left in self._runners())
            and not any(_is_another(e) or _chance_of_one(e) >= SURELY_ONE for e in later)
        )

    def _reconcile(self, landing: int, *, glancing: bool) -> None:
        """A `glancing` contact is a landing after "One", and otherwise a bump of the table."""
        if not self._hearing:
            self._unheard = True
            self._start_race(min([landing, *self._runners()]) - self._guess)
            return
        words = [event for event in self._held if isinstance(event, Heard)]
        fits = {w: self._fit(w, landing) for w in words if w.at + self._guess <= landing}
        hopes = [word for word in fits if _chance_of_one(word) >= FAINT_HOPE]
        best = max(hopes, key=lambda word: _chance_of_one(word) * fits[word], default=None)
        hasty = any(_is_a_later_one(word, best) for word in words if word not in fits)
        cheated = not hasty and self._answered_another(fits, landing)
        if best and not (cheated or hasty):
            self._start_race(next(word.at for word in hopes if _is_start_of(best, word)))
        elif glancing:
            pass
        elif cheated:
            self._stop_holding()  # the ordinary referee finds an early bowl
        else:
            self._call_off(landing, "too_soon" if hasty else "no_word")

    def _fit(self, word: Heard, landing: int) -> float:
        """From 0 to 1: how well the table's timing suits an answer to this word."""
        slow = max(landing - word.at - SECOND, 0) / SECOND
        quick = landing - word.at < 250 * MS
        beaten = sum(word.at - SECOND < left < word.at + QUICKEST for left in self._runners())
        return exp(-3 * slow - 2 * quick - 1.5 * beaten)

    def _answered_another(self, fits: dict[Heard, float], landing: int) -> bool:
        """Whether it is sure that the bowl answered another number, rather than any "One"."""
        others = [word for word in fits if _is_another(word) and landing - word.at <= self._soon]
        if not others:
            return False
        other = max(others, key=lambda word: word.sure * fits[word])
        doubt = sum(_chance_of_one(w) * fit * _standing(w, other) for w, fit in fits.items())
        return doubt * self._mice_say_one(other, landing) < MOST_DOUBT * other.sure * fits[other]

    def _mice_say_one(self, word: Heard, landing: int) -> float:
        """They heard it too, so what they did multiplies the odds that it was "One"."""
        assert self.throw
        free = len(self.throw.seating.keys() - {CAT, self.throw.die})
        ran = sum(left >= word.at + QUICKEST for left in self._runners())
        if ran >= max(2, free / 2):
            return 10
        return 0.5 if free and not ran and landing - word.at > 500 * MS else 1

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
        held, self._held, self._holding = self._held, deque(), False
        for event in held:
            self._pass_on(event)

    def _pass_on(self, event: Sensed | Blip | Heard) -> None:
        if isinstance(event, Heard):
            calls = self.throw.calls if self.throw else []
            if _is_another(event) and not (calls and event.at - calls[-1][0] < ONE_WORD):
                super().call(event.at, event.number)
            return
        super().reach(min(event.at, self._held[0].at) if self._held else event.at)
        super().sense(event)


def witnessed_one(throw: Throw) -> int | None:
    """Its time zero, if the bowl and a mouse both answered that word and nobody has said no."""
    ran = any(v.ruling in ("escaped", "captured") and v.reaction for v in throw.verdicts)
    is_fair = all(
        v.ruling not in ("early_bowl", "excused") for v in throw.verdicts if v.seat == CAT
    )
    return throw.zero if ran and is_fair and throw.landing and not throw.undone else None


def _is_landing(event: Sensed | Blip) -> bool:
    if isinstance(event, Blip):
        return event.on and event.length_from(-NEVER) >= SLAM
    return isinstance(event, Move) and event.on


def _chance_of_one(word: Heard) -> float:
    return word.sure if word.number == 1 else 1 - word.sure


def _is_another(word: Heard) -> bool:
    return word.number > 1 and word.sure >= SURELY_ANOTHER


def _is_start_of(one: Heard, word: Heard) -> bool:
    """The end of a long "One" may be heard as another."""
    return one.at - word.at < ONE_WORD and _chance_of_one(word) >= 0.4 * _chance_of_one(one)


def _is_a_later_one(word: Heard, best: Heard | None) -> bool:
    """A sure "One" that the bowl cannot have answered, and that no earlier word accounts for."""
    excused = best and (word.at - best.at < ONE_WORD or _chance_of_one(best) >= SURELY_ONE)
    return _chance_of_one(word) >= SURELY_ONE and not excused


def _standing(word: Heard, other: Heard) -> float:
    """Of two words, a bowl is likelier to answer the later."""
    if abs(word.at - other.at) <= ONE_WORD:
        return 1
    return 4 if word.at > other.at else 0.25
