"""Who is ahead, when the heats are not all one size.

A heat's own scores cannot be added up: with six mice there is more to catch than with three. So
a heat is worth the share of the others in it that a child beat. That averages a half in a heat of
any size, and a half is also what a missed heat is worth.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec import Struct

from catbox.games.kitty.party.messages import Tally
from catbox.games.kitty.party.party import FINAL, Heat, Party

HALF = Fraction(1, 2)


class Ranked(Struct, frozen=True):
    """One child's line in the standings."""

    id: str
    name: str
    place: int | None  # shared by equals; None for a child who has not played
    points: int  # 0 to 100 for each round
    heats: int
    missed: int  # heats fewer than the most that anyone has played, each worth 50
    wins: int
    here: bool


@dataclass
class _Total:
    ahead: Fraction = Fraction(0)  # of the half that any heat is worth on average
    margin: Fraction = Fraction(0)  # points a throw above the heat's mean, which breaks ties
    wins: int = 0
    heats: list[Heat] = field(default_factory=list)


def counted(heat: Heat) -> Iterator[tuple[str, Tally]]:
    return (
        (child, tally) for child, tally in heat.tallies().items() if child not in heat.uncounted
    )


def standings(party: Party) -> list[Ranked]:
    """After the rounds so far, best first. The final is not in them."""
    totals = {child: _Total() for child in party.children}
    for heat in party.heats:
        if heat.round != FINAL and heat.result:
            _add(heat, heat.result.throws, totals)
    most = max((len(total.heats) for total in totals.values()), default=0)
    merits = {child: (bool(t.heats), t.ahead, t.margin) for child, t in totals.items()}
    table: list[Ranked] = []
    for row, child in enumerate(sorted(totals, key=merits.__getitem__, reverse=True), 1):
        total = totals[child]
        level = table and merits[table[-1].id] == merits[child]
        table.append(
            Ranked(
                id=child,
                name=party.rows[child].name,
                place=None if not total.heats else table[-1].place if level else row,
                points=round(100 * (most * HALF + total.ahead)) if total.heats else 0,
                heats=len(total.heats),
                missed=most - len(total.heats) if total.heats else 0,
                wins=total.wins,
                here=party.rows[child].here,
            )
        )
    return table


def _add(heat: Heat, throws: int, totals: dict[str, _Total]) -> None:
    scores = [tally.score for tally in heat.tallies().values()]
    for child, tally in counted(heat):
        total, others = totals.get(child, _Total()), len(scores) - 1
        total.heats.append(heat)
        if others:
            beaten, level = sum(s < tally.score for s in scores), scores.count(tally.score) - 1
            total.ahead += Fraction(2 * beaten + level - others, 2 * others)
            total.margin += (tally.score - Fraction(sum(scores), len(scores))) / max(throws, 1)
            total.wins += tally.score == max(scores)


def places(party: Party, table: list[Ranked]) -> dict[str, int]:
    """At the end, best first: the finalists by their scores in it, then the rest by the table."""
    final = dict(counted(party.final)) if party.final else {}
    merits = {
        row.id: (0, -final[row.id].score) if row.id in final else (1, row.place or 0)
        for row in table
        if row.place or row.id in final
    }
    order = sorted(merits.values())
    return {
        child: order.index(merits[child]) + 1 for child in sorted(merits, key=merits.__getitem__)
    }
