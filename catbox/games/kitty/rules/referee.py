"""Judges throws from moves and calls, given in the order they happened. No clock, no I/O."""

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.debounce import Blip, Fault, Mended, Move, Sensed
from catbox.core.inputs import BOWL, CAT, MAT_INPUTS, OUTER, Edge, Heard, Lost
from catbox.core.time import MS, NEVER, SECOND, from_ms
from catbox.games.kitty.rules.levels import pounce
from catbox.games.kitty.rules.race import Race, cats_ruling
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import CalledOff, Reason, Ruling, Throw, Verdict

SLAM = 5 * MS  # of contact in all, from go onwards: a landing, however soon the bowl is lifted
SHORTEST_HOLD = 120 * MS  # after which the mice that will get out are out
THUMP = 250 * MS  # of the clockwork bowl, which the verdict must not cut off
_MOUSE_OVER = {outer: mouse for mouse, outer in OUTER.items()}


class Slot(Struct, gc=False):
    """A sensor as it stood at the moment being judged."""

    on: bool = False
    since: int = 0
    faulty: bool = False
    doubted: bool = False  # it got to this level unseen


class Wobble(Struct):
    """A mouse has left when it may not. That is a fault, unless it is back in time."""

    fault: Verdict
    rested_since: int
    until: int


class OpenThrow(Struct, gc=False):
    rolled: int
    die: str
    seating: dict[str, str]
    calls: list[tuple[int, int]] = []
    faults: list[Verdict] = []
    wobbles: dict[str, Wobble] = {}
    moves: list[Move] = []
    races: dict[str, Race] | None = None  # from go: the mice that take part
    zero: int | None = None
    wait: int = 0  # from time zero to the bell
    landing: int | None = None
    look: int | None = None  # when to see who is under the bowl, unless it is lifted first
    lifted: bool = False
    maybe_late: bool = False
    level: int = 0  # in a solo game, where the clockwork bowl stands in for the real one
    pounce: int = NEVER  # when that lands
    bowl_seen_up: bool = False
    go: int = NEVER  # for those who do not wait for the bell
    decided: int = NEVER  # nothing after this changes a race
    watched: int = NEVER  # nothing after this is evidence of one

    @property
    def closes(self) -> int:
        if not self.wobbles:
            return self.watched
        return max(self.watched, *(wobble.until for wobble in self.wobbles.values()))


