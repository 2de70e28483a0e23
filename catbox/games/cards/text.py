"""All that Cats Chase Mice says. Only public events come here, so nothing said is a secret."""

from collections.abc import Sequence
from functools import reduce
from typing import Final

from catbox.core.language import N_, _
from catbox.core.lines import Line, joined, spoken
from catbox.games.cards.play.view import ViewState
from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import card_of, title
from catbox.games.cards.rules.match import OUT_AT
from catbox.games.cards.rules.settings import Colour

LINES: Final = {
    "cards_welcome": N_("Keep the little cats. Lose the big rats!"),
    "cards_offer": N_("Carry on with our cards?"),
    "cards_round": N_("Round {number}."),
    "cards_real": N_("Deal four cards each."),
    "cards_look": N_("Look at two cards, and remember them."),
    "cards_pass": N_("Pass it to {name}."),
    # A turn
    "cards_turn": N_("{name}, your turn."),
    "cards_last_turn": N_("{name}, your last turn."),
    "cards_choose": N_("Pick a card from the middle."),
    "cards_place": N_("Keep it, or throw it away."),
    "cards_where": N_("Tap one of your cards."),
    "cards_theirs": N_("Now tap someone else's."),
    "cards_how_draw": N_("Tap the pile."),
    "cards_end": N_("Knock, or tap the tick."),
    # Translators: the tick is a button with a check mark.
    "cards_done": N_("Tap the tick."),
    # Translators: {card} is a number.
    "cards_takes": N_("{name} takes the {card}."),
    # Translators: "it" is the card that was drawn.
    "cards_keeps": N_("{name} keeps it."),
    "cards_throws": N_("{name} throws it away."),
    "cards_peeks": N_("{name} peeks."),
    "cards_swaps": N_("{name} swaps with {other}."),
    "cards_draws_two": N_("{name} draws two!"),
    "cards_shuffle": N_("Shuffle!"),
    # Translators: to knock on the table calls the last turns, with the game's name as a cry.
    "cards_knocks": N_("{name} knocks. Cats chase mice!"),
    # The count
    "cards_reveal": N_("Show your cards!"),
    "cards_add": N_("{name}, add up these cards."),
    "cards_right": N_("That's right!"),
    "cards_not_quite": N_("Not quite. Let's count together."),
    "cards_and": N_("{first} and {last}"),
    # Translators: a sum for a small child. {numbers} is "3 and 4".
    "cards_make": N_("{numbers} make {total}."),
    "cards_how_many": N_("{numbers} make how many?"),
    # Translators: what a hand of cards adds up to.
    "cards_has": N_("{name} has {total}."),
    "cards_wins_round": N_("{name} wins the round!"),
    "cards_share_round": N_("{names} share the round!"),
    "cards_out": N_("{name} is out."),
    "cards_wins": N_("{name} wins the game!"),
    "cards_share": N_("{names} share the win!"),
    # Hints, which name no hidden card
    "cards_hint_take": N_("Take the small one."),
    "cards_hint_draw": N_("The pile may be better."),
    "cards_hint_keep": N_("The new card is smaller."),
    "cards_hint_chance": N_("The new card is probably smaller."),
    "cards_hint_discard": N_("That won't help. Throw it away."),
    "cards_hint_peek": N_("Peek at one you don't know."),
    "cards_hint_swap": N_("Give your big card away."),
    "cards_hint_knock": N_("Your cards are small. Knock!"),
    "cards_hint_wait": N_("Too big to knock yet."),
}

# By slot. These are only written: the voice says less, since the table can see the card move.
_TOOK = (
    N_("{name} takes the {card} as their first card, and throws away the {old}."),
    N_("{name} takes the {card} as their second card, and throws away the {old}."),
    N_("{name} takes the {card} as their third card, and throws away the {old}."),
    N_("{name} takes the {card} as their fourth card, and throws away the {old}."),
)
_KEPT = (
    N_("{name} keeps it as their first card, and throws away the {old}."),
    N_("{name} keeps it as their second card, and throws away the {old}."),
    N_("{name} keeps it as their third card, and throws away the {old}."),
    N_("{name} keeps it as their fourth card, and throws away the {old}."),
)
_PEEKED = (
    N_("{name} peeks at their first card."),
    N_("{name} peeks at their second card."),
    N_("{name} peeks at their third card."),
    N_("{name} peeks at their fourth card."),
)

