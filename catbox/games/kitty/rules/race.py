"""The race between one mouse and the bowl, from go onwards."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from catbox.core.debounce import Move, Sensed
from catbox.core.time import NEVER
from catbox.games.kitty.rules.settings import Rules
from catbox.games.kitty.rules.verdicts import Ruling, Verdict


class Race(Struct):
    player: str
    seat: str
    zero: int
    frozen: bool
    head_start: int
    shadowed: bool
    late_evidence: int  # how long after the landing a move still shows how close it was
    doubted: int = NEVER  # when its sensor could no longer be trusted
    moves: list[Move] = []  # until then

    def watch(self, event: Sensed) -> None:
        if not isinstance(event, Move):
            self.doubted = min(self.doubted, event.at)
        elif event.at < self.doubted:
            self.moves.append(event)

    def verdict(self, landing: int | None, window_end: int) -> Verdict:
        if landing is None:
            if leaves := self._leaves():
                return self._for_move("escaped", leaves[0], None)
            return self._unmoved("excused" if self.doubted <= window_end else "stayed", window_end)

        deadline = landing + self.head_start
        fled = None if self.frozen else self._fled(landing, deadline)
        if fled is not None:
            return self._for_move("escaped", fled, landing)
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

    def _for_move(self, ruling: Ruling, at: int, landing: int | None) -> Verdict:
        margin = None if landing is None else landing - at
        return Verdict(self.player, self.seat, ruling, at, at - self.zero, margin, self.head_start)

    def _unmoved(self, ruling: Ruling, at: int) -> Verdict:
        return Verdict(self.player, self.seat, ruling, at)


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
