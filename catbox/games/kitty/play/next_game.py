"""The table for the next game: who sits where, and by what rules. Commands patch it."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict, fields, replace

from catbox.core.errors import Refusal, quoted
from catbox.core.family import NO_HEAD_STARTS, Family, Person, nobody_called
from catbox.core.game import Context, Opening
from catbox.core.household import changes
from catbox.core.inputs import CAT, SEATS, check_names, check_seats, person
from catbox.core.language import N_
from catbox.core.saved import Heading
from catbox.games.kitty.rules.commands import Choose, Heat, Patch, Play, SetUp, Sit
from catbox.games.kitty.rules.record import KEY, setup_of
from catbox.games.kitty.rules.settings import Handicap, Pace, Rules, Setup

T = TypeVar("T")

# Rules that live play fills in for itself, so that a stored game does not show what was chosen.
_FILLED_IN = [each.name for each in fields(Rules) if each.default is None and each.name != "format"]


class Table(Struct, frozen=True):
    """The players and rules of a game that is yet to begin. Each mapping is by starting seat."""

    rules: Rules
    pace: Pace
    people: dict[str, str] = {}  # person ids
    handicaps: dict[str, Handicap] = {}  # for seats with nobody named; a person has their own
    bots: tuple[str, ...] = ()
    speeds: dict[str, str] = {}
    named_bots: bool = False  # they stand in for the people, and so go by their names
    guests: bool = False


class NextGame:
    """Holds the family's `Table`, and a party's heat that takes its place for one game."""

    def __init__(self, context: Context, setup: Setup, opening: Opening) -> None:
        self._home, self._simulated, self._sensors = context.home, opening.simulated, setup.sensors
        self._heat: Table | None = None
        self._usual = Table(
            setup.rules,
            setup.pace,
            _ids(self._home.seats(KEY)),
            setup.handicaps,
            opening.bots or tuple(opening.speeds),
            opening.speeds,
            named_bots=bool(opening.bots),
        )
        self._found: tuple[Table, Family, dict[str, Person]] | None = None

    @property
    def table(self) -> Table:
        return self._heat or self._usual

    @property
    def people(self) -> dict[str, Person]:
        """The people at the table, by seat. It is cached, since every redraw asks."""
        table, family, found = self.table, self._home.family, self._found
        if not (found and found[0] is table and found[1] is family):
            found = self._found = table, family, self._people_at(table)
        return found[2]

    def setup(self) -> Setup:
        """The next game's settings, with the kind rules and each person's handicap."""
        table = self.table
        ousted = () if table.named_bots else table.bots
        people = {seat: each for seat, each in self.people.items() if seat not in ousted}
        handicaps = {seat: each for seat, each in table.handicaps.items() if seat not in people}
        handicaps |= {s: Handicap(p.lag_ms, p.bonus) for s, p in people.items() if p.little}
        rules = table.rules.for_live_play()
        if any(person(each.name) in {*SEATS} - {*people} for each in people.values()):
            rules = replace(rules, nicknames=True)  # or a child called Red would have a double
        return Setup(
            rules=rules,
            names={seat: each.name for seat, each in people.items()},
            people=_ids(people),
            speeds={seat: table.speeds[seat] for seat in table.bots if seat in table.speeds},
            sensors=self._sensors,
            pace=table.pace,
            handicaps=handicaps,
        )

    def patch(self, command: Patch) -> None:
        """Apply a command to the table, or raise Refusal and change nothing."""
        match command:
            case SetUp():
                self._set_up(command)
            case Sit(seat, name):
                self._sit(seat, (name or "").strip())
            case Choose():
                given = {key: value for key, value in asdict(command).items() if value is not None}
                pace, rules = given.pop("pace", None), given.pop("rules", {})
                self._keep(_with_rules(self.table, rules | given, pace))
            case Play():
                self._play(command)
            case Heat():
                self._call_heat(command)

    def move(self, moves: Mapping[str, str]) -> None:
        """Everyone in one seat goes to another, with all that is theirs."""

        def moved(by_seat: Mapping[str, T]) -> dict[str, T]:
            return {moves.get(seat, seat): value for seat, value in by_seat.items()}

        table = self._usual
        self._keep(
            replace(
                table,
                people=moved(table.people),
                handicaps=moved(table.handicaps),
                bots=tuple(moves.get(seat, seat) for seat in table.bots),
                speeds=moved(table.speeds),
            )
        )

    def adopt(self, heading: Heading) -> None:
        """Take the players and rules of a game that is carried on, ready for the next."""
        was, usual = setup_of(heading), self._usual
        rules = replace(was.rules, **{key: getattr(usual.rules, key) for key in _FILLED_IN})
        bots = heading.bots if self._simulated else ()
        people = heading.people
        handicaps = {seat: each for seat, each in was.handicaps.items() if seat not in people}
        if rules.format == "solo":  # it says nothing of the table's rules, handicaps or Cat
            rules, handicaps = usual.rules, usual.handicaps
            if (cat := usual.people.get(CAT)) and cat not in people.values():
                people = people | {CAT: cat}
        self._keep(
            replace(
                usual,
                rules=rules,
                people=people,
                handicaps=handicaps,
                bots=bots,
                speeds=usual.speeds | was.speeds,
                named_bots=any(bot in heading.people for bot in bots),
                guests=heading.guests,
            )
        )

    def send_guests_home(self) -> None:
        self._heat = None

    def _set_up(self, command: SetUp) -> None:
        if command.head_starts:
            raise Refusal(NO_HEAD_STARTS, cure='send "little": true to /api/v1/family')
        table = self._for_guests() if command.guests else self._usual
        table = _with_rules(replace(table, rules=command.rules or table.rules), {}, command.pace)
        if command.bots is not None:
            table = replace(table, bots=self._bots(command.bots), named_bots=command.guests)
        if command.speeds is not None:
            check_seats(command.speeds)
            table = replace(table, speeds=dict(command.speeds))
        self._keep(table, self._named(table, command.names))

    def _sit(self, seat: str, name: str) -> None:
        table = self.table
        sitter = self._named(table, {seat: name})
        taken = _ids(sitter).values()
        others = {s: each for s, each in self.people.items() if s != seat and each.id not in taken}
        bots = tuple(bot for bot in table.bots if bot not in sitter)
        self._keep(replace(table, bots=bots), others | sitter)

    def _play(self, command: Play) -> None:
        table = _with_rules(self._usual, command.rules, command.pace)
        if command.bots is not None:
            bots = self._bots(command.bots)
            table = replace(table, bots=bots, speeds=dict(command.bots), named_bots=False)
        self._keep(table, self._named(table, command.names))

    def _call_heat(self, heat: Heat) -> None:
        rules = {"format": "match", "throws_each": heat.throws_each, "retire": False}
        table = replace(_with_rules(self._for_guests(), rules, "brisk"), people=heat.people)
        if heat.bots:
            table = replace(table, bots=self._bots(heat.people), named_bots=True)
        people = self._people_at(table)
        for seat in heat.people.keys() - people.keys():
            raise nobody_called(heat.people[seat])
        self._keep(table, people)

    def _for_guests(self) -> Table:
        return Table(self._usual.rules, self._usual.pace, guests=True)

    def _people_at(self, table: Table) -> dict[str, Person]:
        """Who sits where. Someone who has been removed or forgotten leaves a nameless seat."""
        found = {seat: self._home.family.by_id(table.people.get(seat)) for seat in SEATS}
        return {s: p for s, p in found.items() if p and (table.guests or p.status == "family")}

    def _named(self, table: Table, names: Mapping[str, str] | None) -> dict[str, Person]:
        """The people whom these names or ids stand for, who may be new. None leaves the seats."""
        if names is None:
            return self._people_at(table)
        check_seats(names)
        find = self._home.family.guest if table.guests else self._home.family.member
        return {seat: find(name.strip()) for seat, name in names.items() if name.strip()}

    def _bots(self, seats: Iterable[str]) -> tuple[str, ...]:
        bots = tuple(seats)
        if bots and not self._simulated:
            raise Refusal(N_("Bots need simulated pins. Start catbox with --sim."))
        check_seats(bots)
        return bots

    def _keep(self, table: Table, people: dict[str, Person] | None = None) -> None:
        """Check a changed table, make it the present one, and remember it."""
        people = self._people_at(table) if people is None else people
        check_names(each.name for each in people.values())
        table, was = replace(table, people=_ids(people)), self._usual
        if table.guests:
            self._home.keep(*people.values())
            self._heat = table
            return
        chosen = {"game": changes(was.rules, table.rules), "pace": changes(was.pace, table.pace)}
        self._home.choose(chosen, {KEY: people} if table.people != was.people else {})
        self._heat, self._usual = None, table


def _ids(people: Mapping[str, Person]) -> dict[str, str]:
    return {seat: each.id for seat, each in people.items()}


def _with_rules(table: Table, given: Mapping[str, Any], style: str | None) -> Table:
    try:
        rules = convert(asdict(table.rules) | dict(given), Rules)
    except ValidationError:
        wrong = N_("The rules cannot be set like that. Look again at {rules}.")
        raise Refusal(wrong, rules=", ".join(quoted(key) for key in list(given)[:5])) from None
    return replace(table, rules=rules, pace=replace(table.pace, style=style or table.pace.style))
