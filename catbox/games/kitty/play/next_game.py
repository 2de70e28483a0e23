"""What has been chosen for the next game: who sits where, and by what rules."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.family import Person
from catbox.core.game import Context, Opening
from catbox.core.inputs import SEATS, person
from catbox.core.language import _
from catbox.core.saved import Heading
from catbox.games.kitty.rules.commands import Choose, SetUp, Sit
from catbox.games.kitty.rules.record import setup_of
from catbox.games.kitty.rules.settings import Handicap, Rules, Setup

T = TypeVar("T")


class Choices(Struct, frozen=True):
    """All by starting seat. What belongs to a person is the family's, and is not here."""

    setup: Setup
    bots: tuple[str, ...] = ()
    speeds: dict[str, str] = {}
    named_bots: bool = False  # bots that stand in for the whole table keep its names
    guests: bool = False


class NextGame:
    """A party's guests borrow the table for one game. The family's choices wait underneath."""

    def __init__(self, context: Context, setup: Setup, opening: Opening) -> None:
        self._context, self._simulated = context, opening.simulated
        self._guests: Choices | None = None
        bots = opening.bots or tuple(opening.speeds)
        self._home = Choices(setup, bots, opening.speeds, named_bots=bool(opening.bots))

    @property
    def choices(self) -> Choices:
        return self._guests or self._home

    @property
    def head_starts(self) -> dict[str, float]:
        own = {seat: each.head_start_ms for seat, each in self._people().items()}
        return self.choices.setup.head_starts | {seat: ms for seat, ms in own.items() if ms}

    def setup(self) -> Setup:
        """As the game will be played: with the kind rules, and each person's handicap."""
        choices, chosen = self.choices, self.choices.setup
        ousted = () if choices.named_bots else [b for b in choices.bots if chosen.names.get(b)]
        handicaps = chosen.handicaps | {
            seat: Handicap(min(each.lag_ms, 1000), each.bonus)
            for seat, each in self._people().items()
            if each.little
        }

        def kept(by_seat: Mapping[str, T]) -> dict[str, T]:
            return {seat: by_seat[seat] for seat in SEATS if seat in by_seat and seat not in ousted}

        return replace(
            chosen,
            rules=chosen.rules.for_live_play(),
            names=kept(chosen.names),
            head_starts=kept(self.head_starts),
            handicaps=kept(handicaps),
        )

    def obey(self, command: SetUp | Sit | Choose) -> None:
        """Raises Refusal, and changes nothing, if any part of it is wrong."""
        if isinstance(command, SetUp):
            self._set_up(command)
        elif isinstance(command, Sit):
            self._sit(command.seat, (command.name or "").strip())
        else:
            self._choose(command)

    def move(self, moves: Mapping[str, str]) -> None:
        """Everyone in one seat goes to another, with all that is theirs."""

        def moved(by_seat: Mapping[str, T]) -> dict[str, T]:
            return {moves.get(seat, seat): value for seat, value in by_seat.items()}

        home, setup = self._home, self._home.setup
        names = {seat: name for seat, name in setup.names.items() if person(name) != seat}
        setup = replace(
            setup,
            names=moved(names),
            head_starts=moved(setup.head_starts),
            handicaps=moved(setup.handicaps),
        )
        bots = tuple(moves.get(seat, seat) for seat in home.bots)
        self._keep(replace(home, setup=setup, bots=bots, speeds=moved(home.speeds)))

    def adopt(self, heading: Heading) -> None:
        """Whoever carries a game on will want the same players and rules for the next."""
        was, home = setup_of(heading), self._home
        # Those that live play fills in for itself, and which were not that table's choice.
        ours = ("wobble_ms", "one_penalty", "retire", "nicknames", "edition")
        rules = replace(was.rules, **{key: getattr(home.setup.rules, key) for key in ours})
        bots = heading.bots if self._simulated else ()
        named_bots = any(was.names.get(bot) for bot in bots)
        family = self._context.family
        starts = {s: ms for s, ms in was.head_starts.items() if not family.get(was.name(s))}
        setup = replace(_reseated(home.setup, was.names), rules=rules, head_starts=starts)
        self._keep(Choices(setup, bots, home.speeds, named_bots, heading.guests))

    def send_guests_home(self) -> None:
        self._guests = None

    def renamed(self, old: str, new: str) -> None:
        setup = self._home.setup
        names = {seat: new if person(n) == person(old) else n for seat, n in setup.names.items()}
        setup = replace(setup, names=names) if new else _reseated(setup, names)
        self._home = replace(self._home, setup=setup)

    def _people(self) -> dict[str, Person]:
        choices, family = self.choices, self._context.family
        seated = () if choices.guests else choices.setup.names.items()
        people = {seat: family.get(name) for seat, name in seated if seat not in choices.bots}
        return {seat: each for seat, each in people.items() if each}

    def _set_up(self, command: SetUp) -> None:
        choices = self._home
        if command.guests:
            setup = replace(choices.setup, names={}, head_starts={}, handicaps={})
            choices = Choices(setup, guests=True)
        setup = choices.setup if command.names is None else _reseated(choices.setup, command.names)
        setup = replace(
            setup,
            rules=command.rules or setup.rules,
            pace=replace(setup.pace, style=command.pace or setup.pace.style),
            head_starts=setup.head_starts if command.head_starts is None else command.head_starts,
        )
        if command.bots is not None:
            self._check_bots(command.bots)
            choices = replace(choices, bots=command.bots, named_bots=command.guests)
        if command.speeds is not None:
            _check_seats(*command.speeds)
            choices = replace(choices, speeds=dict(command.speeds))
        self._keep(replace(choices, setup=setup))
        if command.head_starts is not None:
            self._give_head_starts(command.head_starts)

    def _give_head_starts(self, by_seat: Mapping[str, float]) -> None:
        people = self._people()
        for seat, each in people.items():
            if each.head_start_ms != by_seat.get(seat, 0):
                self._context.keep_person(replace(each, head_start_ms=by_seat.get(seat, 0)))
        rest = {seat: ms for seat, ms in by_seat.items() if seat not in people}
        self._keep(replace(self.choices, setup=replace(self.choices.setup, head_starts=rest)))

    def _sit(self, seat: str, name: str) -> None:
        _check_seats(seat)
        choices = self.choices
        names = {s: n for s, n in choices.setup.names.items() if person(n) != person(name)}
        bots = tuple(bot for bot in choices.bots if bot != seat or not name)
        self._keep(
            replace(choices, setup=_reseated(choices.setup, names | {seat: name}), bots=bots)
        )

    def _choose(self, command: Choose) -> None:
        setup = self.choices.setup
        given = {key: value for key, value in asdict(command).items() if value is not None}
        pace = replace(setup.pace, style=given.pop("pace", setup.pace.style))
        changes = given.pop("rules", {}) | given
        try:
            rules = convert(asdict(setup.rules) | changes, Rules)
        except ValidationError:
            which = ", ".join(quoted(key) for key in list(changes)[:5])
            raise Refusal(
                _("The rules cannot be set like that. Look again at {rules}.", rules=which)
            ) from None
        self._keep(replace(self.choices, setup=replace(setup, rules=rules, pace=pace)))

    def _check_bots(self, bots: tuple[str, ...]) -> None:
        if bots and not self._simulated:
            raise Refusal(_("Bots need simulated pins. Start catbox with --sim."))
        _check_seats(*bots)

    def _keep(self, choices: Choices) -> None:
        setup, context = choices.setup, self._context
        if choices.guests:
            setup.check(among=tuple(setup.names))
            self._guests = choices
            return
        setup.check()
        family, was = context.family, self._home.setup
        typed = [] if choices.named_bots else [n for n in setup.names.values() if not family.get(n)]
        for name in typed:
            context.keep_person(Person(name))
        self._guests, self._home = None, choices
        context.home.choose(_changes(was, setup))


