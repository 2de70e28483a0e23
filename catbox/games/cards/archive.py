"""How the journal reads a stored match of Cats Chase Mice."""

from collections.abc import Iterator
from typing import Any

from msgspec import Raw

from catbox.core.saved import Archive, Saved
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.sheet import RoundResult, sheet_of


def rounds(saved: Saved) -> tuple[RoundResult, ...]:
    """Only those that were scored, whose cards the whole table has seen."""
    return sheet_of(Match.replay(saved))


def _details(saved: Saved) -> dict[str, Any]:
    """The pages hold the deal, which is a secret until the match is over."""
    over = saved.outcomes[-1].over
    return {"rounds": rounds(saved), "pages": [Raw(page) for page in saved.pages] if over else None}


def _adds_up(saved: Saved) -> bool:
    return Match.replay(saved).outcome().scores == saved.outcomes[-1].scores


def _story(saved: Saved) -> Iterator[str]:
    names, sheet = saved.heading.shown_names(), rounds(saved)
    for scored in sheet:
        yield f"\nRound {scored.round}"
        for player, hand in scored.hands.items():
            sums = f"{scored.totals[player]:2}, score {scored.scores[player]}"
            lowest = " (lowest)" * (player in scored.winners)
            yield f"  {' '.join(map(str, hand))} = {sums}: {names[player]}{lowest}"
    if not sheet:
        yield "No round was scored."


ARCHIVE = Archive(details=_details, adds_up=_adds_up, story=_story)
