"""The options of `catbox play` that stand for the choices of the spoken menu."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click
from msgspec import Struct

from catbox.app.assembly import Rig
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.family import Add, Person
from catbox.core.inputs import CAT, COLOURS, SEATS, person, tidy_name
from catbox.games.kitty.rules.settings import Caller, Format, Handicap, Style
from catbox.settings.model import Settings

F = TypeVar("F", bound=Callable[..., None])

SPEEDS = ("adult", "seven", "four")


def _one_of(words: Any) -> "click.Choice[str]":
    return click.Choice(get_args(words), case_sensitive=False)


_OPTIONS = (
    click.option(
        "--player",
        multiple=True,
        metavar="[SEAT=]NAME",
        help="Who plays. Give it once for each: the Cat, then red, yellow and so on.",
    ),
    click.option(
        "--little", multiple=True, metavar="NAME", help="Mark a person, or a seat, as little."
    ),
    click.option(
        "--bot",
        multiple=True,
        metavar="SEAT[=SPEED]",
        help="A bot for this seat, as quick as an adult, or a child of seven or four.",
    ),
    click.option("--format", type=_one_of(Format), help="The kind of game."),
    click.option(
        "--throws", type=click.IntRange(1, 1000), metavar="N", help="A match of N throws each."
    ),
    click.option(
        "--minutes",
        type=click.IntRange(1, 600),
        metavar="N",
        help="A timed game of N minutes.",
    ),
    click.option("--pace", type=_one_of(Style), help="How much the box says, and how soon."),
    click.option("--caller", type=_one_of(Caller), help="Who picks or calls the numbers."),
    click.option("--volume", type=click.IntRange(0, 100), metavar="N", help="In percent."),
    click.option("--lesson", is_flag=True, help="Begin with the lesson."),
)


def table_options(command: F) -> F:
    """The command takes them as keywords, and hands them to `Table`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


class Table(Struct, frozen=True):
    player: tuple[str, ...] = ()
    little: tuple[str, ...] = ()
    bot: tuple[str, ...] = ()
    format: Format | None = None
    throws: int | None = None
    minutes: int | None = None
    pace: Style | None = None
    caller: Caller | None = None
    volume: int | None = None
    lesson: bool = False

    def names(self) -> dict[str, str]:
        """By seat. A name with no seat takes the next that is spare."""
        pairs = [each.partition("=") for each in self.player]
        placed = [(_seat(seat), name) for seat, sign, name in pairs if sign]
        if len(names := dict(placed)) < len(placed):
            raise Refusal("--player puts two people in one seat. Give one of them another.")
        spare = [seat for seat in SEATS if seat not in names and seat not in self.speeds()]
        unplaced = [name for name, sign, _ in pairs if not sign]
        if len(unplaced) > len(spare):
            raise Refusal("The mat has seven seats. For more players, use `catbox party`.")
        names |= dict(zip(spare, unplaced, strict=False))
        return {seat: tidy_name(name) for seat, name in names.items()}

    def speeds(self) -> dict[str, str]:
        pairs = [each.lower().partition("=") for each in self.bot]
        for _, _, speed in pairs:
            if speed and speed not in SPEEDS:
                raise Refusal(f"No bot has the speed {quoted(speed)}. {suggest(speed, SPEEDS)}")
        return {_seat(seat): speed or SPEEDS[0] for seat, _, speed in pairs}

    def seats(self) -> tuple[str, ...]:
        """Of a game of bots: the Cat and those that were mentioned, or else all."""
        mice = [seat for seat in COLOURS if seat in self.names() or seat in self.speeds()]
        return (CAT, *mice) if mice else SEATS

    def choices(self, settings: Settings, *, bots: bool) -> dict[str, Any]:
        """In the shape of the settings file."""
        if self.throws and self.minutes:
            raise Refusal("A game lasts for --throws or for --minutes. Leave one out.")
        implied = "match" if self.throws else "timed" if self.minutes else None
        sections: dict[str, dict[str, Any]] = {
            "game": {
                "format": self.format or implied,
                "throws_each": self.throws,
                "minutes": self.minutes,
                "caller": self.caller,
            },
            "pace": {"style": self.pace},
            "sound": {"volume": self.volume},
            "players": self.names(),
            "handicaps": self._handicaps(settings, bots),
        }
        given = {
            s: {k: v for k, v in keys.items() if v is not None} for s, keys in sections.items()
        }
        return {section: keys for section, keys in given.items() if keys}

    def introduce(self, rig: Rig) -> None:
        """The players join the family. Being little is a person's own, so that is remembered."""
        box, settings = rig.box, rig.settings
        joining = [Add(name) for name in self.names().values() if name]
        for who in self.little:
            if name := _name_of(who, settings.players):
                joining.append(Add(name, little=True))
        for change in joining:
            box.home.change(change)

    def _handicaps(self, settings: Settings, bots: bool) -> dict[str, Handicap]:
        """For little ones who are not in the family: bots, and players with no name."""
        names, usual = self.names() or settings.players, Person("")
        seats = {person(name): seat for seat, name in names.items()} | {s: s for s in SEATS}
        little = {}
        for who in self.little:
            seat = seats.get(person(who))
            if seat and (bots or seat in self.speeds() or not names.get(seat)):
                little[seat] = Handicap(usual.lag_ms, usual.bonus)
            elif not seat:
                known = [*filter(None, names.values()), *SEATS]
                raise Refusal(f"{quoted(who)} is not playing. {suggest(who, known)}")
        return settings.handicaps | little if little else {}


def _seat(text: str) -> str:
    if (seat := text.strip().lower()) not in SEATS:
        raise Refusal(f"There is no seat called {quoted(text)}. {suggest(seat, SEATS)}")
    return seat


def _name_of(who: str, players: dict[str, str]) -> str:
    return players.get(person(who), "") if person(who) in SEATS else who