def _changes(was: Setup, now: Setup) -> dict[str, Any]:
    """In the shape of the settings file."""
    before = asdict(was.rules)
    changes = {
        "game": {key: value for key, value in asdict(now.rules).items() if value != before[key]},
        "pace": {"style": now.pace.style} if now.pace.style != was.pace.style else {},
    }
    players = {"players": now.names} if now.names != was.names else {}
    return {section: keys for section, keys in changes.items() if keys} | players


def _reseated(setup: Setup, names: Mapping[str, str]) -> Setup:
    """What the settings gave to a named player follows them, or leaves the table with them."""
    _check_seats(*names)
    seats = {person(name): seat for seat, name in names.items() if name}

    def followed(by_seat: Mapping[str, T]) -> dict[str, T]:
        stays = {seat: value for seat, value in by_seat.items() if not setup.names.get(seat)}
        goes = {person(setup.names[seat]): by_seat[seat] for seat in by_seat.keys() - stays.keys()}
        return stays | {seats[who]: value for who, value in goes.items() if who in seats}

    return replace(
        setup,
        names={seat: name for seat, name in names.items() if name},
        head_starts=followed(setup.head_starts),
        handicaps=followed(setup.handicaps),
    )


def _check_seats(*seats: str) -> None:
    for seat in seats:
        if seat not in SEATS:
            raise Refusal(f"There is no seat called {quoted(seat)}. {suggest(seat, SEATS)}")
