"""The score sheet: each round that was scored, for pages, events and history alike."""

from msgspec import Struct

from catbox.games.cards.rules.match import Match, lowest
from catbox.games.cards.rules.settings import Colour


class RoundResult(Struct, frozen=True):
    round: int  # from 1
    hands: dict[Colour, tuple[int, ...]]  # of those who were still in
    totals: dict[Colour, int]
    winners: tuple[Colour, ...]
    scores: dict[Colour, int]  # everyone's, after this round


def sheet_of(match: Match) -> tuple[RoundResult, ...]:
    sheet, scores = [], dict.fromkeys(match.players, 0)
    for number, result in enumerate(match.results, 1):
        totals = result.totals
        scores = {player: score + totals.get(player, 0) for player, score in scores.items()}
        sheet.append(RoundResult(number, result.hands, totals, lowest(totals), scores))
    return tuple(sheet)
