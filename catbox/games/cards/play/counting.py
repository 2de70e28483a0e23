"""The end of a round: children add up the hands first, and then the box does."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, cycle

from catbox.core.lines import Line
from catbox.core.script import Script, Wait, cut_short
from catbox.games.cards.play.view import Sum, ViewState
from catbox.games.cards.rules.settings import Colour
from catbox.games.cards.text import addition, line, not_quite, total

Hands = dict[Colour, tuple[int, ...]]


def count(state: ViewState, hands: Hands, children: Sequence[Colour]) -> Script[None]:
    """Each child adds their own hand, and they take turns at the rest."""
    state.enter("count")
    others = cycle(children)
    for owner, hand in hands.items():
        if children and not state.started:
            child = owner if owner in children else next(others)
            yield from _add_up(state, child, owner, hand)
            state.sum, state.awaited = None, ()
        state.totals[owner] = sum(hand)
        yield from state.say(partial(total, owner, hand, state))


def _add_up(state: ViewState, child: Colour, owner: Colour, hand: Sequence[int]) -> Script[None]:
    """After one wrong sum the box adds all but the last card; after two, that one as well."""
    running = tuple(accumulate(hand))
    worked = [partial(addition, running[i], hand[i + 1]) for i in range(3)]
    state.sum = Sum(child, owner)
    answer = yield from _ask(state, child, lambda: line("cards_add", name=state.name(child)))
    if answer not in (None, running[-1]):
        yield from state.say(not_quite)
        for step in (0, 1):
            state.sum = Sum(child, owner, running[: step + 2])
            yield from state.say(worked[step])
        answer = yield from _ask(state, child, partial(worked[2], asked=True))
    if answer is not None:
        state.sum = Sum(child, owner, running)
        yield from state.say(partial(line, "cards_right") if answer == running[-1] else worked[2])


def _ask(state: ViewState, child: Colour, question: Callable[[], Line]) -> Script[int | None]:
    """None if someone has asked the box to do the adding."""

    def replied() -> bool:
        return state.answer is not None or state.started

    state.answer, state.awaited = None, (child,)
    yield from cut_short(state.say(question), replied)
    yield Wait(replied)
    state.awaited = ()
    return state.answer
