"""What the box says in Cats Chase Mice: each clip's key, and its words."""

from typing import Final

from catbox.core.cues import Name, Word
from catbox.games.script import Line

LINES: Final = {
    "cards_welcome": "Cats are small numbers, and rats are big. Keep the cats!",
    "cards_offer": "Shall we carry on with our card game?",
    "cards_round": "Round",
    "cards_real": "Deal four cards each. At the end, tell me everyone's cards.",
    "cards_look": "Look at your two outside cards, and remember them.",
    "cards_look_near": "Look at your two nearest cards, and remember them.",
    "cards_pass": "Pass it to",
    # A turn
    "cards_turn": "it's your turn.",
    "cards_last_turn": "it's your last turn.",
    "cards_choose": "Tap the pile, or the face up card.",
    "cards_choose_pile": "Tap the pile.",
    "cards_place": "Tap one of your cards to change it, or throw the new one away.",
    "cards_where": "Tap the card that you want to change.",
    "cards_how_peek": "Peek! Tap one of your cards to look at it.",
    "cards_how_swap": "Swap! Tap one of your cards, then someone else's.",
    "cards_how_draw": "Draw two! Tap the pile again.",
    "cards_end": "Tap the tick to finish, or knock if your cards are small.",
    "cards_done": "Tap the tick when you are ready.",
    "cards_takes": "takes the",
    "cards_keeps": "keeps the new card.",
    "cards_throws": "throws it away.",
    "cards_peeks": "has a peek.",
    "cards_swaps": "swaps a card with",
    "cards_draws_two": "gets to draw two!",
    "cards_shuffle": "Time to shuffle.",
    "cards_knocks": "knocks. Cats chase mice!",
    # The count
    "cards_reveal": "Turn your cards over!",
    "cards_powers": "Power cards are changed for numbers.",
    "cards_add": "can you add up these cards?",
    "cards_right": "That's right!",
    "cards_not_quite": "Not quite. Let's count together.",
    "cards_and": "and",
    "cards_make": "make",
    "cards_how_many": "make how many?",
    "cards_has": "has",
    "cards_wins_round": "wins the round!",
    "cards_share_round": "share the round!",
    "cards_out": "has reached a hundred, and is out.",
    "cards_wins": "wins the game! Hooray!",
    "cards_share": "share the win! Hooray!",
    # Hints, which name no hidden card
    "cards_hint_take": "Take the face up card. It's a good small one.",
    "cards_hint_draw": "Try the pile. You may find a smaller card.",
    "cards_hint_keep": "Keep it! It's smaller than the card with the star.",
    "cards_hint_chance": "Keep it! The card with the star is probably bigger.",
    "cards_hint_discard": "Throw it away. It won't help you.",
    "cards_hint_peek": "Peek at the card with the star.",
    "cards_hint_swap": "Swap the cards with the stars. Yours is probably bigger.",
    "cards_hint_knock": "Your cards look small. Knock!",
    "cards_hint_wait": "Don't knock yet. Look for more cats.",
}


def line(*words: Word) -> Line:
    """A sentence whose text is just what its clips say."""
    text = ""
    for word in words:
        part = _written(word)
        addressed = word in ("cards_turn", "cards_last_turn", "cards_add")
        text += f", {part}" if addressed else f" {part}" if part else ""
    return Line(text.strip(), words)


def _written(word: Word) -> str:
    if isinstance(word, Name):
        return word.name or word.seat.capitalize()
    if isinstance(word, int):
        return str(word)
    return "" if word.startswith("fx_") else LINES[word]
