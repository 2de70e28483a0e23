"""One mouse against the bowl: the race from go onwards, then the second look under the bowl."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.debounce import Blip, Move, Sensed
from catbox.core.time import MS, NEVER
from catbox.games.kitty.rules.settings import Rules
from catbox.games.kitty.rules.verdicts import Ruling, Verdict

LONG_GONE = 60 * MS


class Race(Struct):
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

    def watch(self, event: Sensed) -> None:
        if not isinstance(event, Move):
            self.doubted = min(self.doubted, event.at)
        elif event.at < self.doubted:
            self.moves.append(event)

    def watch_outer(self, event: Sensed | Blip) -> None:
        if isinstance(event, Move):
            self.outer.append(event)
        elif isinstance(event, Blip):  # a mouse passed over it
            self.outer.append(Move(event.at, event.input, not event.on))
        else:
            self.outer_doubted = min(self.outer_doubted, event.at)

    def verdict(self, landing: int | None, window_end: int, look: int | None) -> Verdict:
        """`look` is the time of the second look, if the bowl stayed down for it."""
        raced = self._by_the_race(landing, window_end)
        if look is None or self.frozen or raced.ruling not in ("escaped", "captured"):
            return raced
        if not self.outer and self.outer_doubted > look:  # it is missing, dead or stuck
            return raced
        covered = (
            self.doubted > look and _level(self.moves, look, at_first=True),
            self.outer_doubted > look and _level(self.outer, look, at_first=False),
        )
        if not any(covered) and min(self.doubted, self.outer_doubted) <= look:
            return replace(raced, margin=None, unsure=True)
        if any(covered) == (raced.ruling == "captured"):
            return raced
        if any(covered):  # one that left long before the bowl fell may be lying under its rim
            unsure = not covered[0] and (raced.margin or 0) > LONG_GONE
            return replace(raced, ruling="captured", margin=None, by_look=True, unsure=unsure)
        return replace(raced, ruling="escaped", margin=None, by_look=True)

    def _by_the_race(self, landing: int | None, window_end: int) -> Verdict:
        if landing is None:
            if leaves := self._leaves():
                return self._for_move("escaped", leaves[0], None)
            return self._unmoved("excused" if self.doubted <= window_end else "stayed", window_end)

        deadline = landing + self.head_start
        fled = None if self.frozen else self._fled(landing, deadline)
        if fled is not None:
            return self._for_move("escaped", fled, landing)
        if (left := self._left_under_the_shadow(landing)) is not None:
            if self.frozen or left < self.go:
                ruling: Ruling = "broke_freeze" if self.frozen else "false_start"
                return replace(self._for_move(ruling, left, None), call=1)
            return self._for_move("escaped" if left <= deadline else "captured", left, landing)
        if self.doubted <= max(landing, deadline):
            return self._unmoved("excused", landing)
        for left in self._leaves():
            if min(landing, deadline) <= left <= max(landing, deadline) + self.late_evidence:
                return self._for_move("captured", left, landing)
        return self._unmoved("captured", landing)

    def _leaves(self) -> list[int]:
        return [move.at for move in self.moves if not move.on]

    def _fled(self, landing: int, deadline: int) -> int | None:
        """When it left for good, if that was in time. Both ties go to the mouse."""
        fled = None
        for move in self.moves:
            if not move.on and fled is None and move.at <= deadline:
                fled = move.at
            elif move.on and move.at < landing and not self.shadowed:
                fled = None
        return fled

    def _left_under_the_shadow(self, landing: int) -> int | None:
        """The bowl's shadow covered the sensor again before the mouse's leaving had settled."""
        seen = self.glimpse
        return seen.at if seen and seen.at <= landing < min(seen.settled, self.doubted) else None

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
    """The Cat's verdict follows from the mice's."""
    if any(verdict.ruling == "captured" for verdict in mice) or (landed and catch(mice, rules)):
        return "trapped"
    # A mouse that was let off its capture, or whose sensor failed, may well have been there.
    unsure = any(v.ruling == "excused" and v.overruled in (None, "captured") for v in mice)
    return "excused" if landed and unsure else "missed"
