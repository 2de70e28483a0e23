"""What a stored heat comes to, for each seat."""

from catbox.core.inputs import CAT
from catbox.core.saved import Saved
from catbox.core.time import to_ms
from catbox.games.kitty.history.announced import announced, standing_throws
from catbox.games.kitty.party.messages import HeatResult, Tally
from catbox.games.kitty.rules.verdicts import Throw

FAULTS = ("false_start", "broke_freeze", "early_bowl")


def result_of(saved: Saved) -> HeatResult:
    """A game's result, leaving out anyone who was dropped from it."""
    card, throws = announced(saved).card, standing_throws(saved)
    scores = card.standing.scores
    seats = {player: _tally(player, scores[player], throws) for player in card.standing.still_in}
    return HeatResult(0, bool(card.winners), len(throws), seats)


def _tally(player: str, score: int, throws: list[Throw]) -> Tally:
    escapes = catches = stills = faults = 0
    reactions = []
    for throw in throws:
        own = [verdict for verdict in throw.verdicts if verdict.player == player]
        rulings = {verdict.ruling for verdict in own}
        escapes += "escaped" in rulings
        faults += sum(verdict.ruling in FAULTS for verdict in own)
        if throw.seating[CAT] == player and "trapped" in rulings:
            catches += sum(verdict.ruling == "captured" for verdict in throw.verdicts)
        if throw.seating.get(throw.die) == player:
            stills += bool(rulings) and rulings <= {"captured", "stayed"}
        # People may let a false start off as an escape, but its time is then no reaction.
        reactions += [v.reaction or 0 for v in own if v.ruling == "escaped" and not v.overruled]
    quickest = min((round(to_ms(each)) for each in reactions if each > 0), default=None)
    return Tally(score, escapes, catches, stills, faults, quickest)
