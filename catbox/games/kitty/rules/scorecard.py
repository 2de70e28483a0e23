"""From throws to points, retirements, the next Cat and the winner."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from catbox.core.inputs import CAT
from catbox.games.kitty.rules.levels import LIVES, first_level, next_level
from catbox.games.kitty.rules.race import catch
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import Throw, Verdict


class Standing(Struct, frozen=True, gc=False):
    """How a game stands after some throws."""

    scores: dict[str, int]
    turns: dict[str, int]  # throws as the Cat
    still_in: tuple[str, ...]
    winners: tuple[str, ...] = ()
    # In a solo game, where a mouse's score is the best level that it has beaten.
    level: int = 0  # of the next throw
    lives: dict[str, int] = {}


def points_for(verdicts: Sequence[Verdict], setup: Setup) -> list[int]:
    """What each of one throw's verdicts is worth."""
    rules, points, fined = setup.rules, [], set()
    if rules.format == "solo":
        return [0] * len(verdicts)
    for verdict in verdicts:
        if (ruling := verdict.ruling) == "escaped":
            points.append(rules.escape_points + setup.bonus(verdict.player))
        elif ruling == "trapped":
            points.append(rules.capture_points * catch(verdicts, rules))
        elif ruling in {"stayed", "excused"} or verdict.player in fined:
            points.append(0)
        else:
            points.append(-rules.penalty_points)
            if rules.one_penalty:
                fined.add(verdict.player)
    return points


