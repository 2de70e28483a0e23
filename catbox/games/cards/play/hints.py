"""Advice for a beginner, with its reason. It rests on nothing but that player's own sight."""

from msgspec import Struct

from catbox.games.cards.bots import sound
from catbox.games.cards.rules.deck import PLACES, title
from catbox.games.cards.rules.memory import Held, Memory
from catbox.games.cards.rules.moves import Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.sight import Sight


class Hint(Struct, frozen=True):
    move: Move
    clip: str  # to say aloud, so it names no hidden card
    text: str


def hint(sight: Sight) -> Hint | None:
    """None where there is nothing to choose."""
    if sight.turn != sight.me or sight.step == "over":
        return None
    if sight.step == "finish" and sight.knocker:
        return None
    memory = Memory(sight)
    move = sound.choose(memory)
    clip, text = _reason(memory, move)
    return Hint(move, f"cards_{clip}", text)


def _reason(memory: Memory, move: Move) -> tuple[str, str]:
    sight, mine = memory.sight, memory.mine
    match move:
        case Take(slot):
            return "hint_take", f"Take the {sight.top}. Your {PLACES[slot]} card {_is(mine[slot])}."
        case Draw() if sight.drawn:
            return "how_draw", "Use it! A Draw 2 gives you two chances at a small card."
        case Draw() if not sight.may_take:
            return "how_draw", "Draw from the pile. The face-up card may not be taken."
        case Draw():
            return "hint_draw", f"Draw from the pile. The {sight.top} would not help you much."
        case Keep(slot):
            clip = "hint_keep" if isinstance(mine[slot].card, int) else "hint_chance"
            return clip, f"Keep the {sight.drawn}. Your {PLACES[slot]} card {_is(mine[slot])}."
        case Peek(slot):
            return "hint_peek", f"Peek at your {PLACES[slot]} card. You have not seen it yet."
        case Swap(slot, other, other_slot):
            theirs = memory.hands[other][other_slot]
            return (
                "hint_swap",
                f"Swap. Your {PLACES[slot]} card {_is(mine[slot])}. "
                f"The {other} player's {PLACES[other_slot]} {_is(theirs)}.",
            )
        case Knock():
            return "hint_knock", f"Knock! {_sum(mine)} That has a good chance."
        case _ if sight.step == "finish":
            return "hint_wait", f"Do not knock yet. {_sum(mine)} Try for {sound.KNOCK_AT} or less."
    return "hint_discard", f"Throw it away. {_useless(memory)}"


def _useless(memory: Memory) -> str:
    sight = memory.sight
    if sight.drawn == "peek":
        return "You have seen all of your cards."
    if sight.drawn == "swap":
        return "Nobody seems to have a card that beats your worst."
    if sight.chance == 1:
        return f"You get a second card, and it may well beat the {sight.drawn}."
    return f"None of your cards is likely to be bigger than {sight.drawn}."


def _is(held: Held) -> str:
    if held.card is None:
        return "is a mystery, and those are about 5"
    if isinstance(held.card, int):
        return f"is {'an' if held.card == 8 else 'a'} {held.card}"
    return f"is a {title(held.card)}, which ends up as about 5"


def _sum(hand: list[Held]) -> str:
    parts = [str(held.card) if isinstance(held.card, int) else "?" for held in hand]
    about = "about " if "?" in parts else ""
    return f"Your cards are {' + '.join(parts)}, which is {about}{sum(h.worth for h in hand)}."
