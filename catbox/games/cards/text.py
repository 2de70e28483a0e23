"""All that Cats Chase Mice says. Only public events come here, so nothing said is a secret."""

from collections.abc import Sequence
from typing import Final

from catbox.core.cues import Name, Word
from catbox.core.lines import Line
from catbox.games.cards.play.view import ViewState
from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import PLACES, title
from catbox.games.cards.rules.settings import Colour

LINES: Final = {
    "cards_welcome": "Keep the little cats. Lose the big rats!",
    "cards_offer": "Carry on with our cards?",
    "cards_round": "Round",
    "cards_real": "Deal four cards each.",
    "cards_look": "Look at two cards, and remember them.",
    "cards_pass": "Pass it to",
    # A turn
    "cards_turn": "your turn.",
    "cards_last_turn": "your last turn.",
    "cards_choose": "Pick a card from the middle.",
    "cards_place": "Keep it, or throw it away.",
    "cards_where": "Tap one of your cards.",
    "cards_theirs": "Now tap someone else's.",
    "cards_how_draw": "Tap the pile.",
    "cards_end": "Knock, or tap the tick.",
    "cards_done": "Tap the tick.",
    "cards_takes": "takes the",
    "cards_keeps": "keeps it.",
    "cards_throws": "throws it away.",
    "cards_peeks": "peeks.",
    "cards_swaps": "swaps with",
    "cards_draws_two": "draws two!",
    "cards_shuffle": "Shuffle!",
    "cards_knocks": "knocks. Cats chase mice!",
    # The count
    "cards_reveal": "Show your cards!",
    "cards_add": "add up these cards.",
    "cards_right": "That's right!",
    "cards_not_quite": "Not quite. Let's count together.",
    "cards_and": "and",
    "cards_make": "make",
    "cards_how_many": "make how many?",
    "cards_has": "has",
    "cards_wins_round": "wins the round!",
    "cards_share_round": "share the round!",
    "cards_out": "is out.",
    "cards_wins": "wins the game!",
    "cards_share": "share the win!",
    # Hints, which name no hidden card
    "cards_hint_take": "Take the small one.",
    "cards_hint_draw": "The pile may be better.",
    "cards_hint_keep": "The new card is smaller.",
    "cards_hint_chance": "The new card is probably smaller.",
    "cards_hint_discard": "That won't help. Throw it away.",
    "cards_hint_peek": "Peek at one you don't know.",
    "cards_hint_swap": "Give your big card away.",
    "cards_hint_knock": "Your cards are small. Knock!",
    "cards_hint_wait": "Too big to knock yet.",
}

_JOINTS: Final[dict[Word, str]] = {
    **dict.fromkeys(("cards_turn", "cards_last_turn", "cards_add"), ", "),
    **dict.fromkeys(("cards_look", "cards_real"), ". "),
}


def line(*words: Word) -> Line:
    """A sentence whose text is just what its clips say."""
    text = ""
    for word in words:
        if part := _written(word):
            text += _JOINTS.get(word, " ") + part if text else part
    return Line(text if text[-1] in ".!?" else f"{text}.", words)


def _written(word: Word) -> str:
    if isinstance(word, Name):
        return word.name or word.seat.capitalize()
    if isinstance(word, int):
        return str(word)
    return "" if word.startswith("fx_") else LINES[word]


def sentence(event: e.Public, state: ViewState) -> Line | None:
    """The text says which card went where, for those who cannot see it move."""
    match event:
        case e.Shuffled():
            return Line("The discards are shuffled into a new pile.", ("cards_shuffle",))
        case e.Revealed():
            return line("cards_reveal")
        case e.Dealt() | e.Shown() | e.Ended(knocked=False):
            return None
    who, name = state.called(event.player), state.name(event.player)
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
            text = f"swaps their {PLACES[slot]} card with {state.called(other)}'s {PLACES[theirs]}."
            words = (name, "cards_swaps", state.name(other))
        case e.Replaced(_, _, card, old):
            text = f"changes a {title(old)} for the {title(card)}."
        case e.Ended():
            return line("fx_knock", name, "cards_knocks")
    return Line(f"{who} {text}", words)


def total(owner: Colour, hand: Sequence[int], state: ViewState) -> Line:
    text = f"{state.called(owner)} has {' + '.join(map(str, hand))} = {sum(hand)}."
    return Line(text, (state.name(owner), "cards_has", sum(hand)))


def victory(winners: Sequence[Colour], state: ViewState, *, of_match: bool) -> Line:
    names = [word for winner in winners for word in ("cards_and", state.name(winner))][1:]
    verb = "cards_wins" if len(winners) == 1 else "cards_share"
    return line("fx_win", *names, verb if of_match else f"{verb}_round")