_CARD, _KNOCK, _OOPS, _WIN = (Line("", (f"fx_{fx}",)) for fx in ("card", "knock", "oops", "win"))


def line(key: str, /, **values: Line | int) -> Line:
    """A sentence whose text is just what its clips say."""
    return spoken(key, LINES[key], **values)


def _written(text: str, *aloud: Line) -> Line:
    return Line(text, joined(*aloud).words)


def opening(number: int, *, real: bool) -> Line:
    round_ = line("cards_round", number=number)
    return joined(round_, line("cards_real")) if real else joined(_CARD, round_, line("cards_look"))


def nudge(name: Line, key: str) -> Line:
    advice = line(key)
    return _written(_("{name}: {advice}", name=name.text, advice=advice.text), advice)


def sentence(event: e.Public, state: ViewState) -> Line:
    """The text says which card went where, for those who cannot see it move. It may be empty."""
    match event:
        case e.Shuffled():
            return _written(_("The discards are shuffled into a new pile."), line("cards_shuffle"))
        case e.Revealed():
            return line("cards_reveal")
        case e.Dealt() | e.Shown() | e.Ended(knocked=False):
            return joined()
    name = state.name(event.player)
    who = name.text
    match event:
        case e.Drew():
            return _written(_("{name} draws a card.", name=who), _CARD)
        case e.Took(slot=slot, card=card, old=old):
            text = _(_TOOK[slot], name=who, card=card, old=title(old))
            return _written(text, _CARD, line("cards_takes", name=name, card=int(card)))
        case e.Kept(slot=slot, old=old):
            text = _(_KEPT[slot], name=who, old=title(old))
            return _written(text, _CARD, line("cards_keeps", name=name))
        case e.Discarded(card="draw2", used=True):
            return line("cards_draws_two", name=name)
        case e.Discarded(card=card, used=True):
            # Translators: {card} is the name of a power card, Peek or Swap.
            return _written(_("{name} plays a {card}.", name=who, card=title(card)), _CARD)
        case e.Discarded(card=card):
            # Translators: {card}, like {old} elsewhere, is a number or the name of a power card.
            text = _("{name} throws away the {card}.", name=who, card=title(card))
            return _written(text, _CARD, line("cards_throws", name=name))
        case e.Peeked(slot=slot):
            return _written(_(_PEEKED[slot], name=who), line("cards_peeks", name=name))
        case e.Swapped(slot=slot, other=other, other_slot=theirs):
            given, taken = card_of(who, slot), card_of(state.called(other), theirs)
            # Translators: each gap is a card, such as "Ann's first card".
            text = _("A swap! {given} and {taken} change places.", given=given, taken=taken)
            return _written(text, line("cards_swaps", name=name, other=state.name(other)))
        case e.Replaced(card=card, old=old):
            cards = {"old": title(old), "card": title(card)}
            return _written(_("{name} changes a {old} for the {card}.", name=who, **cards), _CARD)
        case e.Ended():
            return joined(_KNOCK, line("cards_knocks", name=name))


def not_quite() -> Line:
    return joined(_OOPS, line("cards_not_quite"))


def addition(first: int, last: int, *, asked: bool = False) -> Line:
    numbers = line("cards_and", first=first, last=last)
    if asked:
        return line("cards_how_many", numbers=numbers)
    return line("cards_make", numbers=numbers, total=first + last)


def total(owner: Colour, hand: Sequence[int], state: ViewState) -> Line:
    working = Line(f"{' + '.join(map(str, hand))} = {sum(hand)}", (sum(hand),))
    return line("cards_has", name=state.name(owner), total=working)


def victory(winners: Sequence[Colour], state: ViewState, *, of_match: bool) -> Line:
    names = reduce(lambda a, b: line("cards_and", first=a, last=b), map(state.name, winners))
    key = "cards_wins" if len(winners) == 1 else "cards_share"
    return joined(_WIN, line(key if of_match else f"{key}_round", name=names, names=names))


def drop_out(player: Colour, state: ViewState) -> Line:
    text = _("{name} has reached {score}, and is out.", name=state.called(player), score=OUT_AT)
    return _written(text, line("cards_out", name=state.name(player)))