class Referee:
    """Judges one throw at a time."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._arm = from_ms(setup.rules.arm_ms)
        self._wobble = from_ms(setup.rules.wobble_ms or 0)
        self._guess = from_ms(setup.rules.min_reaction_ms)
        self._window = from_ms(setup.rules.window_ms)
        self._late_evidence = from_ms(setup.sensor(BOWL).settle_ms)
        self._look = from_ms(setup.rules.look_ms or 0)
        self._head_starts = {p: from_ms(ms) for p, ms in setup.legacy.head_starts.items()}
        self._on_one = set(filter(setup.goes_on_one, setup.handicaps))
        self._shadowed = {name for name in MAT_INPUTS if setup.sensor(name).shadow}
        if setup.rules.format == "solo":
            self._late_evidence, self._look, self._shadowed = THUMP, 0, set()
        self._slots = {name: Slot() for name in MAT_INPUTS}
        self.throw: OpenThrow | None = None

    def roll(self, at: int, die: str, seating: dict[str, str]) -> None:
        self.throw = OpenThrow(at, die, seating)

    def call(self, at: int, number: int, wait: int = 0) -> None:
        throw = self.throw
        if throw is None or throw.zero is not None or throw.landing is not None:
            return
        throw.calls.append((at, number))
        if number == 1:
            throw.zero, throw.wait = at, wait
            throw.go = at + self._guess
            throw.decided = throw.watched = at + wait + self._window
            if throw.level:
                throw.pounce = throw.decided = max(at + pounce(throw.level), throw.go) + wait
                throw.watched = throw.pounce + THUMP

    def sense(self, event: Sensed | Blip) -> None:
        """Take in a move, a fault or a blip. Call `reach` with its time first."""
        if type(event) is not Move:
            self._sense_trouble(event)
            return
        throw, at, name = self.throw, event.at, event.input
        slot = self._slots[name]
        if throw and at > throw.rolled and not (throw.level and name == BOWL):
            if throw.races is None and throw.landing is None and at >= throw.go:
                self._let_go(throw)
            if throw.zero is not None:
                throw.moves.append(event)
            if throw.races and (race := throw.races.get(name)):
                if at > throw.watched or race.doubted <= at:
                    pass
                elif (at < race.go or race.frozen) and not event.on and throw.landing is None:
                    self._fault(throw, event, slot)
                    del throw.races[name]
                else:
                    race.moves.append(event)
            elif name == BOWL:
                self._watch_bowl(throw, event)
            elif name in _MOUSE_OVER:
                self._watch_outer(throw, event)
            elif name in throw.wobbles and self._is_back(throw, event):
                at = self._forgive(throw, name)
            elif name in throw.seating and self._leaves_before_go(throw, event, slot):
                self._fault(throw, event, slot)
        slot.on, slot.since = event.on, at
        slot.faulty = slot.doubted = False

    def hear(self, event: Heard | Edge | Lost) -> None:
        """Take in a word, which only `VoiceReferee` has a use for."""

    def reach(self, at: int) -> None:
        """All before `at` has been sensed, so a mouse that is overdue has made a fault."""
        if not (throw := self.throw):
            return
        if throw.level and throw.pounce <= at and throw.pounce != NEVER and throw.landing is None:
            if throw.races is None:
                self._let_go(throw)
            throw.landing = throw.pounce
        if throw.wobbles:
            overdue = [seat for seat, wobble in throw.wobbles.items() if wobble.until < at]
            throw.faults += [throw.wobbles.pop(seat).fault for seat in overdue]

    def needs(self) -> int:
        """The time after which the open throw next has something to rule on."""
        assert self.throw
        return min([self.throw.closes, *(wobble.until for wobble in self.throw.wobbles.values())])

    def cut(self, at: int, reason: Reason) -> Throw | CalledOff:
        """End the throw now. It counts if it was already decided."""
        assert self.throw
        if at < self.throw.decided:
            return self.void(at, reason)
        if self.throw.look is not None and at < self.throw.look:
            self.throw.look = None
        return self.close()

    def void(self, at: int, reason: Reason) -> CalledOff:
        self.throw = None
        return CalledOff(at, reason)

    def close(self) -> Throw | CalledOff:
        self.reach(NEVER)
        throw, self.throw = self.throw, None
        assert throw
        verdicts, landing = throw.faults, throw.landing
        ruling: Ruling = "early_bowl"
        waited = self._wait(throw, CAT)
        if landing is None or landing >= throw.go + waited:
            races = self._let_go(throw) if throw.races is None else throw.races
            if not throw.bowl_seen_up:
                return CalledOff(throw.decided, "bowl")
            for race in races.values():
                verdicts.append(race.verdict(landing, throw.decided, throw.look))
            if throw.level:  # the clockwork Cat spares a frozen mouse that keeps still
                verdicts = [_spared(each) if each.seat == throw.die else each for each in verdicts]
            ruling = cats_ruling(verdicts, landing is not None, self._setup.rules)
        ended = throw.decided if landing is None else landing
        reaction = None if landing is None or throw.zero is None else landing - throw.zero - waited
        call = _last_call(throw) if ruling == "early_bowl" else None
        cat = throw.seating[CAT]
        verdicts.append(Verdict(cat, CAT, ruling, ended, reaction, call=call, waited=waited))
        return Throw(
            throw.die,
            throw.seating,
            throw.rolled,
            ended,
            tuple(throw.calls),
            throw.zero,
            landing,
            tuple(verdicts),
            tuple(throw.moves),
            wait=throw.wait,
            lifted=throw.lifted,
            maybe_late=throw.maybe_late,
            level=throw.level,
        )

    def _wait(self, throw: OpenThrow, seat: str) -> int:
        return 0 if throw.seating[seat] in self._on_one else throw.wait

    def _reaction(self, throw: OpenThrow, seat: str, at: int) -> int | None:
        return None if throw.zero is None else at - throw.zero - self._wait(throw, seat)

    def _let_go(self, throw: OpenThrow) -> dict[str, Race]:
        """Begin the races at go: of the armed mice, and of those that we cannot be sure of."""
        races: dict[str, Race] = {}
        rested_by = throw.go - self._arm
        for seat in throw.seating:
            if seat != CAT and seat not in throw.wobbles:
                slot = self._slots[seat]
                if slot.faulty or (slot.doubted and slot.since > rested_by):
                    races[seat] = self._race(throw, seat, throw.go)
                elif slot.on and slot.since <= rested_by:
                    races[seat] = self._race(throw, seat, NEVER)
        bowl = Slot() if throw.level else self._slots[BOWL]
        throw.races, throw.bowl_seen_up = races, not bowl.on and not bowl.faulty
        if bowl.faulty:
            throw.decided = throw.watched = throw.go
        return races

    def _race(self, throw: OpenThrow, seat: str, doubted: int) -> Race:
        assert throw.zero is not None
        player, frozen, shadowed = throw.seating[seat], seat == throw.die, seat in self._shadowed
        race = Race(
            player, seat, throw.zero, throw.go, 0, frozen, 0, shadowed, self._late_evidence, doubted
        )
        if throw.wait:
            race.waited = self._wait(throw, seat)
            race.go += race.waited
        if (starts := self._head_starts) and not frozen:
            race.head_start = starts.get(player, 0) - starts.get(throw.seating[CAT], 0)
        if self._look:
            race.outer = self._outer_at_rest(seat)
        return race

    def _outer_at_rest(self, seat: str) -> list[Move]:
        """The outer sensor's move, if a crooked mouse covers it. On for long, it is stuck."""
        name = OUTER[seat]
        outer, inner = self._slots[name], self._slots[seat]
        fooled = outer.faulty or seat in self._shadowed or name in self._shadowed
        if outer.on and not fooled and outer.since >= inner.since - SECOND:
            return [Move(outer.since, name, True)]
        return []

    def _watch_blip(self, throw: OpenThrow, blip: Blip) -> None:
        """A burst that ends where it began is nothing, but for a quick slam and a shadow."""
        if self._setup.legacy.edition == 1:
            return
        if blip.input == BOWL:
            if blip.on and throw.landing is None and blip.length_from(throw.go) >= SLAM:
                slam = Move(blip.at, BOWL, True)
                self._watch_bowl(throw, slam)
                self._look_sooner(throw, blip.at)
                throw.moves.append(slam)
        elif (race := (throw.races or {}).get(blip.input)) and race.shadowed and not blip.on:
            race.glimpse = blip if throw.landing in (None, blip.at) else race.glimpse

    def _watch_bowl(self, throw: OpenThrow, event: Sensed) -> None:
        if event.at > throw.watched:
            return
        if throw.landing is not None:
            self._look_sooner(throw, event.at)
        elif not isinstance(event, Move):
            if throw.races is not None:  # the landing may be among the edges we cannot read
                throw.bowl_seen_up = False
                throw.decided = throw.watched = event.at
        elif not event.on:
            throw.bowl_seen_up = throw.watched > throw.go
        elif throw.races is None or event.at < throw.go + self._wait(throw, CAT):
            throw.landing = throw.decided = throw.watched = event.at
        else:
            throw.landing = throw.decided = event.at
            if self._head_starts:
                throw.decided += max([0, *(race.head_start for race in throw.races.values())])
            throw.watched = throw.decided + self._late_evidence
            if self._look:
                throw.look = event.at + self._look
                throw.watched = max(throw.watched, throw.look)

    def _look_sooner(self, throw: OpenThrow, lifted: int) -> None:
        """Move the second look to when the bowl was lifted, or drop it if that was at once."""
        assert throw.landing is not None
        if throw.look is not None and lifted < throw.look:
            throw.lifted = True
            throw.look = lifted if lifted - throw.landing >= SHORTEST_HOLD else None
            throw.watched = max(throw.decided + self._late_evidence, lifted)

    def _watch_outer(self, throw: OpenThrow, event: Sensed | Blip) -> None:
        race = (throw.races or {}).get(_MOUSE_OVER[event.input])
        if (
            race
            and event.at <= throw.watched
            and not (race.shadowed or event.input in self._shadowed)
        ):
            race.watch_outer(event)

    def _sense_trouble(self, event: Fault | Mended | Blip) -> None:
        """All that is not a plain move."""
        throw, name = self.throw, event.input
        if throw and event.at > throw.rolled and not (throw.level and name == BOWL):
            if throw.races is None and throw.landing is None and event.at >= throw.go:
                self._let_go(throw)
            if name in _MOUSE_OVER:
                self._watch_outer(throw, event)
            elif isinstance(event, Blip):
                self._watch_blip(throw, event)
            elif name == BOWL:
                self._watch_bowl(throw, event)
            elif (race := (throw.races or {}).get(name)) and event.at <= throw.watched:
                race.doubted = min(race.doubted, event.at)
        if isinstance(event, Mended):
            self._slots[name] = Slot(event.on, event.at, doubted=True)
        elif isinstance(event, Fault):
            self._slots[name].faulty = True

    def _leaves_before_go(self, throw: OpenThrow, move: Move, slot: Slot) -> bool:
        armed = slot.on and not slot.faulty and move.at - slot.since >= self._arm
        before_go = throw.races is None and throw.landing is None and move.at <= throw.watched
        return armed and before_go and not move.on

    def _fault(self, throw: OpenThrow, move: Move, slot: Slot) -> None:
        seat = move.input
        fault = Verdict(
            throw.seating[seat],
            seat,
            "broke_freeze" if seat == throw.die else "false_start",
            move.at,
            self._reaction(throw, seat, move.at),
            call=_last_call(throw),
            waited=self._wait(throw, seat),
        )
        if self._wobble:
            throw.wobbles[seat] = Wobble(fault, slot.since, move.at + self._wobble)
        else:
            throw.faults.append(fault)

    def _is_back(self, throw: OpenThrow, move: Move) -> bool:
        return move.on and not (move.input in self._shadowed and throw.landing is not None)

    def _forgive(self, throw: OpenThrow, seat: str) -> int:
        """Cancel a wobble, and return since when the mouse has then been resting."""
        if throw.races is not None:
            throw.races[seat] = self._race(throw, seat, NEVER)
        return throw.wobbles.pop(seat).rested_since


def _spared(verdict: Verdict) -> Verdict:
    if verdict.ruling != "captured":
        return verdict
    return replace(verdict, ruling="stayed", reaction=None, margin=None)


def _last_call(throw: OpenThrow) -> int | None:
    return throw.calls[-1][1] if throw.calls else None
