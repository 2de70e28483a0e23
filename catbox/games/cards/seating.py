"""Who sits at the card table when nobody has picked a seat by hand."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from catbox.core.mat import CAT
from catbox.core.refusal import Refusal
from catbox.games.cards.rules import CardRules, Colour, Level, Seat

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
