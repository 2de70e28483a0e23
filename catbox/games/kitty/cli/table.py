"""The options of `catbox play` that stand for the choices of the spoken menu."""

from functools import partial
from typing import Any, get_args

import click
from msgspec import Struct
from msgspec.structs import replace

from catbox.app.cli import options
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.family import Person
from catbox.core.household import Household
from catbox.core.inputs import CAT, COLOURS, SEATS, check_names, check_seats, person, tidy_name
from catbox.games.kitty.rules.commands import Speed
from catbox.games.kitty.rules.record import KEY
from catbox.games.kitty.rules.settings import Caller, Format, Handicap, Style
from catbox.settings.model import Settings

SPEEDS = get_args(Speed)

# The command takes these as keywords, and hands them to `TableOptions`.
table_options = options.group(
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
    click.option("--format", type=options.one_of(Format), help="The kind of game."),
    click.option(
        "--throws", type=click.IntRange(1, 1000), metavar="N", help="A match of N throws each."
    ),
    click.option(
        "--minutes", type=click.IntRange(1, 600), metavar="N", help="A timed game of N minutes."
    ),
    click.option("--pace", type=options.one_of(Style), help="How much the box says, and how soon."),
    click.option("--caller", type=options.one_of(Caller), help="Who picks or calls the numbers."),
    click.option("--volume", type=click.IntRange(0, 100), metavar="N", help="In percent."),
    click.option("--lesson", is_flag=True, help="Begin with the lesson."),
)


class TableOptions(Struct, frozen=True):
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
        """The players by seat. A name with no seat takes the next that is spare."""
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
        """The seats of a game of bots: the Cat and those that were mentioned, or else all."""
        mice = [seat for seat in COLOURS if seat in self.names() or seat in self.speeds()]
        return (CAT, *mice) if mice else SEATS

    def give(self, home: Household, settings: Settings, *, bots: bool) -> None:
        """Put these into force for this run. The players, and who is little, are kept for good."""
        if self.throws and self.minutes:
            raise Refusal("A game lasts for --throws or for --minutes. Leave one out.")
        names = self.names()
        check_names(name or seat for seat, name in names.items())
        seated = {seat: home.family.member(name) for seat, name in names.items() if name}
        people, handicaps = seated or home.seats(KEY), {}
        for seat in map(partial(_seat_of, people), self.little):
            if seat in people and (bots or seat not in self.speeds()):
                people[seat] = replace(people[seat], little=True)
            else:
                handicaps[seat] = Handicap(Person("").lag_ms, Person("").bonus)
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
            "handicaps": settings.handicaps | handicaps if handicaps else {},
        }
        given = {
            s: {k: v for k, v in keys.items() if v is not None} for s, keys in sections.items()
        }
        home.keep(*people.values())
        home.give({s: keys for s, keys in given.items() if keys}, {KEY: seated} if seated else {})


def _seat(text: str) -> str:
    check_seats([seat := text.strip().lower()])
    return seat


def _seat_of(people: dict[str, Person], who: str) -> str:
    """The seat that a name or a seat stands for. A name comes first: a child may be called Red."""
    seats = {s: s for s in SEATS} | {person(each.name): seat for seat, each in people.items()}
    if person(who) not in seats:
        known = [*(each.name for each in people.values()), *SEATS]
        raise Refusal(f"{quoted(who)} is not playing. {suggest(who, known)}")
    return seats[person(who)]
