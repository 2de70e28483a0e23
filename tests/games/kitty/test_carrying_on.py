"""A game after a restart: it goes on from what was announced, and its ending is never lost."""

import msgspec
import pytest
from msgspec.structs import replace

from catbox.core.cues import SavePage
from catbox.core.family import Person
from catbox.core.inputs import SEATS
from catbox.games.kitty.rules.commands import Leave, Sit, Start, Undo
from catbox.games.kitty.rules.record import carried_on, judge_again, pages_of
from tests.games.kitty.playing import LateVoice, table_for, unfrozen_throw
from tests.table import Table

SHORT = {"game": {"format": "classic", "start_points": 60}}


@pytest.mark.parametrize("format", ["match", "timed"])
def test_the_seats_and_the_clock_are_as_they_were_after_every_page(format):
    table = Table({"game": {"format": format, "throws_each": 1, "minutes": 2}}, bots=SEATS[:4])
    table.until(lambda: table.view.last and table.view.last.number == 2)
    table.obey(Undo())
    table.until_phase("over")
    saved = table.saved()
    for pages in range(1, len(saved.pages) + 1):
        told, judged = carried_on(saved.first(pages)), judge_again(saved.first(pages))
        assert told.card.standings == judged.card.standings
        assert told.card.seating() == judged.card.seating()
        assert told.time_left(told.upto) == judged.time_left(told.upto)


def test_what_was_announced_stands_though_the_edges_would_now_be_judged_otherwise():
    table = table_for("red")
    unfrozen_throw(table, red=300, bowl=400)
    saved = table.saved()
    blind = [msgspec.json.encode(replace(page, events=())) for page in pages_of(saved)]
    again = Table(unfinished=replace(saved, pages=blind))
    again.move("red", True)
    again.obey(Start())
    unfrozen_throw(again, red=300, bowl=400)
    assert again.scores == {"cat": 80, "red": 120}


def at_the_last_verdict():
    table = Table(SHORT, outputs=[LateVoice()])
    table.box.home.keep(Person("Tom", little=True))
    table.obey(Sit("red", "Tom"))
    table.start("red")
    for _ in range(6):
        unfrozen_throw(table, red=1100, bowl=1200)
    return table


@pytest.mark.parametrize("killed_in", ["verdict", "over"])
def test_a_kill_at_the_end_loses_neither_the_ending_nor_what_was_learnt(killed_in):
    unbroken, killed = at_the_last_verdict(), at_the_last_verdict()
    unbroken.wait(20_000)
    killed.until_phase(killed_in)
    outcome = killed.cues(SavePage)[-1].outcome
    assert (outcome.over, outcome.untold) == (True, True)

    again = Table(SHORT, unfinished=killed.saved())
    again.box.home.store(killed.box.home.memory)
    again.wait(20_000)
    assert "The winner is Tom!" in again.said
    assert "did not finish" not in again.said
    assert not again.cues(SavePage)[-1].outcome.untold
    learnt, expected = again.box.home.family.get("Tom"), unbroken.box.home.family.get("Tom")
    assert (learnt.lag_ms, learnt.games_learnt) == (expected.lag_ms, 1)


def test_leaving_during_the_last_verdict_still_teaches_the_box():
    table = at_the_last_verdict()
    table.obey(Leave())
    assert table.box.home.family.get("Tom").games_learnt == 1
    assert not table.cues(SavePage)[-1].outcome.untold
