"""Live play, as the people round the table meet it."""

from collections import Counter
from statistics import mean

import pytest

import catbox
from catbox.core.cues import Called, Calling, SavePage, Say, Scene, Slots
from catbox.core.inputs import SEATS
from catbox.core.time import MS
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.play.caller import Suspense
from catbox.games.kitty.rules.commands import Leave, Overrule, Pause, Pick, SetUp, Start, Undo
from catbox.games.kitty.rules.record import as_announced
from catbox.games.kitty.rules.settings import Pace
from tests.games.kitty.playing import LateVoice, table_for, unfrozen_throw
from tests.table import Table


def test_mice_join_by_being_put_down_and_the_bowl_begins():
    table = Table()
    table.tap("bowl", 300)
    table.wait(300)
    table.tap("bowl", 300)
    assert "Put a mouse on the mat first" in table.said
    table.move("red", True)
    table.move("blue", True)
    table.tap("green")
    assert [player.id for player in table.view.players] == ["cat", "red", "blue"]
    table.tap("bowl", 300)
    assert (table.view.phase, table.view.rules.format, table.view.throws) == ("gather", "match", 9)


def test_the_start_button_begins_pauses_and_resumes():
    table = Table()
    table.move("red", True)
    table.wait(100)
    table.tap("start")
    table.until_one()
    table.tap("start")
    table.wait(60_000)
    assert (table.view.phase, table.scores) == ("paused", {"cat": 100, "red": 100})
    table.tap("start")
    assert table.throw(bowl=400).number == 1


def test_holding_start_shuts_down():
    asked = []
    table = Table()
    table.box.on_shut_down = lambda: asked.append(True)
    table.tap("start", 2900)
    assert not asked
    table.tap("start", 3100)
    assert asked == [True]


def test_the_next_throw_waits_for_the_mice_and_the_bowl():
    table = table_for("red", "green")
    zero = table.until_one()
    table.move("red", False, zero + 300 * MS)
    table.move("bowl", True, zero + 400 * MS)
    table.until_phase("gather")
    table.wait(5000)
    assert (table.view.phase, table.view.awaited) == ("gather", ("red", "bowl"))
    table.move("red", True)
    table.move("bowl", False)
    table.wait(700)
    assert table.view.phase == "roll"


def test_a_false_start_shows_at_once_and_is_spoken_between_numbers():
    table = table_for("red", "green", pace={"chance_of_one": 0.05})
    table.until(lambda: table.view.call not in (None, 1))
    table.move("green", False, table.now + 300 * MS)
    table.wait(460)  # it might have been a wobble
    assert table.cues(Slots)[-1].states["green"] == "false_start"
    assert "Green" not in table.cues(Say)[-1].text
    calls = len(table.cues(Called))
    table.until(lambda: "put_back" in table.cues(Say)[-1].words, seconds=1.5)
    assert len(table.cues(Called)) == calls


def test_undo_and_overrule_by_button():
    table = table_for("red", "green")
    unfrozen_throw(table, red=405, green=300, bowl=400)
    table.tap("undo", 1600)
    table.wait(100)
    assert table.scores == {"cat": 90, "red": 110, "green": 110}
    table.tap("undo")
    table.wait(100)
    assert table.scores == {"cat": 100, "red": 100, "green": 100}
    table.tap("undo")
    assert "no throw to correct" in table.notices[-1]


def test_an_overrule_after_the_end_changes_the_winner():
    table = table_for("red", start_points=10)
    unfrozen_throw(table, red=405, bowl=400)
    table.until_phase("over")
    table.obey(Overrule("red", "escaped"))
    table.until(lambda: "winner is Red" in table.said)
    assert table.cues(SavePage)[-1].outcome.winners == ("red",)


def test_where_one_player_is_the_cat_all_game_the_next_game_has_another():
    table = Table(
        {"game": {"format": "classic", "start_points": 10}, "players": {"cat": "Mum", "red": "Dad"}}
    )
    table.start("red").throw(bowl=400)
    table.until_phase("over")
    table.wait(10_000)
    table.tap("bowl", 300)
    table.until_phase("roll")
    assert {player.seat: player.name for player in table.view.players} == {
        "cat": "Dad",
        "red": "Mum",
    }


def test_the_cat_picks_by_button_with_no_clue_in_the_timing():
    waits = {}
    for held_ms in (100, 900):
        table = table_for("red", caller="cat")
        table.until(lambda table=table: table.view.picking)
        pressed = table.now
        table.tap("pick", held_ms)
        table.until(lambda table=table: not table.view.picking)
        strikes = table.cues(Say)[-1].receipt.issued
        table.until(lambda table=table: table.view.call)
        waits[table.view.call == 1] = strikes - pressed
    assert waits[True] == waits[False]


def test_the_cat_picks_by_phone():
    table = table_for("red", caller="cat")
    table.until_phase("roll")
    table.obey(Pick(9))
    table.until(lambda: table.view.call)
    assert table.view.call == 9


@pytest.mark.parametrize(
    ("command", "why"),
    [(Pick(1), "box is picking"), (SetUp(names={}), "under way"), (Undo(), "no throw")],
)
def test_a_command_out_of_turn_is_refused(command, why):
    with pytest.raises(catbox.Refusal, match=why):
        table_for("red").obey(command)


