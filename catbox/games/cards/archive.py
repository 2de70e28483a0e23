"""How the journal reads a stored match of Cats Chase Mice."""

from collections.abc import Iterator
from typing import Any

from msgspec import Raw

from catbox.core.saved import Archive, Saved
from catbox.games.cards.rules.match import Match


def _details(saved: Saved) -> dict[str, Any]:
    """The pages hold the deal, which is a secret until the match is over."""
    pages = [Raw(page) for page in saved.pages] if saved.outcomes[-1].over else None
    return {"rounds": Match.replay(saved).sheet, "pages": pages}


def _adds_up(saved: Saved) -> bool:
    return Match.replay(saved).outcome().scores == saved.outcomes[-1].scores


def _story(saved: Saved) -> Iterator[str]:
    names, sheet = saved.heading.shown_names(), Match.replay(saved).sheet
    for scored in sheet:
        yield f"\nRound {scored.round}"
        for player, hand in scored.hands.items():
            sums = f"{scored.totals[player]:2}, score {scored.scores[player]}"
            lowest = " (lowest)" * (player in scored.winners)
            yield f"  {' '.join(map(str, hand))} = {sums}: {names[player]}{lowest}"
    if not sheet:
        yield "No round was scored."


ARCHIVE = Archive(details=_details, adds_up=_adds_up, story=_story)
