"""Games of Kitty Cat with chosen reaction times, judged for real and put in the journal."""

from contextlib import contextmanager

from catbox.core.cues import SavePage
from catbox.core.inputs import Edge
from catbox.core.receipt import Receipt
from catbox.core.time import SECOND, from_ms
from catbox.games.kitty.rules.events import Call, Roll
from catbox.games.kitty.rules.record import Page, heading_for, outcome_of
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import Throw
from catbox.journal.folder import Folder
from catbox.journal.writer import Writer
from tests.table import Table

FAMILY = {"cat": "Dad", "red": "Mum", "blue": "Gran"}


def keeps(game_id, throws, *, names=FAMILY, mice=("red", "blue"), bots=(), **rules):
    """Each throw maps seats and "bowl" to ms from "One", and may have a "die"."""
    setup = Setup(Rules(**{"format": "classic"} | rules), names)
    heading, timeline = heading_for(game_id, setup, mice, bots), Timeline(setup, mice)
    events = [Edge(0, "bowl", False), *(Edge(0, mouse, True) for mouse in mice)]
    for number, throw in enumerate(throws):
        zero = (10 * number + 5) * SECOND
        events += [Roll(zero - 3 * SECOND, throw.get("die", "white"))]
        events += [Call(zero - 2 * SECOND, 7), Call(zero, 1)]
        moves = sorted((ms, name) for name, ms in throw.items() if name != "die")
        events += [Edge(zero + from_ms(ms), name, name == "bowl") for ms, name in moves]
        landed = from_ms(throw.get("bowl", 3000))
        upto = zero + max(landed, 0) + SECOND // 2
        timeline.add(events)
        announced = tuple(news for news in timeline.advance(upto) if isinstance(news, Throw))
        page = Page(tuple(events), announced, upto, timeline.card.time_is_up)
        yield SavePage(heading, number, page, outcome_of(timeline), Receipt(0))
        events = [Edge(zero + 5 * SECOND, name, name != "bowl") for _, name in moves]


@contextmanager
def box(data, *outputs, bots=(), seed=1, **rules):
    """Leaving this is a power cut: the game is not put away."""
    with Folder(data) as folder:
        journal = Writer(folder)
        table = Table(
            {"game": {"format": "classic"} | rules, "players": FAMILY},
            outputs=[journal, *outputs],
            unfinished=journal.unfinished("kitty", bool(bots)),
            bots=bots,
            seed=seed,
        )
        table.folder, table.journal = folder, journal
        yield table


def race(table):
    """Mum gets away and Gran is just caught, unless the die freezes one of them."""
    return table.throw(red=240, blue=353, bowl=350)
