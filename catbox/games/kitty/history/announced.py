"""Stored games of Kitty Cat, by the verdicts that were announced rather than by judging anew."""

from typing import NamedTuple

from msgspec import DecodeError
from msgspec.structs import replace

from catbox.core.errors import Refusal
from catbox.core.saved import Saved
from catbox.games.kitty.rules.events import Correction
from catbox.games.kitty.rules.record import as_announced, pages_of, setup_of
from catbox.games.kitty.rules.scorecard import Scorecard
from catbox.games.kitty.rules.settings import Setup
from catbox.games.kitty.rules.verdicts import Throw


class Announced(NamedTuple):
    setup: Setup
    card: Scorecard  # with the corrections
    uncorrected: list[Throw]
    corrections: list[Correction]


def announced(saved: Saved) -> Announced:
    try:
        setup, pages = setup_of(saved.heading), pages_of(saved)
    except DecodeError:
        raise Refusal("This game was stored by a newer catbox. Upgrade to read it.") from None
    throws = [throw for page in pages for throw in page.throws]
    corrections = [e for page in pages for e in page.events if isinstance(e, Correction)]
    return Announced(setup, as_announced(saved), throws, corrections)


def standing_throws(saved: Saved) -> list[Throw]:
    """Without what was undone, or what a correction left beyond a player's or the game's end."""
    card = announced(saved).card
    return [
        replace(throw, verdicts=tuple(v for v in throw.verdicts if before.scores[v.player]))
        for throw, before in zip(card.throws, card.standings, strict=False)
        if not throw.undone and not before.winners
    ]
