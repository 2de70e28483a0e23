"""From throws to points, retirements, the next Cat and the winner."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.inputs import CAT
from catbox.games.kitty.rules.race import catch
from catbox.games.kitty.rules.settings import Rules
from catbox.games.kitty.rules.verdicts import Throw, Verdict


class Standing(Struct, frozen=True):
    scores: dict[str, int]
    turns: dict[str, int]  # throws as the Cat
    points: dict[str, int]  # from the throw that led here
    winners: tuple[str, ...] = ()

    @property
    def still_in(self) -> list[str]:
        return [player for player, score in self.scores.items() if score > 0]

    def leaders(self, among: Sequence[str]) -> tuple[str, ...]:
        best = max(self.scores[player] for player in among)
        return tuple(player for player in among if self.scores[player] == best)


def points_for(verdict: Verdict, throw: Throw | None, rules: Rules) -> int:
    match verdict.ruling:
        case "escaped":
            return rules.escape_points
        case "trapped":
            return rules.capture_points * catch(throw.verdicts if throw else (), rules)
        case "stayed" | "excused":
            return 0
        case _:
            return -rules.penalty_points


class Scorecard:
    """Every standing is worked out from the throws, so a correction flows through to the end."""

    def __init__(self, rules: Rules, mice: Sequence[str]) -> None:
        self.rules = rules
        self.players = (CAT, *mice)
        self.throws: list[Throw] = []
        self.time_is_up = False
        self._nothing = dict.fromkeys(self.players, 0)
        start = dict.fromkeys(self.players, rules.start_points)
        self.standings = [Standing(start, self._nothing, self._nothing)]  # after n throws
        self._seating = {player: player for player in self.players}

    @property
    def standing(self) -> Standing:
        return self.standings[-1]

    @property
    def winners(self) -> tuple[str, ...]:
        now = self.standing
        return now.winners or (now.leaders(now.still_in) if self.time_is_up else ())

    def seating(self) -> dict[str, str]:
        """Who sits where for the next throw. The outgoing Cat takes the incoming Cat's mouse."""
        now, outgoing = self.standing, self._seating[CAT]
        if self.rules.format != "match" or now.winners:
            return self._seating
        incoming = next(p for p in now.still_in if now.turns[p] < self.rules.throws_each)
        swap = {incoming: outgoing, outgoing: incoming}
        return {seat: swap.get(player, player) for seat, player in self._seating.items()}

    def take_seats(self) -> dict[str, str]:
        """Seat everyone for a throw, and return those who have not retired."""
        self._seating, scores = self.seating(), self.standing.scores
        return {seat: player for seat, player in self._seating.items() if scores[player] > 0}

    def add(self, throw: Throw) -> None:
        self.throws.append(throw)
        self.standings.append(self._after(self.standing, throw))

    def amend(self, number: int, throw: Throw) -> None:
        self.throws[number - 1] = throw
        del self.standings[number:]
        for later in self.throws[number - 1 :]:
            self.standings.append(self._after(self.standing, later))

    def last_standing_throw(self) -> int | None:
        numbers = range(len(self.throws), 0, -1)
        return next((number for number in numbers if not self.throws[number - 1].undone), None)

    def _after(self, before: Standing, throw: Throw) -> Standing:
        # After a correction, a throw may lie beyond the end of the game or of a player's part.
        if throw.undone or before.winners:
            return replace(before, points=self._nothing)
        points = self._nothing.copy()
        for verdict in throw.verdicts:
            if before.scores[verdict.player] > 0:
                points[verdict.player] += points_for(verdict, throw, self.rules)
        scores = {player: max(0, was + points[player]) for player, was in before.scores.items()}
        cat = throw.seating[CAT]
        after = Standing(scores, before.turns | {cat: before.turns[cat] + 1}, points)
        if self._is_over(after):
            return replace(after, winners=after.leaders(before.still_in))
        return after

    def _is_over(self, standing: Standing) -> bool:
        still_in = standing.still_in
        if len(still_in) <= 1:
            return True
        if self.rules.format == "match":
            return all(standing.turns[player] >= self.rules.throws_each for player in still_in)
        return CAT not in still_in
