"""From the rows of a trace to a timeline and the settings that it carries."""

from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import CAT, COLOURS, MAT_INPUTS, MICROPHONE, SEATS, Edge, Heard, Lost, Stuck
from catbox.core.time import MS
from catbox.games.kitty.history.trace.sheet import EVENTS, MOST_ROWS, Row
from catbox.games.kitty.history.verdict_words import ruling_called
from catbox.games.kitty.rules import events as e
from catbox.games.kitty.rules.events import Event
from catbox.games.kitty.rules.verdicts import Reason, Ruling

LATEST_MS = 4 * 10**12  # room for times counted from 1970
MOST_SETTINGS = 200
MOST_RECOUNTS = 2_000_000  # corrections times throws, since each may change every later standing
FEW_CORRECTIONS = 200  # which any trace may have
LONGEST_HEAD_START_MS = 2000
# A trace of edition 1 may name no edition, and is then known by having just these rules.
_FIRST_RULES = {
    "format", "throws_each", "minutes", "caller", "start_points", "escape_points",
    "capture_points", "penalty_points", "min_reaction_ms", "window_ms", "arm_ms",
    "photo_finish_ms", "freeze_credit",
}  # fmt: skip
_LEVELS = {"0": False, "1": True, "false": False, "true": True}

T = TypeVar("T", bound=str)


@dataclass
class Trace:
    events: list[Event] = field(default_factory=list)
    end: int | None = None
    settings: list[dict[str, Any]] = field(default_factory=list)  # a table for each row
    setting_rows: dict[tuple[str | int, ...], int] = field(default_factory=dict)
    edition: int = 2  # this and the next are as in `Legacy`, but by seat or name
    head_starts: dict[str, float] = field(default_factory=dict)
    correction_rows: dict[Event, int] = field(default_factory=dict)
    bells: list[tuple[int, int | None, int]] = field(default_factory=list)  # when, wait and row


def trace_from(rows: Iterable[Row]) -> Trace:
    trace = Trace()
    for row in rows:
        try:
            _read(trace, row)
        except Refusal as refusal:
            cause = str(refusal)
            raise Refusal(f"Row {row.number}: {cause[0].lower()}{cause[1:]}") from None
    corrections = sum(isinstance(event, e.Correction) for event in trace.events)
    if corrections > FEW_CORRECTIONS:
        throws = sum(isinstance(event, e.Roll) for event in trace.events)
        if corrections * throws > MOST_RECOUNTS:
            raise Refusal(
                f"It has {corrections:,} corrections, too many for {throws:,} throws. "
                "Split it into separate games."
            )
    if trace.bells:
        _ring_bells(trace)
    if {place[1] for place in trace.setting_rows if place[0] == "game"} == _FIRST_RULES:
        trace.edition = 1
    return trace


def _ring_bells(trace: Trace) -> None:
    """A bell belongs to the call before it, or to the one that is as long before as it says."""
    calls = sorted(
        (event.at, place, event)
        for place, event in enumerate(trace.events)
        if isinstance(event, e.Call)
    )
    for at, wait, row in trace.bells:
        found = bisect_left(calls, (at - (wait or 0) + 1,)) - 1
        if found < 0 or wait not in (None, at - calls[found][0]):
            before = "before it" if wait is None else f"{wait / MS:g} ms before it"
            raise Refusal(f"Row {row}: the bell has no call {before}. Add one, or mend the time.")
        called, place, call = calls[found]
        trace.events[place] = replace(call, wait=at - called)


def _read(trace: Trace, row: Row) -> None:
    name, value = row.event.lower(), row.value.lower()
    if name.isdigit():
        raise Refusal("the event is a number. Write a time as 5240.4, or put it in quotes.")
    at = _time(row.time, row.unit)
    if name == "end":
        trace.end = at if trace.end is None else min(at, trace.end)
    elif name == "set":
        _set(trace, row)
    elif name == "bell":
        trace.bells.append((at, _time(value.replace(",", "."), MS) if value else None, row.number))
    else:
        trace.events.append(event := _event(at, name, value))
        if isinstance(event, e.Correction):
            trace.correction_rows[event] = row.number
    if len(trace.events) + len(trace.bells) > MOST_ROWS:
        raise Refusal(f"a trace holds at most {MOST_ROWS:,} events. Split it into separate games.")


