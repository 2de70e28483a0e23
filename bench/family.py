"""Is it an even game? Two adults and two children play match after match.

The players' speeds are the bots', and are assumed. The box starts knowing only who is little.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from math import log
from pathlib import Path
from random import Random

from bench.figures import Figure
from catbox.core.family import Person
from catbox.core.inputs import BOWL, CAT, Edge
from catbox.core.time import SECOND, from_ms
from catbox.games.kitty.bots import BOWL_TRAVEL, SPEEDS, SPREAD
from catbox.games.kitty.play.caller import Suspense
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.handicap import learnt
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Handicap, Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline

AGES = {"cat": "adult", "red": "adult", "yellow": "seven", "green": "four"}
YOUNGEST = "green"
FAMILIES, WARM_UP, COUNTED = 100, 3, 10  # so 1,000 matches count
BETWEEN_NUMBERS = 4 * SECOND  # long enough for a slip to be put right

# A player's median reaction in ms, given their seat, or None if they never move.
Reaction = Callable[[str, str], float | None]


def usual(player: str, seat: str) -> float | None:
    return SPEEDS[AGES[player]][0]


def play(
    people: dict[str, Person], seed: str, reaction: Reaction = usual, reach_ms: float | None = None
) -> Scorecard:
    """With `reach_ms` the Cat calls aloud: no bell rings, and big players start that much later."""
    handicaps = {player: Handicap(each.lag_ms, each.bonus) for player, each in people.items()}
    setup = Setup(
        Rules(caller="box" if reach_ms is None else "voice").for_live_play(), handicaps=handicaps
    )
    mice = [player for player in AGES if player != CAT]
    timeline, suspense, dice = Timeline(setup, mice), Suspense(setup.pace, seed), Random(seed)
    card, now = timeline.card, 0
    while not card.winners:
        timeline.add(Edge(now, name, name != BOWL) for name in (*mice, BOWL))
        now += SECOND
        die, seating, throws = suspense.colour(), card.seating(), len(card.throws)
        timeline.add([Roll(now, die)])
        while len(card.throws) == throws:
            now += SECOND
            number, wait = suspense.number(), suspense.wait_for_the_bell(setup, list(AGES))
            delay, starts = wait if reach_ms is None else from_ms(reach_ms), {}
            for seat, player in seating.items():
                median, slip = reaction(player, seat), SPEEDS[AGES[player]][1]
                may_move = number == 1 and seat != die
                if median and (may_move or dice.random() < slip):
                    signal = now + (0 if setup.goes_on_one(player) else delay)
                    starts[seat] = signal + from_ms(dice.lognormvariate(log(median), SPREAD))
            timeline.add([Call(now, number, wait if reach_ms is None else 0)])
            timeline.add(
                Edge(at + BOWL_TRAVEL, BOWL, True) if seat == CAT else Edge(at, seat, False)
                for seat, at in starts.items()
            )
            now += BETWEEN_NUMBERS
            timeline.advance(now)
            timeline.add(Edge(now, seat, True) for seat in mice)
        now += SECOND
    return card


def evenings(
    families: int,
    reaction: Reaction = usual,
    little: tuple[str, ...] = ("yellow", "green"),
    reach_ms: float | None = None,
) -> Iterator[Scorecard]:
    """Each family's matches from its fourth on."""
    for family in range(families):
        people = {player: Person(player, little=True) for player in little}
        for match in range(WARM_UP + COUNTED):
            card = play(people, f"family {family}/{match}", reaction, reach_ms)
            people = {player: learnt(each, player, card) for player, each in people.items()}
            if match >= WARM_UP:
                yield card


def wins(cards: list[Scorecard]) -> dict[str, float]:
    """A shared win is shared out."""
    won = Counter[str]()
    for card in cards:
        won.update(dict.fromkeys(card.winners, 1 / len(card.winners)))
    return {player: won[player] / len(cards) for player in AGES}


def is_even(shares: dict[str, float]) -> bool:
    return all(0.15 <= share <= 0.35 for share in shares.values())


def escapes(cards: list[Scorecard], player: str) -> float:
    """Of the throws in which this mouse was free to run, and the bowl came down on "One"."""
    races = [
        verdict.ruling
        for card in cards
        for throw in card.throws
        for verdict in throw.verdicts
        if verdict.player == player
        and verdict.seat != throw.die
        and verdict.ruling in ("escaped", "captured")
        and throw.landing
    ]
    return races.count("escaped") / len(races)


def gain_by_trying(player: str, matches: int) -> float:
    """Points a match, for reacting a fifth sooner under the same handicaps."""
    people = {"yellow": Person("yellow", lag_ms=130), "green": Person("green", lag_ms=360)}

    def quicker(who: str, seat: str) -> float:
        return SPEEDS[AGES[who]][0] * (0.8 if who == player else 1)

    def total(reaction: Reaction) -> int:
        cards = (play(people, f"trying/{n}", reaction) for n in range(matches))
        return sum(card.standing.scores[player] for card in cards)

    return (total(quicker) - total(usual)) / matches


def never_moves(player: str, seat: str) -> float | None:
    return None if player == YOUNGEST and seat != CAT else usual(player, seat)


def measure(scratch: Path) -> Iterator[Figure]:
    cards = list(evenings(FAMILIES))
    shares = wins(cards)
    found = ", ".join(f"{AGES[player]} {share:.1%}" for player, share in shares.items())
    yield Figure(f"wins in {len(cards):,} matches", found, "each 15% to 35%", is_even(shares))
    share = escapes(cards, YOUNGEST)
    yield Figure("the youngest escapes", f"{share:.1%} of her races", "a third", share >= 1 / 3)
    out = sum(len(card.standing.still_in) < len(AGES) for card in cards)
    yield Figure("matches with someone out", str(out), "none", not out)
    gains = {AGES[player]: gain_by_trying(player, 200) for player in ("red", "yellow", "green")}
    found = ", ".join(f"{age} {gain:+.0f}" for age, gain in gains.items())
    yield Figure("points for being a fifth quicker", found, "above 0", min(gains.values()) > 0)
    share = wins(list(evenings(30, never_moves)))[YOUNGEST]
    yield Figure("a little mouse that never moves wins", f"{share:.1%}", "under 1%", share < 0.01)
    found = ", ".join(f"{AGES[p]} {s:.1%}" for p, s in wins(list(evenings(30, little=()))).items())
    yield Figure("wins with nobody marked little", found)
