"""Writes a stored game as a trace that scores to the same result with no settings file."""

import csv
import io
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import TypeGuard

from msgspec.structs import asdict

from catbox.core.inputs import Edge, Heard, Lost, Stuck
from catbox.core.saved import Heading, Saved
from catbox.core.time import MS
from catbox.games.kitty.history.announced import shown_setup
from catbox.games.kitty.history.trace.sheet import COLUMNS
from catbox.games.kitty.rules import events as e
from catbox.games.kitty.rules.events import Event
from catbox.games.kitty.rules.record import Page, pages_of


def trace_text(saved: Saved) -> str:
    pages = pages_of(saved)
    return opening(saved.heading) + "".join(map(body, pages)) + ending(pages[-1:])


def opening(heading: Heading) -> str:
    """The heading and the settings. A cell begins with its key, so a name like =1+1 stays text."""
    return _csv([COLUMNS, *((0, "set", f"{key}={value}") for key, value in _settings(heading))])


def body(page: Page) -> str:
    rows = [(event.at, *_cells(event)) for event in page.events]
    rows += [
        (each.at + each.wait, "bell", _ms(each.wait)) for each in page.events if _has_bell(each)
    ]
    return _csv((_ms(at), name, value) for at, name, value in sorted(rows, key=itemgetter(0)))


def _has_bell(event: Event) -> TypeGuard[e.Call]:
    return isinstance(event, e.Call) and event.wait > 0


def ending(last: Iterable[Page]) -> str:
    return _csv((_ms(page.upto), "end", "") for page in last)


def _settings(heading: Heading) -> Iterator[tuple[str, object]]:
    setup = shown_setup(heading)
    for key, value in asdict(setup.rules).items():
        if value is not None:
            yield f"game.{key}", str(value).lower()
    if setup.legacy.edition == 1:
        yield "game.edition", setup.legacy.edition
    for seat, name in setup.names.items():
        yield f"players.{seat}", name
    for seat, ms in setup.legacy.head_starts.items():
        yield f"head_starts.{seat}", ms
    for seat, handicap in setup.handicaps.items():
        for key, value in asdict(handicap).items():
            yield f"handicaps.{seat}.{key}", value
    for name, sensor in setup.sensors.items():
        for key, value in asdict(sensor).items():
            yield f"inputs.{name}.{key}", str(value).lower()


def _cells(event: Event) -> tuple[str, object]:
    match event:
        case Edge():
            return event.input, int(event.on)
        case Lost():
            return "lost", event.input
        case Stuck():
            return "stuck", event.input
        case e.Roll():
            return "die", event.colour
        case e.Call():
            return "call", event.number
        case e.Void():
            return "void", event.reason
        case e.Paused():
            return "pause", ""
        case e.Resumed():
            return "resume", ""
        case e.Undone():
            return "undo", event.throw
        case e.Redone():
            return "redo", event.throw
        case e.Left():
            return "drop", event.player
        case e.Ended():
            return "crown", ""
        case Heard():
            return "heard", f"{'?' if event.number is None else event.number} {event.sure}"
        case e.Overruled():
            was = f" {event.was}" if event.was else ""
            return "overrule", f"{event.throw} {event.player} {event.ruling}{was}"


def _ms(at: int) -> str:
    """Milliseconds to the nanosecond, so that a tie stays a tie."""
    return f"{at // MS}.{at % MS:06}".rstrip("0").rstrip(".")


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # A cell with a semicolon in it is quoted too: some spreadsheets split on those.
    for row in rows:
        risky = any(mark in str(cell) for cell in row for mark in ";\t|")
        quoting = csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        csv.writer(text, lineterminator="\n", quoting=quoting).writerow(row)  # type: ignore[arg-type]
    return text.getvalue()
