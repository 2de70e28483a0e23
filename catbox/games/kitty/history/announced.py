"""Stored games of Kitty Cat, by the verdicts that were announced rather than by judging anew."""

from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.inputs import person
from catbox.core.saved import Heading, Saved
from catbox.games.kitty.report import Score, score_card
from catbox.games.kitty.rules.events import Correction
from catbox.games.kitty.rules.record import as_announced, pages_of, setup_of
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import Throw
from catbox.games.kitty.text import label

CUT_SHORT = "The rest of this game's record does not follow from this much, and is left out."


class Announced(NamedTuple):
    """A stored game, read back with the verdicts that were given at the time."""

    setup: Setup
    card: Scorecard  # with the corrections
    uncorrected: list[Throw]
    corrections: list[Correction]
    saved: Saved  # the pages that all this comes from
    whole: bool

    @property
    def score(self) -> Score:
        score = score_card(self.card, self.setup)
        return score if self.whole else replace(score, notices=(CUT_SHORT,))

    def with_nicknames(self) -> "Announced":
        """With each player named as at the table. Programs know a nameless one by their seat."""
        played = setup_of(self.saved.heading)
        names = {player: label(played, player, player) for player in self.card.players}
        if len(set(map(person, names.values()))) < len(names):  # an old game with two of a name
            names = self.saved.heading.shown_names()
        return self._replace(setup=replace(self.setup, names=names))


def shown_setup(heading: Heading) -> Setup:
    """A game's set-up with names that all differ. A player with none goes by their seat."""
    plain = heading.plain_names()
    names = {p: name for p, name in plain.items() if heading.players[p] or name != p}
    return replace(setup_of(heading), names=names)


def _adds_up(saved: Saved) -> Scorecard | None:
    """The scorecard, if the throws are in order and come to the scores that were stored."""
    try:
        card = as_announced(saved)
    except Exception:  # a wrong record can fail in any way
        return None
    in_order = all(one.rolled <= later.rolled for one, later in pairwise(card.throws))
    agreed = all(last.scores == card.standing.scores for last in saved.outcomes[-1:])
    return card if in_order and agreed else None


def announced(saved: Saved) -> Announced:
    """Read as much of a stored game as is sound."""
    card = _adds_up(saved)
    if not (whole := card is not None):
        saved = saved.as_far_as(lambda part: _adds_up(part) is not None)
        card = _adds_up(saved) if saved.pages else None
    if card is None:
        raise Refusal(
            "This game's record cannot be read. If a newer catbox stored it, upgrade to read it."
        )
    pages = pages_of(saved)
    throws = [throw for page in pages for throw in page.throws]
    corrections = [e for page in pages for e in page.events if isinstance(e, Correction)]
    return Announced(shown_setup(saved.heading), card, throws, corrections, saved, whole)


def standing_throws(saved: Saved) -> list[Throw]:
    """The throws that count: not undone, nor left beyond the end by a correction."""
    card = announced(saved).card
    return [
        replace(throw, verdicts=tuple(v for v in throw.verdicts if v.player in before.still_in))
        for throw, before in zip(card.throws, card.standings, strict=False)
        if not throw.undone and not before.winners
    ]
