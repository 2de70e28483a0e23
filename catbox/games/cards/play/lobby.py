"""Before a match: who sits where, and by what rules."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import asdict, replace

from catbox.core.catalogue import FIRST_GAME
from catbox.core.errors import Refusal
from catbox.core.family import Person
from catbox.core.game import Context, Opening
from catbox.core.household import changes
from catbox.core.inputs import check_names, person
from catbox.core.language import N_
from catbox.core.saved import Heading
from catbox.games.cards.play.commands import Rise, SetRules, Sit
from catbox.games.cards.rules.record import KEY, heading_for, rules_of
from catbox.games.cards.rules.settings import (
    COLOURS,
    CardRules,
    CardSettings,
    Chair,
    Colour,
    Level,
    Seat,
    by_colour,
    switches_of,
    table_of,
)


def seat_table(
    settings: CardSettings,
    players: Mapping[str, str],
    people: int | None,
    against: Sequence[Level],
    *,
    only_bots: bool,
) -> CardSettings:
    """Seat as many people and bots as were asked for, in last time's seats or Kitty Cat's."""
    if only_bots and not (settings.seats or people or against):
        levels = map(Chair, get_args(Level))
        return replace(settings, seats=dict(zip(COLOURS, levels, strict=False)))
    playing = by_colour(players)
    usual = settings.seats or {c: Chair() for c in COLOURS if c in playing} or {"red": Chair()}
    persons = {colour: chair for colour, chair in usual.items() if not chair.bot}
    bots = {colour: chair for colour, chair in usual.items() if chair.bot}
    if against or settings.real_cards:
        bots = {}
    if people:
        persons = dict(list(persons.items())[:people])
    seats = persons | bots
    joining = [Chair()] * ((people or 0) - len(persons)) + [Chair(level) for level in against]
    while len(seats) + len(joining) < 2:
        joining.append(Chair() if settings.real_cards else Chair("sound"))
    while bots and len(seats) + len(joining) > len(COLOURS):  # last time's bots make room
        del seats[bots.popitem()[0]]
    spare = [colour for colour in COLOURS if colour not in seats]
    if len(joining) > len(spare):
        raise Refusal("The table has six seats. Ask for fewer players or fewer bots.")
    seats |= dict(zip(spare, joining, strict=False))
    if only_bots:
        seats = {colour: Chair(chair.bot or "sound") for colour, chair in seats.items()}
    return replace(settings, seats=seats)


def check_table(rules: CardRules | CardSettings) -> None:
    if len(rules.seats) < 2:
        raise Refusal(N_("The game needs two players or more. Add a player or a bot."))
    if rules.real_cards and any(seat.bot for seat in rules.seats.values()):
        raise Refusal(N_("A bot cannot hold real cards. Take the bots off the table."))


class Lobby:
    """The table for the next match. A named player's switches are their own, not the seat's."""

    def __init__(self, context: Context, settings: CardSettings, opening: Opening) -> None:
        home = self._home = context.home
        self._rules = table_of(settings)
        self._seats: dict[Colour, Seat] = {}
        self._ids: dict[Colour, str] = {}
        # Who is meant by a colour alone.
        self._usual = by_colour({seat: each.id for seat, each in home.seats(FIRST_GAME).items()})
        seated = {colour: each.id for colour, each in home.seats(KEY).items()}
        for colour, chair in settings.seats.items():
            sitter = seated.get(colour)
            if chair.name is None and self._usual.get(colour) not in seated.values():
                sitter = sitter or self._usual.get(colour)
            if sitter and not chair.bot:
                self._ids[colour] = sitter
            own = colour not in self._ids and not chair.name
            self._seats[colour] = Seat(chair.bot, **switches_of(chair if own else Seat()))
        for colour in COLOURS:
            if colour in opening.bots and not self._seats.get(colour, Seat()).bot:
                self._seats[colour] = Seat("sound")
                self._ids.pop(colour, None)

    @property
    def people(self) -> dict[Colour, Person]:
        """Who sits where. Someone who has been removed or forgotten leaves a nameless seat."""
        found = {colour: self._home.family.by_id(each) for colour, each in self._ids.items()}
        return {colour: each for colour, each in found.items() if each and each.status == "family"}

    @property
    def rules(self) -> CardRules:
        seats = self._seats | {c: Seat(**switches_of(each)) for c, each in self.people.items()}
        return CardRules(**asdict(self._rules), seats={c: seats[c] for c in COLOURS if c in seats})

    def heading(self, game_id: str) -> Heading:
        """The heading of a match at this table. Raises Refusal if it cannot be played."""
        rules, people = self.rules, self.people
        check_table(rules)
        check_names([*(each.name for each in people.values()), *rules.seats.keys() - people.keys()])
        return heading_for(game_id, rules, people)

    def adopt(self, heading: Heading) -> None:
        """Take the seats and rules of a match that is carried on, ready for the next."""
        rules = rules_of(heading)
        self._rules = table_of(rules)
        self._ids = {
            colour: heading.people[colour] for colour in COLOURS if colour in heading.people
        }
        self._seats = {c: Seat() if c in self._ids else seat for c, seat in rules.seats.items()}

    def patch(self, command: SetRules | Sit | Rise) -> None:
        """Apply a command to the table, or raise Refusal and change nothing."""
        match command:
            case SetRules(rules):
                self._home.choose({KEY: changes(self._rules, rules)})
                self._rules = rules
            case Rise(colour):
                self._keep(colour, None)
            case Sit():
                self._sit(command)

    def _sit(self, command: Sit) -> None:
        name, seat, people = command.name and command.name.strip(), command.seat, self.people
        sitter = self._home.family.member(name) if name else None
        colour = command.colour or self._colour_for(sitter)
        was = self._seats.get(colour)
        bot = seat if seat or sitter else was
        if bot and bot.bot:
            self._keep(colour, bot)
            return
        if name is None:
            sitter = people.get(colour) if was and not was.bot else self._usually_at(colour)
        # Only a seat that is nobody's in particular passes its switches on.
        switches = switches_of(seat or (was if was and not was.bot else Seat()))
        if sitter and (seat or not self._home.family.by_id(sitter.id)):
            sitter = replace(sitter, **switches)
        self._keep(colour, Seat() if sitter else Seat(**switches), sitter)

    def _keep(self, colour: Colour, seat: Seat | None, sitter: Person | None = None) -> None:
        """Fill or empty a seat, and remember that. Its sitter leaves any other."""
        left = [colour, *(c for c, each in self._ids.items() if sitter and each == sitter.id)]
        seats = {c: each for c, each in self._seats.items() if c not in left}
        people = {c: each for c, each in self.people.items() if c not in left}
        seats |= {colour: seat} if seat else {}
        people |= {colour: sitter} if sitter else {}
        chairs = {
            c: Chair(**asdict(each), name=None if each.bot else "") for c, each in seats.items()
        }
        self._home.choose({KEY: {"seats": chairs}}, {KEY: {str(c): p for c, p in people.items()}})
        self._seats, self._ids = seats, {c: each.id for c, each in people.items()}
        if sitter:
            self._usual = {c: each for c, each in self._usual.items() if each != sitter.id}
            self._usual[colour] = sitter.id

    def _usually_at(self, colour: Colour) -> Person | None:
        usual = self._usual.get(colour)
        return None if not usual or usual in self._ids.values() else self._home.family.get(usual)

    def _colour_for(self, sitter: Person | None) -> Colour:
        """Where they sit already, or their usual colour, or the first that is spare."""
        spare = [colour for colour in COLOURS if colour not in self._seats]
        if sitter:
            theirs = [c for c, each in self._ids.items() if each == sitter.id]
            theirs += [
                c for c in spare if c == person(sitter.name) or self._usual.get(c) == sitter.id
            ]
            spare = theirs + spare
        if not spare:
            raise Refusal(
                N_("All six seats are taken. Take a player or a bot off the table first.")
            )
        return spare[0]
