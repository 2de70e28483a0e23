"""Which moves are allowed. Judged from the player's own sight, so a refusal gives nothing away."""

from catbox.games.cards.rules.deck import POWERS, SLOTS
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.sight import Sight


def objection(sight: Sight, move: Move) -> str | None:
    """Why this move may not be made, if it may not."""
    if sight.step == "over":
        return "The round is over. Wait for the next deal."
    if sight.turn != sight.me:
        return f"It is {sight.turn}'s turn. Wait for yours."
    if any(getattr(move, field, 0) not in SLOTS for field in ("slot", "other_slot")):
        return "A hand has four cards. Pick one of them."
    if sight.step == "choose":
        return _to_choosing(sight, move)
    if sight.step == "decide":
        return _to_deciding(sight, move)
    if isinstance(move, Knock) and sight.knocker:
        return "Someone has knocked already. Finish your turn."
    if not isinstance(move, Knock | Done):
        return "You have had your go. Finish your turn."
    return None


def _to_choosing(sight: Sight, move: Move) -> str | None:
    match move:
        case Take() if sight.top in POWERS:
            return "A power card cannot be taken from the discards. Draw from the pile."
        case Take() if not sight.may_take:
            return "This table plays with the pile only. Draw from the pile."
        case Take() | Draw():
            return None
        case Knock():
            return "You may knock only at the end of your turn. Take a card first."
    return "Take a card first."


def _to_deciding(sight: Sight, move: Move) -> str | None:
    match move:
        case Draw() if sight.drawn == "draw2":
            return None
        case _ if sight.drawn == "draw2" and sight.chance:
            return "Another Draw 2 starts it again. Draw from the pile."
        case Keep() | Discard():
            return None
        case Peek():
            return None if sight.drawn == "peek" else "You may peek only with a Peek that you drew."
        case Swap() if sight.drawn != "swap":
            return "You may swap only with a Swap that you drew."
        case Swap(other=other):
            return None if other in sight.others else "Swap with another player in this round."
    return "You are holding a card. Keep it, use it or throw it away first."


def legal_moves(sight: Sight) -> list[Move]:
    moves: list[Move] = [Draw(), Discard(), Knock(), Done()]
    for slot in SLOTS:
        moves += [Take(slot), Keep(slot), Peek(slot)]
        if sight.drawn == "swap":
            moves += [Swap(slot, other, theirs) for other in sight.others for theirs in SLOTS]
    return [move for move in moves if not objection(sight, move)]
