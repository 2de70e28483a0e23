"""A throw laid out for a photo finish: one lane a player, in milliseconds from time zero."""

from typing import NamedTuple

from catbox.core.mat import CAT, SEATS
from catbox.games.kitty.report import ThrowScore, VerdictScore

CLOSE_UP_MS = 25
LOOK_BACK_MS = 300  # an earlier fault is shown at the edge, or it would squash the race
FAULTS = ("false_start", "broke_freeze", "early_bowl")


class Lane(NamedTuple):
    name: str
    seat: str
    moved: float | None  # when the mouse left, or the bowl landed
    counted: float | None  # the same with its head start, if it has one
    note: str


class Finish(NamedTuple):
    title: str
    call: str  # what time is measured from
    lanes: list[Lane]
    landing: float | None
    spans: list[tuple[float, float]]  # the whole race, then a close-up if it was close


def milliseconds(ms: float) -> str:
    """Tenths only where they could be the whole difference."""
    return f"{ms:.1f} ms" if abs(ms) < 10 else f"{ms:.0f} ms"


def _note(verdict: VerdictScore, moved: float | None, frozen: bool) -> str:
    words = verdict.verdict.replace("_", " ")
    if verdict.overruled:
        words += " (overruled)"
    elif verdict.margin_ms is not None:
        lead = verdict.margin_ms + verdict.head_start_ms
        words += f" ({milliseconds(-lead)} late)" if lead < 0 else f" by {milliseconds(lead)}"
    elif frozen and verdict.verdict != "broke_freeze":
        words += " (frozen)"
    return words if moved is None else f"{moved:.0f} ms, {words}"


def _lane(throw: ThrowScore, verdict: VerdictScore, zero: float) -> Lane:
    moved = verdict.reaction_ms
    if verdict.seat == CAT:
        moved = None if throw.landing_ms is None else throw.landing_ms - zero
    elif (verdict.overruled or verdict.verdict) in FAULTS:
        moved = verdict.time_ms - zero
    counted = None
    if moved is not None and verdict.margin_ms is not None and verdict.head_start_ms:
        counted = moved - verdict.head_start_ms
    note = _note(verdict, moved, verdict.seat == throw.die)
    return Lane(verdict.player, verdict.seat, moved, counted, note)


def finish(throw: ThrowScore) -> Finish:
    zero, call = throw.zero_ms, '"One!"'
    if zero is None:  # the bowl came down early, so there was no "One"
        calls = [moment for moment in throw.moments if moment.what == "call"]
        zero = calls[-1].time_ms if calls else throw.landing_ms or 0
        call = f'"{calls[-1].value}"' if calls else "no call"
    order = sorted(throw.verdicts, key=lambda v: (v.seat == CAT, SEATS.index(v.seat), v.time_ms))
    lanes = [_lane(throw, verdict, zero) for verdict in order]
    landing = None if throw.landing_ms is None else throw.landing_ms - zero
    times = [0, 100, *(t for lane in lanes for t in (lane.moved, lane.counted) if t is not None)]
    first, last = max(min(times), -LOOK_BACK_MS), max(times)
    spans = [(first - (last - first) * 0.04, last + (last - first) * 0.06)]
    if throw.photo_finish and landing is not None:
        spans.append((landing - CLOSE_UP_MS, landing + CLOSE_UP_MS))
    title = f"Throw {throw.number}" + ": photo finish" * throw.photo_finish
    return Finish(title + " (undone)" * throw.undone, call, lanes, landing, spans)
