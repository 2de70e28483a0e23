"""Which moves are allowed. Judged from the player's own sight, so a refusal gives nothing away."""

from catbox.core.language import _
from catbox.core.lines import seat_name
from catbox.games.cards.rules.deck import POWERS, SLOTS
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.sight import Sight


def objection(sight: Sight, move: Move) -> str | None:
    """Why this move may not be made, if it may not."""
    if sight.step == "over":
        return _("The round is over. Wait for the next deal.")
    if sight.turn != sight.me:
        return _("It is {name}'s turn. Wait for yours.", name=seat_name(sight.turn))
    if any(getattr(move, field, 0) not in SLOTS for field in ("slot", "other_slot")):
        return "A hand has four cards. Pick one of them."
    if sight.step == "choose":
        return _to_choosing(sight, move)
    if sight.step == "decide":
        return _to_deciding(sight, move)
    if isinstance(move, Knock) and sight.knocker:
        return _("Someone has knocked already. Finish your turn.")
    if not isinstance(move, Knock | Done):
        return _("You have had your go. Finish your turn.")
    return None


def _to_choosing(sight: Sight, move: Move) -> str | None:
    match move:
        case Take() if sight.top in POWERS:
            return _("A power card cannot be taken from the discards. Draw from the pile.")
        case Take() if not sight.may_take:
            return _("This table plays with the pile only. Draw from the pile.")
        case Take() | Draw():
            return None
        case Knock():
            return _("You may knock only at the end of your turn. Take a card first.")
    return _("Take a card first.")


def _to_deciding(sight: Sight, move: Move) -> str | None:
    match move:
        case Draw() if sight.drawn == "draw2":
            return None
        case _ if sight.drawn == "draw2" and sight.chance:
            return _("Another Draw 2 starts it again. Draw from the pile.")
        case Peek() if sight.drawn != "peek":
            return _("You may peek only with a Peek that you drew.")
        case Swap() if sight.drawn != "swap":
            return _("You may swap only with a Swap that you drew.")
        case Swap(other=other) if other not in sight.others:
            return _("Swap with another player in this round.")
        case Keep() | Discard() | Peek() | Swap():
            return None
    return _("You are holding a card. Keep it, use it or throw it away first.")


def legal_moves(sight: Sight) -> list[Move]:
    moves: list[Move] = [Draw(), Discard(), Knock(), Done()]
    for slot in SLOTS:
        moves += [Take(slot), Keep(slot), Peek(slot)]
        if sight.drawn == "swap":
            moves += [Swap(slot, other, theirs) for other in sight.others for theirs in SLOTS]
    return [move for move in moves if not objection(sight, move)]
