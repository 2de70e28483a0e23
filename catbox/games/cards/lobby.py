"""Before a match: who sits where, and by what rules."""

from msgspec.structs import asdict, replace

from catbox.core.mat import check_name
from catbox.core.refusal import Refusal, quoted
from catbox.games.cards.commands import Rise, SetUp, Sit
from catbox.games.cards.rules import CardRules, Colour, Seat, TableRules
from catbox.games.cards.seating import COLOURS, family
from catbox.games.stage import Opening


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
