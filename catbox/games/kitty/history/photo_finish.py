"""The photo finish: the call, each mouse and the bowl on one time line."""

from collections.abc import Iterator
from typing import NamedTuple

from catbox.core.inputs import CAT, SEATS
from catbox.games.kitty.history import svg
from catbox.games.kitty.history.svg import FAINT, INK, RULE, label, shape
from catbox.games.kitty.report import ThrowScore, VerdictScore
from catbox.games.kitty.rules.verdicts import FAULTS

CLOSE_UP_MS = 25
LOOK_BACK_MS = 300  # an earlier fault is shown at the edge, or it would squash the race

WIDTH, LEFT, RIGHT, LANE = 940, 170, 640, 34
PAINTS = {
    "red": "#e0443a", "yellow": "#f4c21b", "green": "#3aa655", "blue": "#2f7de1",
    "purple": "#9a55c9", "white": "#ffffff", CAT: "#e8892b",
}  # fmt: skip
CLOSE_UP = "Close up, from the bowl's landing"


class Lane(NamedTuple):
    name: str
    seat: str
    moved: float | None  # when the mouse left, less any head start, or the bowl landed
    note: str


class Finish(NamedTuple):
    title: str
    call: str  # what time is measured from
    lanes: list[Lane]
    landing: float | None
    spans: list[tuple[float, float]]  # the whole race, then a close-up if it was close
    bell: float | None


def milliseconds(ms: float) -> str:
    """A length in ms, with tenths only where they could be the whole difference."""
    return f"{ms:.1f} ms" if abs(ms) < 10 else f"{ms:.0f} ms"


def _note(verdict: VerdictScore, moved: float | None, frozen: bool) -> str:
    words = verdict.verdict.replace("_", " ")
    if verdict.overruled:
        words += " (overruled)"
    elif verdict.unsure:
        words += " (a guess)"
    elif verdict.by_look:
        words += " (by the second look)"
    elif verdict.margin_ms is not None:
        lead = verdict.margin_ms + verdict.head_start_ms
        words += f" ({milliseconds(-lead)} late)" if lead < 0 else f" by {milliseconds(lead)}"
    elif frozen and verdict.verdict != "broke_freeze":
        words += " (frozen)"
    return words if moved is None else f"{moved:.0f} ms, {words}"


def _lane(throw: ThrowScore, verdict: VerdictScore, zero: float) -> Lane:
    timed = verdict.reaction_ms is not None or verdict.margin_ms is not None
    # A mark on the wrong side of the bowl would contradict the verdict.
    moved = verdict.time_ms - zero if timed and not (verdict.by_look or verdict.unsure) else None
    if verdict.seat == CAT:
        moved = None if throw.landing_ms is None else throw.landing_ms - zero
    elif (verdict.overruled or verdict.verdict) in FAULTS:
        moved = verdict.time_ms - zero
    note = _note(verdict, moved, verdict.seat == throw.die)
    if moved is not None and verdict.margin_ms is not None and verdict.head_start_ms:
        moved, note = moved - verdict.head_start_ms, f"{note}, with the head start"
    return Lane(verdict.player, verdict.seat, moved, note)


def finish(throw: ThrowScore) -> Finish:
    zero, call = throw.zero_ms, '"One!"'
    if zero is None:  # the bowl came down early, or the Cat called with no microphone
        calls = [moment for moment in throw.moments if moment.what == "call"]
        zero = calls[-1].time_ms if calls else throw.landing_ms or 0
        call = f'"{calls[-1].value}"' if calls else "no call"
    order = sorted(throw.verdicts, key=lambda v: (v.seat == CAT, SEATS.index(v.seat), v.time_ms))
    lanes = [_lane(throw, verdict, zero) for verdict in order]
    landing = None if throw.landing_ms is None else throw.landing_ms - zero
    times = [0, 100, *(lane.moved for lane in lanes if lane.moved is not None)]
    first, last = max(min(times), -LOOK_BACK_MS), max(times)
    spans = [(first - (last - first) * 0.04, last + (last - first) * 0.06)]
    if throw.photo_finish and landing is not None:
        spans.append((landing - CLOSE_UP_MS, landing + CLOSE_UP_MS))
    bell = None if throw.bell_ms is None else throw.bell_ms - zero
    title = f"Throw {throw.number}" + ": photo finish" * throw.photo_finish
    return Finish(title + " (undone)" * throw.undone, call, lanes, landing, spans, bell)


def _place(ms: float, span: tuple[float, float]) -> float:
    """Where a time lies in a span, from 0 at the left edge to 1 at the right."""
    return min(max((ms - span[0]) / (span[1] - span[0]), 0), 1)


def _within(ms: float | None, span: tuple[float, float]) -> bool:
    return ms is not None and span[0] <= ms <= span[1]


def _shown(race: Finish, span: tuple[float, float]) -> list[Lane]:
    """The lanes to draw. A close-up has only those who were close."""
    if span == race.spans[0]:
        return race.lanes
    return [lane for lane in race.lanes if _within(lane.moved, span)]


