"""Sensors that stick, in live play."""

from catbox.core.time import MS
from tests.games.kitty.playing import table_for, unfrozen_throw


def test_a_mouse_that_never_comes_back_is_named_and_play_goes_on():
    table = table_for("red", "green")
    table.move("red", False)
    last = table.throw(bowl=400)
    assert "Red, put your mouse back" in table.said
    assert "Red is not back" in table.notices[0]
    assert last.points["red"] == 0


def test_a_bowl_that_stays_down_is_named():
    table = table_for("red")
    table.move("bowl", True)
    table.wait(60_000)
    assert table.view.phase == "gather"
    assert "The bowl is still down" in table.notices[0]


def test_a_stuck_mouse_gets_back_what_it_lost():
    table = table_for("red", "green")
    for _ in range(3):
        unfrozen_throw(table, green=300, bowl=400)
    assert table.scores == {"cat": 115, "red": 70, "green": 130}
    unfrozen_throw(table, green=300, bowl=400)
    assert "Red's sensor seems stuck" in table.notices[0]
    assert table.scores == {"cat": 100, "red": 100, "green": 140}
    assert table.view.sensors["red"].health == "stuck"
    table.move("red", False)
    table.move("red", True, table.now + 300 * MS)
    assert unfrozen_throw(table, red=300, bowl=400).points["red"] == 10


def test_a_slow_child_who_answers_the_check_is_not_let_off():
    table = table_for("red")
    for _ in range(3):
        unfrozen_throw(table, bowl=400)
    table.until_phase("check")
    table.move("red", False)
    table.move("red", True, table.now + 300 * MS)
    table.until_one()
    assert (table.scores["red"], table.notices) == (70, [])


def test_a_dead_bowl_switch_costs_the_cat_nothing():
    table = table_for("red")
    for _ in range(3):
        table.throw(red=300)
    table.wait(120_000)
    assert (table.scores["cat"], table.view.awaited) == (100, ("bowl",))
    assert "The bowl's sensor seems stuck" in table.notices[0]
