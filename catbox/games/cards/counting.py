"""The end of a round: children add up the hands first, and then the box does."""

from collections.abc import Sequence
from itertools import accumulate, cycle

from catbox.core.cues import Word
from catbox.games.cards.lines import line
from catbox.games.cards.rules import Colour
from catbox.games.cards.show import Show
from catbox.games.cards.view import Sum
from catbox.games.script import Line, Script, Wait, cut_short

Hands = dict[Colour, tuple[int, ...]]


def count(show: Show, hands: Hands, children: Sequence[Colour]) -> Script[None]:
    """Each child adds their own hand, and they take turns at the rest."""
    show.enter("count")
    others = cycle(children)
    for owner, hand in hands.items():
        if children and not show.started:
            child = owner if owner in children else next(others)
            yield from _lesson(show, child, owner, hand)
            show.sum, show.awaited = None, ()
        show.totals[owner] = sum(hand)
        told = line(show.name(owner), "cards_has", sum(hand))
        working = " + ".join(map(str, hand))
        yield from show.say(Line(f"{show.called(owner)} has {working} = {sum(hand)}.", told.words))


def _lesson(show: Show, child: Colour, owner: Colour, hand: Sequence[int]) -> Script[None]:
    """After one wrong sum the box adds all but the last card; after two, that one as well."""
    running = tuple(accumulate(hand))
    steps: list[tuple[Word, ...]] = [(running[i], "cards_and", hand[i + 1]) for i in range(3)]
    worked = [line(*step, "cards_make", running[i + 1]) for i, step in enumerate(steps)]
    show.sum = Sum(child, owner)
    answer = yield from _ask(show, child, line(show.name(child), "cards_add"))
    if answer not in (None, running[-1]):
        yield from show.say(line("fx_oops", "cards_not_quite"))
        for step in (0, 1):
            show.sum = Sum(child, owner, running[: step + 2])
            yield from show.say(worked[step])
        answer = yield from _ask(show, child, line(*steps[2], "cards_how_many"))
    if answer is not None:
        show.sum = Sum(child, owner, running)
        yield from show.say(line("cards_right") if answer == running[-1] else worked[2])


def _ask(show: Show, child: Colour, question: Line) -> Script[int | None]:
    """None if someone has asked the box to do the adding."""

    def replied() -> bool:
        return show.answer is not None or show.started

    show.answer, show.awaited = None, (child,)
    yield from cut_short(show.say(question), replied)
    yield Wait(replied)
    show.awaited = ()
    return show.answer