def _marks(race: Finish, span: tuple[float, float], most: int) -> list[tuple[float, str]]:
    if span == race.spans[0]:
        return [(ms, str(ms) if ms else race.call) for ms in svg.ticks(*span, most)]
    landing = race.landing or 0
    steps = svg.ticks(span[0] - landing, span[1] - landing, most)
    return [(landing + ms, f"{ms:+}" if ms else "bowl") for ms in steps]


def _track(race: Finish, lane: Lane, span: tuple[float, float], columns: int) -> str:
    def column(ms: float) -> int:
        return round(_place(ms, span) * (columns - 1))

    end = lane.moved if lane.moved is not None else race.landing or span[1]
    track = ["·" if lane.seat == CAT else "━"] * column(end)
    track += " " * (columns - len(track))
    for ms, sign in ((0, "│"), (race.bell, "┊"), (race.landing, "┃")):
        if ms is not None and _within(ms, span):
            track[column(ms)] = sign
    if lane.moved is not None:
        sign = "▼" if lane.seat == CAT else "●"
        off = "◀" if lane.moved < span[0] else "▶"
        track[column(lane.moved)] = sign if _within(lane.moved, span) else off
    return "".join(track)


def photo_lines(throw: ThrowScore, width: int = 80) -> Iterator[str]:
    from rich.cells import cell_len, set_cell_size

    race = finish(throw)
    names = max((cell_len(lane.name) for lane in race.lanes), default=0)
    notes = max((len(lane.note) for lane in race.lanes), default=0)
    columns = min(max(width - names - notes - 5, 21), 71) | 1
    for span in race.spans:
        if span != race.spans[0]:
            yield f"  {CLOSE_UP}:"
        axis = ""
        for ms, words in _marks(race, span, columns // 7):
            start = names + 3 + round(_place(ms, span) * (columns - 1)) - len(words) // 2
            if start > len(axis):
                axis = axis.ljust(start) + words
        yield axis + " ms"
        for lane in _shown(race, span):
            track = _track(race, lane, span, columns)
            yield f"  {set_cell_size(lane.name, names)} {track} {lane.note}"
    if race.bell is not None and _within(race.bell, race.spans[0]):
        yield f"  ┊ is the bell, at {race.bell:.0f} ms."


def _panel(race: Finish, span: tuple[float, float], top: float) -> Iterator[str]:
    def x(ms: float) -> float:
        return LEFT + (RIGHT - LEFT) * _place(ms, span)

    lanes = _shown(race, span)
    bottom = top + LANE * len(lanes)
    for ms, words in _marks(race, span, 8):
        ink = RULE if ms else INK
        yield shape("line", x1=x(ms), x2=x(ms), y1=top, y2=bottom, stroke=ink, stroke_width=1.5)
        yield label(words, x(ms), top - 8, text_anchor="middle", fill=FAINT)
    yield label("ms", RIGHT + 24, top - 8, fill=FAINT)
    for row, lane in enumerate(lanes):
        y, paint = top + LANE * (row + 0.5), PAINTS[lane.seat]
        yield svg.name_label(lane.name, LEFT - 16, y + 5, LEFT - 28, text_anchor="end")
        yield label(lane.note, RIGHT + 24, y + 5)
        end = x(lane.moved if lane.moved is not None else race.landing or span[1])
        if lane.seat != CAT:
            yield shape("rect", x=LEFT, y=y - 4, width=end - LEFT, height=8, fill=paint, stroke=INK)
        elif lane.moved is not None:
            bowl = f"M{end - 14:.1f} {y + 7}a14 14 0 0 1 28 0z"
            yield shape("path", d=bowl, fill=paint, stroke=INK)
        if lane.seat != CAT and lane.moved is not None:
            yield _mouse(lane.moved, span, end, y, paint)
    if race.bell is not None and _within(race.bell, span):
        at = x(race.bell)
        yield shape("line", x1=at, x2=at, y1=top, y2=bottom, stroke=INK, stroke_dasharray="4 3")
    if race.landing is not None:
        at = x(race.landing)
        yield shape("line", x1=at, x2=at, y1=top, y2=bottom, stroke="#a3480b", stroke_width=2)


def _mouse(moved: float, span: tuple[float, float], x: float, y: float, paint: str) -> str:
    """A dot, or an arrow for a move that is out of the picture."""
    if _within(moved, span):
        return shape("circle", cx=x, cy=y, r=8, fill=paint, stroke=INK, stroke_width=1.5)
    tip = -11 if moved < span[0] else 11
    return shape("path", d=f"M{x:.1f} {y - 8}l{tip} 8l{-tip} 8z", fill=paint, stroke=INK)


def photo_svg(throw: ThrowScore) -> str:
    race = finish(throw)
    parts: list[str] = []
    top = 76
    for span in race.spans:
        if span != race.spans[0]:
            parts.append(label(CLOSE_UP, 20, top + 34, font_size=16, font_weight="bold"))
            top += 72
        parts += _panel(race, span, top)
        top += LANE * len(_shown(race, span))
    key = "A dot is a mouse leaving its slot. The brown line is the bowl landing."
    if race.bell is not None and _within(race.bell, race.spans[0]):
        key += " Dashes are the bell."
    parts.append(label(key, 20, top + 28, font_size=13, fill=FAINT))
    summary = " ".join(verdict.sentence for verdict in throw.verdicts)
    return svg.picture(race.title, summary, WIDTH, top + 46, parts)
