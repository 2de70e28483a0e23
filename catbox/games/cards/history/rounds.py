"""A stored match, round by round."""

from catbox.core.saved import Saved
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.sheet import RoundResult, sheet_of


def rounds(saved: Saved) -> tuple[RoundResult, ...]:
    """Only those that were scored, whose cards the whole table has seen."""
    return sheet_of(Match.replay(saved))
