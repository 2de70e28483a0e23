"""Before a match: who sits where, and by what rules."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal, quoted
from catbox.core.family import Person
from catbox.core.game import Context, Opening
from catbox.core.inputs import check_name, person
from catbox.core.language import _
from catbox.games.cards.play.commands import Rise, SetUp, Sit
from catbox.games.cards.rules.record import KEY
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
    """The last seats, or else Kitty Cat's players; then as many people and bots as are asked."""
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
        raise Refusal(_("The game needs two players or more. Add a player or a bot."))
    if rules.real_cards and any(seat.bot for seat in rules.seats.values()):
        raise Refusal(_("A bot cannot hold real cards. Take the bots off the table."))


class Lobby:
    """A seat holds a name. The switches that go with the name are the family's to keep."""

    def __init__(self, context: Context, settings: CardSettings, opening: Opening) -> None:
        self._context = context
        self._table = table_of(settings)
        self._usual = by_colour(opening.names)  # who is meant by a colour alone
        names = settings.names(opening.names)
        self._chairs = {c: replace(chair, name=names.get(c)) for c, chair in settings.seats.items()}
        for colour in COLOURS:
            if colour in opening.bots and not self._chairs.get(colour, Chair()).bot:
                self._chairs[colour] = Chair("sound")

    @property
    def rules(self) -> CardRules:
        seats = {c: self._seat(self._chairs[c]) for c in COLOURS if c in self._chairs}
        return CardRules(**asdict(self._table), seats=seats)

    @property
    def names(self) -> dict[str, str]:
        return {colour: chair.name for colour, chair in self._chairs.items() if chair.name}

    def adopt(self, rules: CardRules, names: Mapping[str, str]) -> None:
        """After carrying on with a match, the same people are likely to want another."""
        self._table = table_of(rules)
        self._chairs = {
            colour: Chair(**asdict(seat), name=None if seat.bot else names[colour])
            for colour, seat in rules.seats.items()
        }

    def obey(self, command: SetUp | Sit | Rise) -> None:
        match command:
            case SetUp(rules):
                self._table = rules
                self._context.home.choose({KEY: rules})
                return
            case Rise(colour):
                self._chairs.pop(colour, None)
            case Sit(colour, name, seat):
                name = name and name.strip()
                self._sit(colour or self._colour_for(name), name, seat)
        # A person's switches are left out, or they would stay behind when the person goes.
        seats = {
            c: Chair(name=each.name) if each.name else each for c, each in self._chairs.items()
        }
        self._context.home.choose({KEY: {"seats": seats}})

    def renamed(self, old: str, new: str) -> None:
        if colour := self._colour_of(old):
            self._chairs[colour] = Chair(name=new)
        self._usual = {c: new if person(n) == person(old) else n for c, n in self._usual.items()}

    def _sit(self, colour: Colour, name: str | None, seat: Seat | None) -> None:
        chair = self._chairs.get(colour, Chair())
        if (seat and seat.bot) or (chair.bot and seat is None and not name):
            self._chairs[colour] = Chair(**asdict(seat)) if seat else chair
            return
        if name is None:
            usual = self._usual.get(colour, "")
            name = chair.name if chair.name is not None else "" if self._colour_of(usual) else usual
        # Only a seat that is nobody's in particular passes its switches on.
        switches = switches_of(seat or (Seat() if chair.name or chair.bot else chair))
        if not name:
            self._chairs[colour] = Chair(**switches, name="")
            return
        check_name(name)
        if person(name) in COLOURS and person(name) != colour:
            raise Refusal(
                _("Two players would be called {name}. Change one name.", name=quoted(name))
            )
        was = self._colour_of(name)
        known = self._person(self._chairs[was]) if was else self._context.family.get(name)
        sitter = replace(known or Person(name), **(switches if seat or not known else {}))
        self._context.keep_person(sitter)
        if was:
            del self._chairs[was]
        self._chairs[colour] = Chair(name=sitter.name)
        self._usual = {c: n for c, n in self._usual.items() if person(n) != person(name)}
        self._usual[colour] = sitter.name

    def _colour_for(self, name: str | None) -> Colour:
        """Where they sit already, or their usual colour, or the first that is spare."""
        if seated := self._colour_of(name or ""):
            return seated
        spare = [colour for colour in COLOURS if colour not in self._chairs]
        if not spare:
            raise Refusal(_("All six seats are taken. Take a player or a bot off the table first."))
        theirs = [c for c in spare if name and person(name) in (c, person(self._usual.get(c, "")))]
        return (theirs or spare)[0]

    def _colour_of(self, name: str) -> Colour | None:
        chairs = self._chairs.items()
        return next((c for c, at in chairs if at.name and person(at.name) == person(name)), None)

    def _person(self, chair: Chair) -> Person | None:
        if not chair.name:
            return None
        return self._context.family.get(chair.name) or Person(chair.name, **switches_of(chair))

    def _seat(self, chair: Chair) -> Seat:
        return Seat(chair.bot, **switches_of(self._person(chair) or chair))
