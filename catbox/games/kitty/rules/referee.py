"""Judges throws from moves and calls, given in the order they happened. No clock, no I/O."""

from msgspec import Struct

from catbox.core.debounce import Mended, Move, Sensed
from catbox.core.inputs import BOWL, CAT, SENSORS
from catbox.core.time import NEVER, from_ms
from catbox.games.kitty.rules.race import Race, cats_ruling
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import CalledOff, Reason, Ruling, Throw, Verdict


class Slot(Struct):
    """A sensor as it stood at the moment being judged."""

    on: bool = False
    since: int = 0
    faulty: bool = False
    doubted: bool = False  # it got to this level unseen


class OpenThrow(Struct):
    rolled: int
    die: str
    seating: dict[str, str]
    calls: list[tuple[int, int]] = []
    faults: list[Verdict] = []
    moves: list[Move] = []
    races: dict[str, Race] | None = None  # from go: the mice that take part
    zero: int | None = None
    landing: int | None = None
    bowl_seen_up: bool = False
    go: int = NEVER
    decided: int = NEVER  # nothing after this changes a verdict
    closes: int = NEVER  # nothing after this is evidence


class Referee:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._arm = from_ms(setup.rules.arm_ms)
        self._late_evidence = from_ms(setup.sensor(BOWL).settle_ms)
        self._head_starts = {player: from_ms(ms) for player, ms in setup.head_starts.items()}
        self._shadowed = {name for name in SENSORS if setup.sensor(name).shadow}
        self._slots = {name: Slot() for name in SENSORS}
        self.throw: OpenThrow | None = None

    def roll(self, at: int, die: str, seating: dict[str, str]) -> None:
        self.throw = OpenThrow(at, die, seating)

    def call(self, at: int, number: int) -> None:
        throw, rules = self.throw, self._setup.rules
        if throw is None or throw.zero is not None:
            return
        throw.calls.append((at, number))
        if number == 1:
            throw.zero = at
            throw.go = at + from_ms(rules.min_reaction_ms)
            throw.decided = throw.closes = at + from_ms(rules.window_ms)

    def sense(self, event: Sensed) -> None:
        throw, slot = self.throw, self._slots[event.input]
        if throw and event.at > throw.rolled:
            if throw.races is None and event.at >= throw.go:
                self._let_go(throw)
            if event.input == BOWL:
                self._watch_bowl(throw, event)
            elif event.input in throw.seating:
                self._watch_mouse(throw, event, slot)
            if throw.zero is not None and isinstance(event, Move):
                throw.moves.append(event)
        if isinstance(event, Move):
            slot.on, slot.since, slot.faulty, slot.doubted = event.on, event.at, False, False
        elif isinstance(event, Mended):
            slot.on, slot.since, slot.faulty, slot.doubted = event.on, event.at, False, True
        else:
            slot.faulty = True

    def cut(self, at: int, reason: Reason) -> Throw | CalledOff:
        """End the throw now. It counts if it was already decided."""
        assert self.throw
        return self.close() if at >= self.throw.decided else self.void(at, reason)

    def void(self, at: int, reason: Reason) -> CalledOff:
        self.throw = None
        return CalledOff(at, reason)

    def close(self) -> Throw | CalledOff:
        throw, self.throw = self.throw, None
        assert throw
        verdicts, landing = throw.faults, throw.landing
        ruling: Ruling = "early_bowl"
        if landing is None or landing >= throw.go:
            races = self._let_go(throw) if throw.races is None else throw.races
            if not throw.bowl_seen_up:
                return CalledOff(throw.decided, "bowl")
            verdicts += [race.verdict(landing, throw.decided) for race in races.values()]
            ruling = cats_ruling(verdicts, landing is not None, self._setup.rules)
        ended = throw.decided if landing is None else landing
        reaction = None if landing is None or throw.zero is None else landing - throw.zero
        call = _last_call(throw) if ruling == "early_bowl" else None
        verdicts.append(Verdict(throw.seating[CAT], CAT, ruling, ended, reaction, call=call))
        return Throw(
            die=throw.die,
            seating=throw.seating,
            rolled=throw.rolled,
            ended=ended,
            calls=tuple(throw.calls),
            zero=throw.zero,
            landing=landing,
            verdicts=tuple(verdicts),
            moves=tuple(throw.moves),
        )

    def _armed(self, slot: Slot, at: int) -> bool:
        return slot.on and not slot.faulty and at - slot.since >= self._arm

    def _let_go(self, throw: OpenThrow) -> dict[str, Race]:
        """At go, the armed mice are in the race. So are those that we cannot be sure of."""
        assert throw.zero is not None
        throw.races = {}
        cats_start = self._head_starts.get(throw.seating[CAT], 0)
        for seat, player in throw.seating.items():
            if seat == CAT:
                continue
            slot = self._slots[seat]
            unsure = slot.faulty or (slot.doubted and throw.go - slot.since < self._arm)
            if unsure or self._armed(slot, throw.go):
                head_start = self._head_starts.get(player, 0) - cats_start
                throw.races[seat] = Race(
                    player,
                    seat,
                    throw.zero,
                    frozen=seat == throw.die,
                    head_start=0 if seat == throw.die else head_start,
                    shadowed=seat in self._shadowed,
                    late_evidence=self._late_evidence,
                    doubted=throw.go if unsure else NEVER,
                )
        bowl = self._slots[BOWL]
        throw.bowl_seen_up = not bowl.on and not bowl.faulty
        if bowl.faulty:
            throw.decided = throw.closes = throw.go
        return throw.races

    def _watch_bowl(self, throw: OpenThrow, event: Sensed) -> None:
        if throw.landing is not None or event.at > throw.closes:
            return
        if not isinstance(event, Move):
            if throw.races is not None:  # the landing may be among the edges we cannot read
                throw.bowl_seen_up = False
                throw.decided = throw.closes = event.at
        elif not event.on:
            throw.bowl_seen_up = throw.closes > throw.go
        elif throw.races is None:
            throw.landing = throw.decided = throw.closes = event.at
        else:
            throw.landing = event.at
            throw.decided = event.at + max([0, *(r.head_start for r in throw.races.values())])
            throw.closes = throw.decided + self._late_evidence

    def _watch_mouse(self, throw: OpenThrow, event: Sensed, slot: Slot) -> None:
        leaves = isinstance(event, Move) and not event.on and throw.landing is None
        if throw.races is None:
            if leaves and self._armed(slot, event.at):
                self._fault(throw, event)
        elif race := throw.races.get(event.input):
            if leaves and race.frozen and race.doubted == NEVER:
                self._fault(throw, event)
                del throw.races[event.input]
            else:
                race.watch(event)

    def _fault(self, throw: OpenThrow, move: Sensed) -> None:
        ruling: Ruling = "broke_freeze" if move.input == throw.die else "false_start"
        reaction = None if throw.zero is None else move.at - throw.zero
        player = throw.seating[move.input]
        throw.faults.append(
            Verdict(player, move.input, ruling, move.at, reaction, call=_last_call(throw))
        )


def _last_call(throw: OpenThrow) -> int | None:
    return throw.calls[-1][1] if throw.calls else None
