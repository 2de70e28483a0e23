"""What other settings would have made of a game's raw edges. The record is not touched."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal
from catbox.core.inputs import MAT_INPUTS, SEATS, SENSORS, person
from catbox.games.kitty.file_settings import setup_from
from catbox.games.kitty.history.announced import Announced
from catbox.games.kitty.report import Score, score_card
from catbox.games.kitty.rules.corrections import corrected
from catbox.games.kitty.rules.events import Correction
from catbox.games.kitty.rules.record import mice_of, pages_of
from catbox.games.kitty.rules.settings import Handicap, Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import Throw
from catbox.settings.reading import load_table, merged, settings_from


class Difference(Struct, frozen=True):
    throw: int | None  # None for a throw that did not count at the time
    player: str | None  # None where the whole throw would come or go
    was: tuple[str, ...]
    would_be: tuple[str, ...]


class Rejudged(Struct, frozen=True):
    settings: dict[str, tuple[Any, Any]]  # those that differ: as played, and as asked
    differences: tuple[Difference, ...]
    was: Score
    would_be: Score


def _timeline(game: Announced, setup: Setup) -> Timeline:
    """Judge the edges again. A correction follows its throw, or lapses if it no longer fits."""
    timeline = Timeline(setup, mice_of(game.saved.heading))
    card, pending = timeline.card, list[Correction]()

    def apply_corrections() -> None:
        for correction in pending.copy():
            rolled = game.uncorrected[correction.throw - 1].rolled
            for number, throw in enumerate(card.throws, 1):
                if throw.rolled == rolled:
                    pending.remove(correction)
                    with suppress(Refusal):
                        card.amend(number, corrected(card, replace(correction, throw=number)))

    for page in pages_of(game.saved):
        pending += (event for event in page.events if isinstance(event, Correction))
        timeline.add(event for event in page.events if not isinstance(event, Correction))
        timeline.advance(page.upto)
        apply_corrections()
    # These settings may wait longer to close the last throw than the record goes on for.
    played = {throw.rolled for throw in game.uncorrected}
    while (
        timeline.open_throw and timeline.open_throw.rolled in played and (upto := timeline.needs())
    ):
        timeline.advance(upto)
    apply_corrections()
    return timeline


def _rulings(throw: Throw, player: str) -> tuple[str, ...]:
    return tuple(verdict.ruling for verdict in throw.verdicts if verdict.player == player)


def _differences(game: Announced, timeline: Timeline) -> Iterator[Difference]:
    again = {throw.rolled: throw for throw in timeline.card.throws}
    for number, throw in enumerate(game.card.throws, 1):
        other = again.pop(throw.rolled, None)
        if throw.undone:
            continue
        if other is None:
            yield Difference(number, None, ("counted",), ())
            continue
        for player in game.card.players:
            if (was := _rulings(throw, player)) != (now := _rulings(other, player)):
                yield Difference(number, game.setup.name(player), was, now)
    for _ in again:
        yield Difference(None, None, (), ("counted",))


def _figures(setup: Setup, outer: bool) -> dict[str, Any]:
    """The settings that bear on a verdict, by their names in the settings file."""
    figures = {f"game.{key}": value for key, value in to_builtins(setup.rules).items()}
    for seat in SEATS:
        handicap = asdict(setup.handicaps.get(seat, Handicap()))
        figures |= {f"handicaps.{setup.name(seat)}.{k}": v for k, v in handicap.items()}
    for name in MAT_INPUTS if outer else SENSORS:
        figures |= {f"inputs.{name}.{k}": v for k, v in asdict(setup.sensor(name)).items()}
    return figures


def rejudge(game: Announced, setup: Setup) -> Rejudged:
    timeline = _timeline(game, setup)
    outer = not {*game.setup.sensors, *setup.sensors} <= {*SENSORS}
    played, asked = _figures(game.setup, outer), _figures(setup, outer)
    return Rejudged(
        settings={key: (was, asked[key]) for key, was in played.items() if was != asked[key]},
        differences=tuple(_differences(game, timeline)),
        was=game.score,
        would_be=score_card(timeline.card, setup),
    )


def _as_played(by_name: dict[str, Any], played: Setup, today: dict[str, str]) -> dict[str, Any]:
    """A table by name or by today's seat, keyed by the seats of the stored game."""
    seats = {person(name): seat for seat, name in today.items()}
    by_seat = {}
    for who, value in by_name.items():
        player = played.player_called(who)
        if player in played.names or player not in seats:
            by_seat[player] = value
        elif seats[player] not in played.names:
            by_seat[seats[player]] = value
    return by_seat


def _laid_over(played: Setup, table: dict[str, Any]) -> Setup:
    today = table.pop("players", {})
    table["handicaps"] = _as_played(table.get("handicaps", {}), played, today)
    own: dict[str, dict[str, Any]] = {
        "game": asdict(played.rules),
        "handicaps": {player: asdict(each) for player, each in played.handicaps.items()},
        "inputs": {name: asdict(sensor) for name, sensor in played.sensors.items()},
    }
    for name, given in table.get("inputs", {}).items():
        if "sensor" in given:  # a kind of sensor brings its own lag and shadow
            own["inputs"].pop(name, None)
    asked = setup_from(settings_from(merged(own, table)))
    return replace(asked, names=played.names, legacy=played.legacy)


def what_if(played: Setup, path: Path) -> Setup:
    """A settings file laid over a game's own settings, so it need hold only what is to change."""
    table = load_table(path)
    try:
        return _laid_over(played, table)
    except Refusal as refusal:
        raise Refusal(f"{path} does not fit this game's settings: {refusal}") from None
