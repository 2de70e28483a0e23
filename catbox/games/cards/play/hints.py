"""Advice for a beginner, with its reason. It rests on nothing but that player's own sight."""

from collections.abc import Mapping

from msgspec import Struct

from catbox.core.language import _
from catbox.core.lines import seat_name
from catbox.games.cards.bots import sound
from catbox.games.cards.rules.deck import card_of, title, your_card
from catbox.games.cards.rules.memory import Held, Knowledge
from catbox.games.cards.rules.moves import Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.sight import Sight


class Hint(Struct, frozen=True):
    move: Move
    clip: str  # to say aloud, so it names no hidden card
    text: str


def hint(sight: Sight, names: Mapping[str, str] = {}) -> Hint | None:
    """What the sound bot would do here, and why. None where there is nothing to choose."""
    if sight.turn != sight.me or sight.step == "over":
        return None
    if sight.step == "finish" and sight.knocker:
        return None
    memory = Knowledge(sight)
    move = sound.choose(memory)
    clip, *sentences = _reason(memory, move, names)
    return Hint(move, f"cards_{clip}", " ".join(sentences))


def _reason(memory: Knowledge, move: Move, names: Mapping[str, str]) -> tuple[str, ...]:
    """A clip, and then the sentences to show."""
    sight, mine = memory.sight, memory.mine
    match move:
        case Take(slot):
            take = _("Take the {card}.", card=sight.top)
            return "hint_take", take, _known(your_card(slot), mine[slot])
        case Draw() if sight.drawn:
            return "how_draw", _("Use it! A Draw 2 gives you two chances at a small card.")
        case Draw() if not sight.may_take:
            return "how_draw", _("Draw from the pile. The face-up card may not be taken.")
        case Draw():
            draw = _("Draw from the pile. The {card} would not help you much.", card=sight.top)
            return "hint_draw", draw
        case Keep(slot):
            clip = "hint_keep" if isinstance(mine[slot].card, int) else "hint_chance"
            keep = _("Keep the {card}.", card=sight.drawn)
            return clip, keep, _known(your_card(slot), mine[slot])
        case Peek(slot):
            # Translators: {held} is a card, such as "Your first card".
            return "hint_peek", _("Peek. {held} is one you have not seen.", held=your_card(slot))
        case Swap(slot, other, theirs):
            taken = card_of(names.get(other) or seat_name(other), theirs)
            return (
                "hint_swap",
                _("Swap."),
                _known(your_card(slot), mine[slot]),
                _known(taken, memory.hands[other][theirs]),
            )
        case Knock():
            return "hint_knock", _("Knock!"), _sum(mine), _("That has a good chance.")
        case _ if sight.step == "finish":
            aim = _("Try for {total} or less.", total=sound.KNOCK_AT)
            return "hint_wait", _("Do not knock yet."), _sum(mine), aim
    return "hint_discard", _("Throw it away."), _useless(memory)


def _useless(memory: Knowledge) -> str:
    sight = memory.sight
    if sight.drawn == "peek":
        return _("You have seen all of your cards.")
    if sight.drawn == "swap":
        return _("Nobody seems to have a card that beats your worst.")
    if sight.chance == 1:
        return _("You get a second card, and it may well beat the {card}.", card=sight.drawn)
    return _("None of your cards is likely to be bigger than {card}.", card=sight.drawn)


def _known(which: str, held: Held) -> str:
    if held.card is None:
        # Translators: {held} is a card, such as "Your first card" or "Ann's second card".
        return _("{held} is a mystery, and those are about 5.", held=which)
    if isinstance(held.card, int):
        return _("{held} is worth {number}.", held=which, number=held.card)
    return _("{held} is a {card}, which ends up as about 5.", held=which, card=title(held.card))


def _sum(hand: list[Held]) -> str:
    cards = " + ".join(str(held.card) if isinstance(held.card, int) else "?" for held in hand)
    total = sum(held.worth for held in hand)
    if "?" in cards:
        return _("Your cards are {cards}, which is about {total}.", cards=cards, total=total)
    return _("Your cards are {cards}, which is {total}.", cards=cards, total=total)
