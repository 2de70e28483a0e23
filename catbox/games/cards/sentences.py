"""Telling the table what happened. Only public events come here, so nothing said is a secret."""

from collections.abc import Sequence

from catbox.core.cues import Word
from catbox.games.cards import events as e
from catbox.games.cards.deck import PLACES, title
from catbox.games.cards.lines import line
from catbox.games.cards.rules import Colour
from catbox.games.cards.show import Show
from catbox.games.script import Line


def sentence(event: e.Public, show: Show) -> Line | None:
    """The text says which card went where, for those who cannot see it move."""
    match event:
        case e.Shuffled():
            return Line("The discards are shuffled into a new pile.", ("cards_shuffle",))
        case e.Revealed():
            return line("cards_reveal")
        case e.Dealt() | e.Shown() | e.Ended(knocked=False):
            return None
    who, name = show.called(event.player), show.name(event.player)
    words: tuple[Word, ...] = ("fx_card",)
    match event:
        case e.Drew():
            text = "draws a card."
        case e.Took(_, slot, card, old):
            text = (
                f"takes the {card} as their {PLACES[slot]} card, and throws away the {title(old)}."
            )
            words += (name, "cards_takes", card)
        case e.Kept(_, slot, old):
            text = f"keeps it as their {PLACES[slot]} card, and throws away the {title(old)}."
            words += (name, "cards_keeps")
        case e.Discarded(card="draw2", used=True):
            text, words = "draws two!", (name, "cards_draws_two")
        case e.Discarded(card=card, used=True):
            text = f"plays a {title(card)}."
        case e.Discarded(card=card):
            text = f"throws away the {title(card)}."
            words += (name, "cards_throws")
        case e.Peeked(_, slot):
            text, words = f"peeks at their {PLACES[slot]} card.", (name, "cards_peeks")
        case e.Swapped(_, slot, other, theirs):
            text = f"swaps their {PLACES[slot]} card with {show.called(other)}'s {PLACES[theirs]}."
            words = (name, "cards_swaps", show.name(other))
        case e.Replaced(_, _, card, old):
            text = f"changes a {title(old)} for the {title(card)}."
        case e.Ended():
            return line("fx_knock", name, "cards_knocks")
    return Line(f"{who} {text}", words)


def victory(winners: Sequence[Colour], show: Show, *, of_match: bool) -> Line:
    names = [word for winner in winners for word in ("cards_and", show.name(winner))][1:]
    verb = "cards_wins" if len(winners) == 1 else "cards_share"
    return line("fx_win", *names, verb if of_match else f"{verb}_round")
