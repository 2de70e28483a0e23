"""Beat the clockwork Cat. With 11 to beat, a game starts at level 3, whose bowl takes 1620 ms."""

import pytest

import catbox
from bench import solo
from catbox.core.cues import Calling, Flash, SavePage, Say
from catbox.core.time import MS
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.rules.commands import Answer, Overrule, Start, Undo
from tests.games.kitty.playing import LateVoice
from tests.games.kitty.timeline import throws
from tests.table import Table

SOLO = {"format": "solo", "to_beat": 11}


def levels(*each, mice="red", **game):
    score = throws(*each, mice=mice, game=SOLO | game)
    return [throw.level for throw in score.throws], score


@pytest.mark.parametrize(
    ("throw", "verdict", "margin"),
    [
        ("white red@1620", "escaped", 0),
        ("white red@1621", "captured", -1),
        ("white", "captured", None),
        ("white red@50", "false_start", None),
        ("red", "stayed", None),
        ("red red@500", "broke_freeze", None),
        ("white bowl@200 red@1000", "escaped", 620),  # the real bowl is no part of it
    ],
)
def test_the_race_is_against_the_time_of_the_level(throw, verdict, margin):
    found = levels(throw)[1].throws[0].verdicts[0]
    assert (found.verdict, found.margin_ms) == (verdict, margin)


def test_the_level_rises_with_each_escape_and_skips_what_would_be_too_easy():
    played, score = levels("white red@300", "white red@1000", "white", "red", "white red@900")
    assert (played, score.scores, score.over) == ([3, 6, 7, 7, 7], {"cat": 11, "red": 7}, False)


@pytest.mark.parametrize(("to_beat", "winner"), [(1, "red"), (2, "cat")])
def test_three_lives_end_the_game_and_only_a_higher_level_wins(to_beat, winner):
    escapes = ["white red@1500"] * 2
    _, score = levels(*escapes, "white", "white red@50", "red red@300", to_beat=to_beat)
    assert (score.scores["red"], score.over, score.winners) == (2, True, (winner,))


def test_the_level_waits_for_a_caught_mouse_and_the_last_one_plays_on():
    played, score = levels(*["white red@1000"] * 5, mice="red blue")
    assert (played, score.retired, score.over) == ([3, 3, 3, 3, 4], ("blue",), False)


def alone(settings=None, **opening):
    return Table(settings or {"game": {"format": "solo"}}, **opening).start("red")


def lose(table):
    while table.view.phase != "over":
        table.until(lambda: table.view.call == 1 or table.view.phase == "over")
        if table.view.call:
            table.move("red", False, table.now + 20 * MS)
            table.move("red", True, table.now + 3000 * MS)
            table.until(lambda: table.view.call != 1)


def test_the_bowl_is_a_sound_and_a_flash_and_the_real_one_may_lie_there():
    table = alone(outputs=[LateVoice()])
    table.move("bowl", True)
    zero = table.until_one()
    assert (table.cues(Calling)[-1].bell, table.cues(Calling)[-1].bell_ms) == ("fx_bowl", 1620)
    table.until(lambda: table.cues(Flash))
    assert (table.now - zero, table.view.pounced) == (1620 * MS, True)
    table.until_phase("gather")
    assert "Red, two lives left." in table.said
    assert [(p.name, p.lives) for p in table.view.players] == [("Clockwork Cat", None), ("Red", 2)]


def test_a_correction_gives_a_life_back():
    table = alone()
    for correction in (Undo(), Overrule("red", "escaped")):
        table.throw()
        table.obey(correction)
        table.wait(100)
        assert table.view.players[1].lives == 3
        table.until_phase("gather")
    assert table.scores["red"] == 3


def test_it_is_stored_like_any_game_and_changes_no_handicap(tmp_path):
    people = {"players": {"cat": "Dad", "red": "Tom"}, "handicaps": {"Tom": {"lag_ms": 300}}}
    table = alone({"game": {"format": "solo"}} | people)
    family = table.box.home.family
    table.throw(red=1500)
    table.until_phase("roll")

    again = Table(unfinished=table.saved(), memory=table.box.home.memory)
    again.move("red", True)
    again.obey(Start())
    again.until_phase("roll")
    assert (again.view.level, again.scores) == (2, {"cat": 6, "red": 1})
    assert again.view.names == people["players"]

    lose(table)
    table.wait(10_000)
    assert "Tom, you got to level 1. The clockwork Cat wins this time." in table.said
    assert (table.cues(SavePage)[-1].outcome.level, table.box.home.family) == (1, family)
    assert table.saved().heading.players == {"cat": "", "red": "Tom"}
    (tmp_path / "game.csv").write_text(trace_text(table.saved()))
    score = catbox.score_file(tmp_path / "game.csv")
    assert (score.throws[-1], score.winners) == (table.view.last, ("cat",))


def offered(**game):
    table = alone({"game": game}, simulated=False)
    while not table.view.asking:
        table.until(lambda: table.view.call == 1 or table.view.asking)
        if table.view.call:
            table.throw(red=500)
    return table


@pytest.mark.parametrize("game", [{}, {"throws_each": 1}, {"format": "classic"}])
@pytest.mark.parametrize(
    "yes",
    [lambda t: t.move("red", False), lambda t: t.tap("start"), lambda t: t.obey(Answer(True))],
)
def test_a_child_alone_is_offered_it_before_any_word_of_sensors_or_a_new_cat(game, yes):
    table = offered(**game)
    yes(table)
    table.until(lambda: table.view.level)
    assert not {"wiggle_bowl", "new_cat"} & {w for say in table.cues(Say) for w in say.words}
    assert table.cues(SavePage)[-1].outcome.abandoned
    assert table.box.home.memory.choices == {}


@pytest.mark.parametrize(
    "no", [lambda t: t.tap("bowl", 300), lambda t: t.tap("undo"), lambda t: t.wait(15_000)]
)
def test_a_slow_cat_turns_it_down_and_is_not_asked_again(no):
    table = offered()
    no(table)
    table.throw(red=500)
    table.until_phase("check")
    assert (table.view.level, table.said.count("Nobody has the bowl")) == (None, 1)


@pytest.mark.parametrize(("sensor", "level"), [("red", 3), ("start", 3), ("bowl", None)])
def test_after_an_offered_game_the_mouse_asks_for_another_and_the_bowl_for_a_cat(sensor, level):
    table = offered()
    table.tap("start")
    lose(table)
    table.until(lambda: "Another go?" in table.said)
    table.wait(4000)
    table.move(sensor, sensor != "red")
    table.move(sensor, sensor == "red", table.now + 300 * MS)
    table.until_phase("roll")
    assert table.view.level == level


def test_a_quicker_player_gets_further_and_both_win_their_first_throw():
    four, adult = (list(solo.games(age, players=1, each=3)) for age in ("four", "adult"))
    assert max(game.level for game in four) < max(game.level for game in adult)
    assert all(game.won_first_throw for game in (*four, *adult))
