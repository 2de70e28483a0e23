"""How much help a little one needs, learnt from each game that they finish.

A trapped mouse never shows how late it was, so this goes by who won each race, not by times.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from catbox.core.family import Person
from catbox.core.inputs import CAT
from catbox.core.time import to_ms
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import SHORTEST_WAIT_MS

SWING_MS = 500  # of lag: about what lies between winning every race and winning none
LONGEST_LAG_MS, LARGEST_BONUS = 800, 50
ESCAPES_A_THROW = 0.2  # of a little one, roughly
# A bonus makes a score swing widely, so a little one who is level on average wins too often.
SHORTFALL_A_THROW = 1.0
BONUS_IN_PLACE_OF_THE_BELL = 25
REACH_MS = 300  # that hands on heads cost a big player; assumed, since no sensor sees them
FEWEST_RACES = 4
LEAST_WEIGHT = 0.2  # of the latest game, since children grow


def learnt(person: Person, player: str, card: Scorecard) -> Person:
    """The person with their handicap adjusted, unless the change is too small to announce."""
    races = list(_races(player, card))
    if not (person.little and person.learns) or len(races) < FEWEST_RACES:
        return person
    weight = max(1 / (person.games_learnt + 1.5), LEAST_WEIGHT)
    gap = sum(start + (0.5 - won) * SWING_MS for start, won in races) / len(races)
    lag = min(max(person.lag_ms + weight * (gap - person.lag_ms), 0), LONGEST_LAG_MS)
    bonus = min(max(person.bonus + weight * _bonus_wanting(player, card), 0), LARGEST_BONUS)
    if person.lag_ms >= SHORTEST_WAIT_MS > lag:  # points must now do what the bell did
        bonus = max(bonus, BONUS_IN_PLACE_OF_THE_BELL)
    return replace(
        person,
        lag_ms=round(lag, -1) if abs(lag - person.lag_ms) >= 20 else person.lag_ms,
        bonus=round(bonus) if abs(bonus - person.bonus) >= 2 else person.bonus,
        games_learnt=person.games_learnt + 1,
    )


def _races(player: str, card: Scorecard) -> Iterator[tuple[float, bool]]:
    """Each race against a big player: the start that the bell gave, in ms, and who won."""
    for throw in card.throws:
        if throw.undone or throw.landing is None:
            continue
        wait = REACH_MS if card.rules.caller == "voice" else to_ms(throw.wait)
        start = wait if card.setup.goes_on_one(player) else 0
        cat = throw.seating[CAT]
        for verdict in throw.verdicts:
            if verdict.seat == throw.die or verdict.ruling not in ("escaped", "captured"):
                continue
            if player == verdict.player and cat not in card.setup.handicaps:
                yield start, verdict.ruling == "escaped"
            elif player == cat and verdict.player not in card.setup.handicaps:
                yield start, verdict.ruling == "captured"


def _bonus_wanting(player: str, card: Scorecard) -> float:
    """How much more bonus would even the totals. They compare only in a match."""
    big = [other for other in card.standing.still_in if other not in card.setup.handicaps]
    if card.rules.format != "match" or not big:
        return 0
    points = [card.points(number) for number in range(1, len(card.throws) + 1)]
    totals = {each: sum(won[each] for won in points) for each in card.players}
    throws = sum(card.standing.turns.values())
    behind = sum(totals[other] for other in big) / len(big) - totals[player]
    return (behind / throws - SHORTFALL_A_THROW) / ESCAPES_A_THROW
