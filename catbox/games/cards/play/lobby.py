"""Before a match: who sits where, and by what rules."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import asdict, replace

from catbox.core.errors import Refusal, quoted
from catbox.core.game import Opening
from catbox.core.inputs import CAT, check_name
from catbox.games.cards.play.commands import Rise, SetUp, Sit
from catbox.games.cards.rules.settings import CardRules, Colour, Level, Seat, TableRules

COLOURS: tuple[Colour, ...] = get_args(Colour)


def family(names: dict[str, str]) -> dict[str, str]:
    """By colour. There is no Cat here, so whoever has that seat takes the first spare colour."""
    seated = {str(colour): names[colour] for colour in COLOURS if names.get(colour)}
    spare = [colour for colour in COLOURS if colour not in seated]
    return seated | {spare[0]: names[CAT]} if spare and names.get(CAT) else seated


def seat_table(
    rules: CardRules,
    names: dict[str, str],
    people: int | None,
    against: Sequence[Level],
    *,
    only_bots: bool,
) -> CardRules:
    """The seats in the settings, or else the family; then as many people and bots as are asked."""
    if only_bots and not (rules.seats or people or against):
        return replace(rules, seats=dict(zip(COLOURS, map(Seat, get_args(Level)), strict=False)))
    usual = rules.seats or {c: Seat() for c in COLOURS if c in family(names)} or {"red": Seat()}
    persons = {colour: seat for colour, seat in usual.items() if not seat.bot}
    bots = {} if against else {colour: seat for colour, seat in usual.items() if seat.bot}
    if people:
        persons = dict(list(persons.items())[:people])
    seats = persons | bots
    joining = [Seat()] * ((people or 0) - len(persons)) + [Seat(level) for level in against]
    if len(seats) + len(joining) == 1:
        joining.append(Seat() if rules.real_cards else Seat("sound"))
    spare = [colour for colour in COLOURS if colour not in seats]
    if len(joining) > len(spare):
        raise Refusal("The table has six seats. Ask for fewer players or fewer bots.")
    seats |= dict(zip(spare, joining, strict=False))
    if only_bots:
        seats = {colour: Seat(seat.bot or "sound") for colour, seat in seats.items()}
    return replace(rules, seats=seats)


def check_table(rules: CardRules) -> None:
    if len(rules.seats) < 2:
        raise Refusal("The game needs two players or more. Add a player or a bot.")
    if rules.real_cards and any(seat.bot for seat in rules.seats.values()):
        raise Refusal("A bot cannot hold real cards. Take the bots off the table.")


class Lobby:
    def __init__(self, rules: CardRules, opening: Opening) -> None:
        self._table: TableRules = rules
        self._seats = dict(rules.seats)
        self._names = family(opening.names)
        for colour in COLOURS:
            if colour in opening.bots and not self._seats.get(colour, Seat()).bot:
                self._seats[colour] = Seat(bot="sound")

    @property
    def rules(self) -> CardRules:
        seats = {colour: self._seats[colour] for colour in COLOURS if colour in self._seats}
        return replace(CardRules(**asdict(self._table)), seats=seats)

    @property
    def names(self) -> dict[str, str]:
        """A bot never takes the name of whoever usually has its colour."""
        return {c: self._names.get(c, "") for c, seat in self._seats.items() if not seat.bot}

    def adopt(self, rules: CardRules, names: dict[str, str]) -> None:
        """After carrying on with a match, the same people are likely to want another."""
        self._table, self._seats = rules, dict(rules.seats)
        moved = {name.casefold() for name in names.values()}
        self._names = {c: name for c, name in self._names.items() if name.casefold() not in moved}
        self._names |= {colour: name for colour, name in names.items() if name}

    def obey(self, command: SetUp | Sit | Rise) -> None:
        match command:
            case SetUp(rules):
                self._table = rules
            case Rise(colour):
                self._seats.pop(colour, None)
            case Sit(colour, name, seat):
                if name is not None:
                    self._rename(colour, name.strip())
                self._seats[colour] = seat or self._seats.get(colour, Seat())

    def _rename(self, colour: Colour, name: str) -> None:
        if name:
            check_name(name)
        others = [other for other in COLOURS if other != colour]
        same = [c for c in others if self._names.get(c, "").casefold() == name.casefold()]
        if name and (name.casefold() in others or any(c in self._seats for c in same)):
            raise Refusal(f"Two players would be called {quoted(name)}. Change one name.")
        for other in same:
            self._names.pop(other, None)
        self._names[colour] = name