def test_nothing_foretells_one():
    suspense = Suspense(Pace(), 5)
    reached, ones, pauses, waited = Counter(), Counter(), {True: [], False: []}, 0
    for _ in range(60_000):
        pause, is_one = suspense.pause(), suspense.number() == 1
        pauses[is_one].append(pause)
        reached[waited] += 1
        ones[waited] += is_one
        waited = 0 if is_one else waited + 1
    assert all(ones[n] / reached[n] == pytest.approx(0.35, abs=0.03) for n in range(6))
    assert mean(pauses[True]) == pytest.approx(mean(pauses[False]), rel=0.02)


def test_time_zero_is_when_the_word_sounded_however_late_that_is_reported():
    voice = LateVoice()
    table = table_for("white", pace={"chance_of_one": 1}, outputs=[voice])
    table.until(lambda: voice.waiting)
    asked = voice.waiting.issued
    table.move("bowl", True, asked + 141 * MS)
    table.wait(900)
    assert not table.cues(Called)
    assert not any(scene.public.call for scene in table.cues(Scene))
    table.until_phase("verdict")
    cat = table.view.last.verdicts[-1]
    assert (cat.verdict, cat.reaction_ms) == ("trapped", 101)


def test_a_call_that_nobody_heard_voids_the_throw():
    table = table_for("red", pace={"chance_of_one": 1}, outputs=[LateVoice(fails=1)])
    table.until_phase("call")
    table.move("red", False, table.now + 200 * MS)
    table.move("red", True, table.now + 400 * MS)
    table.until(lambda: table.notices)
    assert "was not heard" in table.notices[0]
    table.until_one()
    assert table.scores == {"cat": 100, "red": 100}


def test_a_timed_game_resumes_with_its_time_intact():
    timed = {"game": {"format": "timed", "minutes": 2}}
    table = Table(timed).start("red")
    table.throw(bowl=400)
    left = table.view.seconds_left
    again = Table(unfinished=table.saved())
    assert (again.view.phase, again.scores) == ("offer", table.scores)
    again.wait(500_000)
    again.move("red", True)
    again.obey(Start())
    assert again.view.seconds_left == pytest.approx(left, abs=0.01)
    assert again.throw(bowl=400).number == 2


def test_an_offer_can_be_turned_down_for_good():
    table = table_for("red")
    table.throw(bowl=400)
    again = Table(unfinished=table.saved())
    again.obey(Leave())
    assert (again.view.phase, again.cues(SavePage)[-1].outcome.abandoned) == ("lobby", True)


@pytest.mark.parametrize("format", ["classic", "timed", "match"])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_of_bots_scores_the_same_from_its_trace(format, seed, tmp_path):
    settings = {
        "game": {"format": format, "minutes": 4, "throws_each": 1, "start_points": 60}
        | {"penalty_points": 20},  # so that a classic game comes to an end
        "players": {"red": "=1+1", "blue": 'a;"b",c'},
        "handicaps": {"=1+1": {"bonus": 5}},
        "inputs": {"green": {"sensor": "light"}},
    }
    table = Table(settings, bots=SEATS, once=True, seed=seed)
    table.until(lambda: table.view.last and table.view.last.number == 2)
    table.obey(Undo(1))
    table.obey(Overrule("cat", "excused"))
    table.until(lambda: table.box.game.finished, 7200)
    (tmp_path / "game.csv").write_text(trace_text(table.saved()))
    score = catbox.score_file(tmp_path / "game.csv")
    assert list(score.scores.values()) == list(table.scores.values())
    assert (score.throws[-1], score.over) == (table.view.last, True)
    assert as_announced(table.saved()).standing.scores == table.scores


def test_a_word_that_proves_cut_off_after_the_verdict_undoes_the_throw():
    table = table_for("red", pace={"chance_of_one": 1}, outputs=[LateVoice()])
    table.throw(bowl=1100)
    table.cues(Calling)[-1].receipt.fail()
    table.until_phase("roll")
    assert (table.scores, table.view.last.undone) == ({"cat": 100, "red": 100}, True)


def test_the_box_picks_for_a_cat_that_is_a_bot():
    table = Table({"game": {"caller": "cat", "throws_each": 1}}, bots=("cat", "red"), once=True)
    table.until(lambda: table.box.game.finished)


def test_the_game_after_a_resumed_one_keeps_its_players():
    settings = {"game": {"throws_each": 1}, "players": {"red": "Gran"}}
    table = Table(settings, bots=("cat", "red"))
    table.until_phase("verdict")
    again = Table(unfinished=table.saved())
    again.until_phase("over")
    again.until(lambda: again.view.game_id != table.view.game_id)
    assert (again.view.names, again.view.bots) == ({"red": "Gran"}, ("cat", "red"))


def test_a_game_that_is_left_during_its_first_throw_is_not_offered_again():
    table = table_for("red")
    table.until_one()
    table.obey(Pause())
    table.obey(Leave())
    assert table.cues(SavePage)[-1].outcome.abandoned