class Scorecard:
    """A game's throws and its standings, which are worked out afresh after a correction."""

    def __init__(self, setup: Setup, mice: Sequence[str]) -> None:
        self.setup, self.rules = setup, setup.rules
        self.players = (CAT, *mice)
        self.throws: list[Throw] = []
        self.time_is_up = False  # or people have ended the game
        self._nothing = dict.fromkeys(self.players, 0)
        start = dict.fromkeys(self.players, self.rules.start_points)
        # After n throws.
        self.standings = [Standing(start, self._nothing, self.players)]
        self.solo = self.rules.format == "solo"
        if self.solo:
            to_beat = self.rules.to_beat or 0
            self.standings[0] = replace(
                self.standing,
                scores=self._nothing | {CAT: to_beat},
                level=first_level(to_beat),
                lives=dict.fromkeys(mice, LIVES),
            )
        self._seating = {player: player for player in self.players}
        self._left: dict[str, int] = {}  # after how many throws
        self._undone: dict[int, int] = {}  # each throw that is undone, and after how many

    @property
    def standing(self) -> Standing:
        return self.standings[-1]

    @property
    def winners(self) -> tuple[str, ...]:
        now = self.standings[-1]
        return now.winners or (self._leaders(now, now.still_in) if self.time_is_up else ())

    def seating(self) -> dict[str, str]:
        """Who sits where for the next throw. The outgoing Cat takes the incoming Cat's mouse."""
        now, outgoing = self.standing, self._seating[CAT]
        if self.rules.format != "match" or self.winners:
            return self._seating
        incoming = next(p for p in now.still_in if now.turns[p] < self.rules.throws_each)
        swap = {incoming: outgoing, outgoing: incoming}
        return {seat: swap.get(player, player) for seat, player in self._seating.items()}

    def take_seats(self) -> dict[str, str]:
        """Seat everyone for a throw, and return those who are still in."""
        self._seating, still_in = self.seating(), self.standing.still_in
        if len(still_in) == len(self.players):
            return self._seating
        return {seat: player for seat, player in self._seating.items() if player in still_in}

    def points(self, number: int) -> dict[str, int]:
        """What each player won or lost in a throw, before any score is stopped at zero."""
        throw, (before, after) = self.throws[number - 1], self.standings[number - 1 : number + 1]
        if self.solo or throw.undone or before.winners:
            return {player: after.scores[player] - before.scores[player] for player in self.players}
        return self._added(self._nothing, throw, before)

    def add(self, throw: Throw) -> None:
        self.throws.append(throw)
        self.standings.append(self._after(self.standing, throw))

    def amend(self, number: int, throw: Throw) -> None:
        self.throws[number - 1] = throw
        if throw.undone:
            self._undone[number] = len(self.throws)
        else:
            self._undone.pop(number, None)
        del self.standings[number:]
        for later in self.throws[number - 1 :]:
            self.standings.append(self._after(self.standing, later))
            self._see_off()

    def leave(self, player: str) -> None:
        self._left.setdefault(player, len(self.throws))
        self._see_off()

    def last_standing_throw(self) -> int | None:
        numbers = range(len(self.throws), 0, -1)
        return next((number for number in numbers if not self.throws[number - 1].undone), None)

    def last_undone_throw(self) -> int | None:
        """A stray undo is noticed within a throw. An older one must be asked for by number."""
        lately = [number for number, at in self._undone.items() if len(self.throws) - at <= 1]
        return lately[-1] if lately else None

    def _see_off(self) -> None:
        """Take out of the latest standing whoever left the game at that point."""
        for player, after in self._left.items():
            now = self.standing
            if after == len(self.standings) - 1 and not now.winners:
                rest = tuple(other for other in now.still_in if other != player)
                self.standings[-1] = self._crowned(replace(now, still_in=rest), rest)

    def _after(self, before: Standing, throw: Throw) -> Standing:
        # After a correction, a throw may lie beyond the end of the game or of a player's part.
        if throw.undone or before.winners:
            return before
        if self.solo:
            return self._crowned(self._after_a_level(before, throw), ())
        scores, still_in = self._added(before.scores, throw, before), before.still_in
        if min(scores.values()) <= 0:
            scores = {player: max(0, score) for player, score in scores.items()}
            if self.rules.retire is not False:
                still_in = tuple(filter(scores.get, still_in))
        turns = before.turns.copy()
        turns[throw.seating[CAT]] += 1
        return self._crowned(Standing(scores, turns, still_in), before.still_in)

    def _added(self, totals: dict[str, int], throw: Throw, before: Standing) -> dict[str, int]:
        totals, worth = totals.copy(), points_for(throw.verdicts, self.setup)
        for place, verdict in enumerate(throw.verdicts):
            if verdict.player in before.still_in:
                totals[verdict.player] += worth[place]
        return totals

    def _after_a_level(self, before: Standing, throw: Throw) -> Standing:
        """The standing after a solo throw, which costs a mouse one life at most."""
        scores, lives = before.scores.copy(), before.lives.copy()
        for verdict in throw.verdicts:
            if verdict.seat == CAT or (mouse := verdict.player) not in before.still_in:
                continue
            if verdict.ruling == "escaped":
                scores[mouse] = max(scores[mouse], throw.level)
            elif verdict.ruling not in ("stayed", "excused"):
                lives[mouse] = before.lives[mouse] - 1
        return Standing(
            scores,
            before.turns | {CAT: before.turns[CAT] + 1},
            still_in=tuple(player for player in before.still_in if lives.get(player) != 0),
            level=next_level(throw),
            lives=lives,
        )

    def _leaders(self, standing: Standing, among: Sequence[str]) -> tuple[str, ...]:
        scores = standing.scores
        if self.solo:  # a mouse with no lives left still wins, if it passed the level to beat
            mice = [p for p in self.players if scores[p] > scores[CAT] and p not in self._left]
            among = mice or [CAT]
        best = max(scores[player] for player in among)
        return tuple(player for player in among if scores[player] == best)

    def _crowned(self, standing: Standing, among: Sequence[str]) -> Standing:
        over = self._is_over(standing)
        return replace(standing, winners=self._leaders(standing, among)) if over else standing

    def _is_over(self, standing: Standing) -> bool:
        still_in = standing.still_in
        if len(still_in) <= 1:
            return True
        if self.rules.format == "match":
            return all(standing.turns[player] >= self.rules.throws_each for player in still_in)
        # With nobody retiring, a classic game would have no end.
        is_classic = self.rules.format in (None, "classic")
        return CAT not in still_in or (is_classic and not standing.scores[CAT])
