"""A sensible player: it remembers its cards, keeps low draws and knocks on a low total.

It counts no cards and reads nobody. Hints give its moves, because each has a short reason.
"""

from catbox.games.cards.rules.deck import AVERAGE, SLOTS
from catbox.games.cards.rules.memory import Held, Knowledge
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Move, Peek, Swap, Take
from catbox.games.cards.rules.sight import Sight

KNOCK_AT = 8
LOW = 3  # a discard this low is better than a chance on the pile
PATIENCE = 8  # laps; after these it asks less of its hand with each one, so that rounds end


def play(sight: Sight, seed: str) -> Move:
    return choose(own_cards(sight))


def own_cards(sight: Sight) -> Knowledge:
    memory = Knowledge(sight)
    for other in sight.others:
        memory.hands[other] = [Held() for _ in SLOTS]
    return memory


def choose(memory: Knowledge, knock_at: int = KNOCK_AT) -> Move:
    sight, mine = memory.sight, memory.mine
    worst = max(SLOTS, key=lambda slot: (mine[slot].worth, mine[slot].card is None))
    highest = mine[worst].worth
    if sight.step == "finish":
        low = sum(held.worth for held in mine) <= knock_at + max(0, memory.laps - PATIENCE)
        return Knock() if low and not sight.knocker else Done()
    if sight.step == "choose":
        good = isinstance(sight.top, int) and sight.top <= min(LOW, highest - 2)
        return Take(worst) if sight.may_take and good else Draw()
    match sight.drawn:
        case "draw2":
            return Draw()
        case "peek":
            return next((Peek(slot) for slot in SLOTS if mine[slot].card is None), Discard())
        case "swap":
            return _swap(memory, worst)
        case int(number) if number < highest and (sight.chance != 1 or number < AVERAGE):
            return Keep(worst)
    return Discard()


def _swap(memory: Knowledge, worst: int) -> Move:
    """Give the worst card for the lowest that it has seen in another hand, or for a guess."""
    places = [(other, slot) for other in memory.sight.others for slot in SLOTS]
    other, slot = min(places, key=lambda place: memory.hands[place[0]][place[1]].worth)
    better = memory.hands[other][slot].worth < memory.mine[worst].worth
    return Swap(worst, other, slot) if better else Discard()