def _event(at: int, name: str, value: str) -> Event:
    if name in MAT_INPUTS or name == MICROPHONE:
        on = _LEVELS.get(value)
        return Edge(at, name, bool(_whole(value, 0, 1, "a level")) if on is None else on)
    match name, value.split():
        case "die", _:
            return e.Roll(at, _one_of(value, COLOURS, "colour"))
        case "call", _:
            return e.Call(at, _whole(value, 1, 12, "a call"))
        case "lost", _:
            return Lost(at, _one_of(value, (*MAT_INPUTS, MICROPHONE), "sensor"))
        case "stuck", _:
            return Stuck(at, _one_of(value, MAT_INPUTS, "sensor"))
        case "void", _:
            return e.Void(at, _one_of(value or "cut", get_args(Reason), "reason"))
        case "pause", _:
            return e.Paused(at)
        case "resume", _:
            return e.Resumed(at)
        case "undo", _:
            return e.Undone(at, _whole(value, 1, MOST_ROWS, "a throw"))
        case "redo", _:
            return e.Redone(at, _whole(value, 1, MOST_ROWS, "a throw"))
        case "drop", _:
            return e.Left(at, _one_of(value, SEATS, "starting seat"))
        case "crown", _:
            return e.Ended(at)
        case "heard", [number]:
            return Heard(at, _heard(number), 1.0)
        case "heard", [number, sure]:
            return Heard(at, _heard(number), _share(sure))
        case "heard", _:
            raise Refusal("heard needs a number, and may say how surely, as in: 1 0.93")
        case "overrule", [throw, seat, *words] if 1 <= len(words) <= 8:
            which = _whole(throw, 1, MOST_ROWS, "a throw")
            player = _one_of(seat, SEATS, "starting seat")
            return e.Overruled(at, which, player, *_rulings(words, cat=player == CAT))
        case "overrule", _:
            raise Refusal("an overrule needs a throw, a seat and a verdict, as in: 3 red escaped")
    raise Refusal(f"there is no event called {quoted(name)}. {suggest(name, EVENTS)}")


def _rulings(words: list[str], *, cat: bool) -> tuple[Ruling, Ruling | None]:
    """The new verdict, and perhaps the old. Either may be several words."""
    for middle in range(1, len(words)):
        now, was = " ".join(words[:middle]), " ".join(words[middle:])
        with suppress(Refusal):
            return ruling_called(now, cat=cat), ruling_called(was, cat=cat)
    return ruling_called(" ".join(words), cat=cat), None


def _time(text: str, unit: int) -> int:
    if unit <= MS and text.isascii() and text.isdigit() and len(text) < 13:
        return int(text) * unit
    number = _number(text)
    if number is None or not 0 <= number <= Decimal(LATEST_MS * MS) / unit:
        what = "milliseconds from 0, such as 5240.4" if unit == MS else "a number from 0"
        raise Refusal(f"the time is {quoted(text)}. Give {what}.")
    return round(number * unit)


def _heard(text: str) -> int | None:
    return None if text == "?" else _whole(text, 0, 12, "a number that was heard")


def _share(text: str) -> float:
    number = _number(text.replace(",", "."))
    if number is None or not 0 <= number <= 1:
        raise Refusal(f"how surely it was heard must be from 0 to 1, not {quoted(text)}.")
    return float(number)


def _whole(text: str, low: int, high: int, what: str) -> int:
    number = _number(text.replace(",", "."))
    if number is None or not low <= number <= high or number != int(number):
        choice = f"{low} or {high}" if high == low + 1 else f"a whole number from {low} to {high}"
        raise Refusal(f"{what} must be {choice}, not {quoted(text)}.")
    return int(number)


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() and len(text) <= 40 else None


def _one_of(text: str, choices: Iterable[T], what: str) -> T:
    for choice in choices:
        if text == choice:
            return choice
    raise Refusal(f"there is no {what} called {quoted(text)}. {suggest(text, choices)}")


def _set(trace: Trace, row: Row) -> None:
    key, equals, value = row.value.partition("=")
    place = tuple(key.strip().lower().split("."))
    if not equals or not 2 <= len(place) <= 3 or len(trace.setting_rows) >= MOST_SETTINGS:
        raise Refusal(f"write a setting as game.format=match, and at most {MOST_SETTINGS} of them.")
    trace.setting_rows[place] = row.number
    if place == ("game", "edition"):
        trace.edition = _whole(value.strip(), 1, 2, "an edition")
        return
    if place[0] == "head_starts":
        ms = _number(value)
        if ms is None or not 0 <= ms <= LONGEST_HEAD_START_MS:
            raise Refusal(
                f"a head start must be 0 to {LONGEST_HEAD_START_MS}, not {quoted(value)}."
            )
        trace.head_starts[place[1]] = float(ms)
        return
    table: Any = value.strip() if place[0] == "players" else value.strip().lower()
    for part in reversed(place):
        table = {part: table}
    trace.settings.append(table)
