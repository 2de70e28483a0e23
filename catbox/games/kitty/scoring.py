"""Judges a trace: the whole of `catbox score`, and of the Python API."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from catbox.core.debounce import by_time
from catbox.core.errors import Refusal
from catbox.core.files import read_text
from catbox.core.inputs import COLOURS, SEATS, Edge, Heard, person
from catbox.games.kitty.file_settings import setup_from
from catbox.games.kitty.history.trace.reading import Trace, trace_from
from catbox.games.kitty.history.trace.sheet import Row, rows_of
from catbox.games.kitty.report import Score, score_game
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.settings import Legacy, Setup
from catbox.games.kitty.rules.timeline import BadCorrection, Timeline
from catbox.settings.reading import Wrong, load_table, merged, settings_from

LARGEST = 32 * 1024 * 1024
BATCH = 512  # events judged at a time, which keeps the timeline's queue short

Config = Mapping[str, Any] | str | PathLike[str] | None


def score(timeline: Iterable[tuple[float, str, object]], config: Config = None) -> Score:
    """Judge rows of `(time_ms, event, value)`, as a trace has them, in any order.

    `config` is a settings file, or a mapping of the same shape. Raises `Refusal`.
    """
    rows = (_row(number, given) for number, given in enumerate(timeline, 1))
    return _score(trace_from(rows), _table(config))


def score_file(
    path: str | PathLike[str], config: Config = None, *, sound: str | PathLike[str] | None = None
) -> Score:
    """Judge a trace file. `config` is as for `score`.

    `sound` is a recording of the room from the trace's time 0, in which the Cat calls the numbers.
    """
    table, text = _table(config), read_text(Path(path), LARGEST, "trace")
    with _blaming(path):
        trace = trace_from(rows_of(text))
        if sound is not None and any(isinstance(event, Call | Heard) for event in trace.events):
            raise Refusal("It has its own calls. Take out those rows, or leave out the sound.")
    if sound is not None:
        from catbox.devices.microphone.recorded import heard_in

        settings = settings_from(table)
        trace.events += heard_in(Path(sound), settings.microphone, settings.language)
        trace.settings.append({"game": {"caller": "voice"}})
        table = merged(table, trace.settings[-1]) if table else table
    with _blaming(path):
        return _score(trace, table)


@contextmanager
def _blaming(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        cause = str(refusal)
        raise Refusal(f"{path}: {cause[0].lower()}{cause[1:]}") from None


def _row(number: int, given: tuple[float, str, object]) -> Row:
    try:
        time, event, value = given
    except (TypeError, ValueError):
        raise Refusal(f"Row {number}: give three things: time_ms, event and value.") from None
    return Row(number, str(time), str(event), "" if value is None else str(value))


def _table(config: Config) -> Mapping[str, Any]:
    if config is None or isinstance(config, Mapping):
        settings_from(config or {})
        return config or {}
    return load_table(Path(config))


def _score(trace: Trace, config: Mapping[str, Any]) -> Score:
    end = trace.end
    events = sorted((e for e in trace.events if end is None or e.at <= end), key=by_time)
    first_roll = next((i for i, event in enumerate(events) if isinstance(event, Roll)), None)
    seen = {event.input for event in events[:first_roll] if isinstance(event, Edge)}
    if not (mice := [colour for colour in COLOURS if colour in seen]):
        raise Refusal("No mouse is in play. Give each a row before the first roll, as in: 0,red,1")
    timeline = Timeline(_setup(trace, config), mice, lenient=bool(config))
    try:
        for start in range(0, len(events), BATCH):
            timeline.advance(events[start].at)
            timeline.add(events[start : start + BATCH])
        timeline.stop(end)
    except BadCorrection as bad:
        raise Refusal(f"Row {trace.correction_rows[bad.correction]}: {bad}") from None
    return score_game(timeline)


def _setup(trace: Trace, config: Mapping[str, Any]) -> Setup:
    table = reduce(merged, [*trace.settings, config])
    # A child may be named Cat, or Green, while whoever had that seat has no name in the trace.
    names = {person(str(name)): seat for seat, name in table.get("players", {}).items()}
    taken = {seat: f"nameless {seat}" for seat in SEATS if names.get(seat, seat) != seat}
    try:
        setup = setup_from(settings_from(merged({"players": taken}, table), strict=False))
    except Wrong as wrong:
        rows = trace.setting_rows.items()
        row = next((n for place, n in rows if place[: len(wrong.place)] == wrong.place), None)
        raise Refusal(f"Row {row}: {wrong}" if row else str(wrong)) from None
    starts = {setup.player_called(who): ms for who, ms in trace.head_starts.items()}
    return replace(setup, legacy=Legacy(trace.edition, starts))
