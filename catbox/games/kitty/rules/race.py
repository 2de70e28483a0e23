"""One mouse against the bowl: the race from go onwards, then the second look under the bowl."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.debounce import Blip, Move, Sensed
from catbox.core.time import MS, NEVER
from catbox.games.kitty.rules.settings import Rules
from catbox.games.kitty.rules.verdicts import Ruling, Verdict

# When a mouse left its inner sensor, from the landing. bench/races.py chose these.
LONG_GONE = -60 * MS  # if it is still on the outer one, it may be lying under the rim
SLIPS_OUT = 80 * MS  # until then it can still get under a rim that rebounds, or lands on its back
DASHES_OUT = 40 * MS  # the same, if the bowl is lifted at once
UNCHECKED = 30 * MS  # from the inner sensor to past the outer one, for a mouse that nothing stops


class Race(Struct, gc=False):
    """One mouse's part in a throw, from go onwards."""

    player: str
    seat: str
    zero: int
    go: int
    waited: int  # for the bell
    frozen: bool
    head_start: int
    shadowed: bool
    late_evidence: int  # how long after the landing a move still shows how close it was
    doubted: int = NEVER  # when its sensor could no longer be trusted
    moves: list[Move] = []  # until then
    glimpse: Blip | None = None  # the last time that a shadowed sensor was uncovered for a moment
    outer: list[Move] = []  # of its outer sensor
    outer_doubted: int = NEVER

    def watch_outer(self, event: Sensed | Blip) -> None:
        if isinstance(event, Move):
            self.outer.append(event)
        elif isinstance(event, Blip):  # a fast mouse passes in less than the time to settle
            back = event.spells[-1][1]
            self.outer += [
                Move(event.at, event.input, event.on),
                Move(back, event.input, not event.on),
            ]
        else:
            self.outer_doubted = min(self.outer_doubted, event.at)

    def verdict(self, landing: int | None, window_end: int, look: int | None) -> Verdict:
        """The mouse's verdict. `look` is the time of the second look, if the bowl stayed down."""
        if landing is None:
            return self._with_no_bowl(window_end)
        raced = self._by_the_race(landing)
        if not self.outer and self.outer_doubted > (look or landing):  # missing, dead or stuck
            return raced
        if self.frozen or raced.ruling not in ("escaped", "captured"):
            return raced
        caught: bool | None
        if look is None:
            caught, unsure = raced.ruling == "captured" and not self._dashed_out(landing), False
        else:
            caught, unsure = self._under_the_bowl(landing, look)
        if caught is not None and caught != (raced.ruling == "captured"):
            ruling: Ruling = "captured" if caught else "escaped"
            return replace(raced, ruling=ruling, margin=None, by_look=True, unsure=unsure)
        return replace(raced, margin=None, unsure=True) if unsure else raced

    def _under_the_bowl(self, landing: int, look: int) -> tuple[bool | None, bool]:
        """Whether the mouse is there, or None for no idea, and whether people should be asked."""
        left, passed = self._flight(look)
        gone = not _level(self.moves, landing, at_first=True)
        if gone and passed < min(landing, self.doubted, self.outer_doubted):
            return False, False  # whatever covers a sensor after that is the rim
        if self.doubted > look and _level(self.moves, look, at_first=True):
            return True, False
        if self.outer_doubted > look and _level(self.outer, look, at_first=False):
            if passed < look and left < landing + DASHES_OUT:
                return False, False  # the rim again
            return True, left < landing + LONG_GONE
        if min(self.doubted, self.outer_doubted) <= look:
            return None, True
        # One that set off too late is in a part of the bowl that neither sensor can see.
        return left > landing + SLIPS_OUT, False

    def _dashed_out(self, landing: int) -> bool:
        left, passed = self._flight(landing + DASHES_OUT)
        return passed <= min(left + UNCHECKED, self.doubted, self.outer_doubted) and left < NEVER

    def _flight(self, by: int) -> tuple[int, int]:
        """When it left its inner sensor for the last time, and then the outer one; or NEVER."""
        moves = [move for move in self.moves if move.at <= by]
        if not (leaves := [move.at for move in moves if not move.on]):
            return NEVER, NEVER
        left = leaves[-1]
        return left, next((m.at for m in self.outer if not m.on and m.at >= left), NEVER)

    def _with_no_bowl(self, window_end: int) -> Verdict:
        for move in self.moves:
            if not move.on:
                return self._for_move("escaped", move.at, None)
        return self._unmoved("excused" if self.doubted <= window_end else "stayed", window_end)

    def _by_the_race(self, landing: int) -> Verdict:
        """It escapes if it has left for good by the deadline. Ties go to the mouse."""
        deadline = first = last = landing
        if self.head_start:
            deadline += self.head_start
            first, last = sorted((landing, deadline))
        fled = None
        for move in self.moves:
            if not move.on and fled is None and move.at <= deadline:
                fled = move.at
            elif move.on and move.at < landing and not self.shadowed:
                fled = None
        if fled is not None and not self.frozen:
            return self._for_move("escaped", fled, landing)
        # The bowl's shadow may have covered the sensor again before the mouse's leaving settled.
        if (seen := self.glimpse) and seen.at <= landing < min(seen.settled, self.doubted):
            if self.frozen or seen.at < self.go:
                ruling: Ruling = "broke_freeze" if self.frozen else "false_start"
                return replace(self._for_move(ruling, seen.at, None), call=1)
            ruling = "escaped" if seen.at <= deadline else "captured"
            return self._for_move(ruling, seen.at, landing)
        if self.doubted <= last:
            return self._unmoved("excused", landing)
        for move in self.moves:
            if not move.on and first <= move.at <= last + self.late_evidence:
                return self._for_move("captured", move.at, landing)
        return self._unmoved("captured", landing)

    def _for_move(self, ruling: Ruling, at: int, landing: int | None) -> Verdict:
        margin = None if landing is None else landing - at
        reaction = at - self.zero - self.waited
        return Verdict(
            self.player,
            self.seat,
            ruling,
            at,
            reaction,
            margin,
            self.head_start,
            waited=self.waited,
        )

    def _unmoved(self, ruling: Ruling, at: int) -> Verdict:
        return Verdict(self.player, self.seat, ruling, at, waited=self.waited)


def _level(moves: Sequence[Move], at: int, *, at_first: bool) -> bool:
    return next((move.on for move in reversed(moves) if move.at <= at), at_first)


def catch(verdicts: Iterable[Verdict], rules: Rules) -> int:
    """How many mice the Cat is credited with."""
    credited = ("captured", "broke_freeze") if rules.freeze_credit else ("captured",)
    return len({verdict.seat for verdict in verdicts if verdict.ruling in credited})


def cats_ruling(mice: Sequence[Verdict], landed: bool, rules: Rules) -> Ruling:
    """The Cat's ruling, which follows from the mice's."""
    for verdict in mice:
        if verdict.ruling == "captured":
            return "trapped"
    if landed and rules.freeze_credit and catch(mice, rules):
        return "trapped"
    # A mouse that was let off its capture, or whose sensor failed, may well have been there.
    unsure = any(v.ruling == "excused" and v.overruled in (None, "captured") for v in mice)
    return "excused" if landed and unsure else "missed"
