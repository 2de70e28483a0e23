"""From the rows of a trace to a timeline and the settings that it carries."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar, get_args

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import COLOURS, SEATS, SENSORS, Edge, Lost, Stuck
from catbox.core.time import MS
from catbox.games.kitty.history.trace.sheet import EVENTS, MOST_ROWS, Row
from catbox.games.kitty.rules.events import (
    Call,
    Event,
    Overruled,
    Paused,
    Resumed,
    Roll,
    Undone,
    Void,
)
from catbox.games.kitty.rules.verdicts import Reason, Ruling

LATEST_MS = 4 * 10**12  # room for times counted from 1970
MOST_SETTINGS = MOST_CORRECTIONS = 200
_LEVELS = {"0": False, "1": True, "false": False, "true": True}

T = TypeVar("T", bound=str)


@dataclass
class Trace:
    events: list[Event] = field(default_factory=list)
    end: int | None = None
    settings: list[dict[str, Any]] = field(default_factory=list)  # a table for each row
    setting_rows: dict[tuple[str | int, ...], int] = field(default_factory=dict)
    correction_rows: dict[Event, int] = field(default_factory=dict)


def trace_from(rows: Iterable[Row]) -> Trace:
    trace = Trace()
    for row in rows:
        try:
            _read(trace, row)
        except Refusal as refusal:
            raise Refusal(f"Row {row.number}: {refusal}") from None
    return trace


def _read(trace: Trace, row: Row) -> None:
    name, value = row.event.lower(), row.value.lower()
    if name.isdigit():
        raise Refusal("the event is a number. Write a time as 5240.4, or put it in quotes.")
    at = _time(row.time)
    if name == "end":
        trace.end = at if trace.end is None else min(at, trace.end)
    elif name == "set":
        _set(trace, row)
    else:
        trace.events.append(event := _event(at, name, value))
        if isinstance(event, (Undone, Overruled)):
            trace.correction_rows[event] = row.number
    if len(trace.events) > MOST_ROWS or len(trace.correction_rows) > MOST_CORRECTIONS:
        most = f"{MOST_ROWS:,} events, {MOST_CORRECTIONS} of them corrections"
        raise Refusal(f"a trace holds at most {most}. Split it into separate games.")


def _event(at: int, name: str, value: str) -> Event:
    if name in SENSORS:
        on = _LEVELS.get(value)
        return Edge(at, name, bool(_whole(value, 0, 1, "a level")) if on is None else on)
    match name, value.split():
        case "die", _:
            return Roll(at, _one_of(value, COLOURS, "colour"))
        case "call", _:
            return Call(at, _whole(value, 1, 12, "a call"))
        case "lost", _:
            return Lost(at, _one_of(value, SENSORS, "sensor"))
        case "stuck", _:
            return Stuck(at, _one_of(value, SENSORS, "sensor"))
        case "void", _:
            return Void(at, _one_of(value or "cut", get_args(Reason), "reason"))
        case "pause", _:
            return Paused(at)
        case "resume", _:
            return Resumed(at)
        case "undo", _:
            return Undone(at, _whole(value, 1, MOST_ROWS, "a throw"))
        case "overrule", [throw, seat, *rulings] if 1 <= len(rulings) <= 2:
            now, *was = (_one_of(ruling, get_args(Ruling), "verdict") for ruling in rulings)
            number = _whole(throw, 1, MOST_ROWS, "a throw")
            return Overruled(at, number, _one_of(seat, SEATS, "starting seat"), now, *was)
        case "overrule", _:
            raise Refusal("an overrule needs a throw, a seat and a verdict, as in: 3 red escaped")
    raise Refusal(f"there is no event called {quoted(name)}. {suggest(name, EVENTS)}")


def _time(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) < 13:
        return int(text) * MS
    number = _number(text)
    if number is None or not 0 <= number <= LATEST_MS:
        raise Refusal(f"the time is {quoted(text)}. Give milliseconds from 0, such as 5240.4.")
    return round(number * MS)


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
    table: Any = value.strip() if place[0] == "players" else value.strip().lower()
    for part in reversed(place):
        table = {part: table}
    trace.settings.append(table)
    trace.setting_rows[place] = row.number
