"""Writes a stored game as a trace that scores to the same result with no settings file."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from catbox.core.debounce import by_time
from catbox.core.inputs import Edge, Lost, Stuck
from catbox.core.saved import Heading, Saved
from catbox.core.time import MS
from catbox.games.kitty.history.trace.sheet import COLUMNS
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
from catbox.games.kitty.rules.record import Page, pages_of, setup_of


def trace_text(saved: Saved) -> str:
    pages = pages_of(saved)
    return opening(saved.heading) + "".join(map(body, pages)) + ending(pages[-1:])


def opening(heading: Heading) -> str:
    """Each cell begins with a setting's key, so a name such as =1+1 stays text in a spreadsheet."""
    return _csv([COLUMNS, *((0, "set", f"{key}={value}") for key, value in _settings(heading))])


def body(page: Page) -> str:
    return _csv((_ms(event.at), *_cells(event)) for event in sorted(page.events, key=by_time))


def ending(last: Iterable[Page]) -> str:
    return _csv((_ms(page.upto), "end", "") for page in last)


def _settings(heading: Heading) -> Iterator[tuple[str, object]]:
    setup = setup_of(heading)
    for key, value in asdict(setup.rules).items():
        if value is not None:
            yield f"game.{key}", str(value).lower()
    for seat, name in setup.names.items():
        yield f"players.{seat}", name
    for seat, ms in setup.head_starts.items():
        yield f"head_starts.{seat}", ms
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
        case Roll():
            return "die", event.colour
        case Call():
            return "call", event.number
        case Void():
            return "void", event.reason
        case Paused():
            return "pause", ""
        case Resumed():
            return "resume", ""
        case Undone():
            return "undo", event.throw
        case Overruled():
            was = f" {event.was}" if event.was else ""
            return "overrule", f"{event.throw} {event.player} {event.ruling}{was}"


def _ms(at: int) -> str:
    """To the nanosecond, so that a tie stays a tie."""
    return f"{at // MS}.{at % MS:06}".rstrip("0").rstrip(".")


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # A cell with a semicolon in it is quoted too: some spreadsheets split on those.
    for row in rows:
        risky = any(mark in str(cell) for cell in row for mark in ";\t|")
        quoting = csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        csv.writer(text, lineterminator="\n", quoting=quoting).writerow(row)  # type: ignore[arg-type]
    return text.getvalue()
