"""Live play at awkward moments."""

from catbox.core.cues import Called, SavePage
from catbox.core.interfaces import Output
from catbox.core.time import MS
from catbox.games.kitty.rules.commands import End, Start, Undo
from tests.games.kitty.playing import LateVoice, table_for, unfrozen_throw
from tests.table import Table

FAMILY = {"cat": "Mum", "red": "Dad", "green": "Gran"}


def seats(table):
    return {player.name: player.seat for player in table.view.players}


def test_a_voice_that_always_fails_does_not_stop_the_game():
    table = table_for("red", outputs=[LateVoice(fails=10**6)])
    assert table.throw(bowl=400).number == 1
    assert not table.cues(Called)[-1].spoken
    assert "keeps failing" in table.notices[-1]


def test_an_undo_while_seats_are_changing_sends_everyone_to_the_right_one():
    table = Table({"game": {"throws_each": 1}, "players": FAMILY}).start("red", "green")
    table.throw(bowl=400)
    table.throw(bowl=400)
    table.until(lambda: "Gran, you are the Cat now" in table.said)
    table.obey(Undo(1))
    table.until_phase("roll")
    assert seats(table) == {"Mum": "cat", "Dad": "red", "Gran": "green"}
    told = table.said.partition("undone")[2]
    assert all(
        words in told for words in ("Dad, your new mouse is red", "Gran, your new mouse is green")
    )


def test_a_rematch_says_who_sits_where_and_waits_for_a_mouse_that_fled():
    game = {"format": "classic", "start_points": 10}
    table = Table({"game": game, "players": FAMILY}).start("red", "green")
    table.until_one()
    table.move("red", False)
    table.tap("bowl")
    table.until_phase("over")
    table.wait(10_000)
    table.tap("bowl", 300)
    table.until(lambda: table.said.endswith("Put your mouse back."))
    table.move("red", True)
    table.until_phase("roll")
    assert seats(table) == {"Dad": "cat", "Gran": "red", "Mum": "green"}
    assert "Dad, you are the Cat now. Mum, your new mouse is green. Gran, your" in table.said


def asked_again_during_the_cheer():
    table = table_for("red", "green")
    table.throw(bowl=400)
    table.obey(End())
    table.until_phase("over")
    table.obey(Start())
    return table, table.view.game_id


def test_play_again_is_heeded_while_the_winner_is_being_announced():
    table, first = asked_again_during_the_cheer()
    assert table.view.phase == "over"
    table.until_phase("roll")
    assert table.view.game_id != first


def test_an_undo_takes_back_play_again():
    table, first = asked_again_during_the_cheer()
    table.obey(Undo())
    table.until_phase("verdict")
    table.obey(End())
    table.wait(60_000)
    assert table.view.game_id == first


def test_a_stuck_sensor_does_not_retire_its_player():
    table = table_for("red", "green", start_points=20)
    for _ in range(2):
        unfrozen_throw(table, green=300, bowl=400)
    assert table.scores["red"] == 0
    table.until_one()
    assert table.scores["red"] == 20


def test_every_fault_is_told_though_the_bowl_cuts_in():
    table = table_for("red", "green", pace={"chance_of_one": 0.05})
    table.until(lambda: table.view.call not in (None, 1))
    for mouse in ("red", "green"):
        table.move(mouse, False, table.now + 300 * MS)
    table.until(lambda: "Red" in table.view.prompt and "moved" in table.view.prompt)
    table.tap("bowl")
    table.until_phase("verdict")
    verdicts = table.view.last.verdicts
    table.until_phase("gather")
    assert [table.said.count(verdict.sentence) for verdict in verdicts] == [1, 1, 1]


def test_a_timed_games_clock_stands_still_once_it_is_won():
    table = table_for("red", format="timed", minutes=1, start_points=10)
    table.throw(bowl=50)
    left = table.view.seconds_left
    table.wait(120_000)
    table.obey(Undo())
    table.until_phase("roll")
    assert 30 < table.view.seconds_left == left


def test_the_die_is_not_shown_while_the_bowl_is_down():
    table = table_for("red")
    table.until_phase("roll")
    table.move("bowl", True)
    table.wait(5000)
    assert (table.view.phase, table.view.awaited, table.notices) == ("gather", ("bowl",), [])


def test_a_fault_stays_on_the_screens_until_the_verdict_takes_its_place():
    class SlowDisk(Output):
        hears = (SavePage,)

        def will_sign(self, cue):
            return True

    table = table_for("red", outputs=[SlowDisk()])
    zero = table.until_one()
    table.move("red", False, zero + 50 * MS)
    table.move("bowl", True, zero + 400 * MS)
    table.wait(1000)
    assert table.cues(SavePage), "the throw is over, and being saved"
    assert (table.view.phase, [fault.seat for fault in table.view.faults]) == ("call", ["red"])
    table.until_phase("verdict")
    assert table.view.faults == ()
