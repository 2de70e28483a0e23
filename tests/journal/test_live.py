"""The journal in a whole box: resume, the last word, and commands from another process."""

import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from catbox.app import control_socket
from catbox.app.control_socket import ControlSocket
from catbox.core.cues import Amended, Say
from catbox.core.errors import Refusal
from catbox.core.inputs import SEATS
from catbox.core.interfaces import Output
from catbox.games.kitty.rules.commands import Leave, Overrule, Pause, Redo, Start, Undo
from catbox.games.kitty.rules.verdicts import MOUSE_RULINGS
from catbox.games.kitty.stored.corrections import correct
from catbox.games.kitty.terminal import Keyboard
from catbox.journal.folder import Folder
from catbox.journal.history import history
from catbox.journal.writer import Writer
from tests.journal.evening import FAMILY, box, keeps, race
from tests.journal.kit import OpenJournal, catbox, result
from tests.table import Table


def scores(data):
    return {player.id: player.score for player in history(data)[0].players}


def test_a_throw_is_in_the_file_before_it_is_announced(tmp_path):
    class Listener(Output):
        hears = (Say,)

        def show(self, cue, now):
            if "Dad caught" in cue.text or "Dad missed" in cue.text:
                stored.append(len(result(tmp_path, None).score.throws))

    stored = []
    with Folder(tmp_path) as folder:
        settings = {"game": {"format": "classic"}, "players": FAMILY}
        table = Table(settings, outputs=[Listener(), Writer(folder)])  # the listener hears first
        table.start("red", "blue")
        for _ in range(3):
            race(table)
        table.until_one()
    assert stored == [1, 2, 3]


def test_a_timed_game_is_offered_at_its_last_throw_with_its_time_intact(tmp_path):
    with box(tmp_path, format="timed", minutes=2) as table:
        table.start("red", "blue")
        race(table), race(table)
        then, left = table.scores, table.view.seconds_left
        table.until_one()
        table.move("red", False)  # in a throw that the cut ends
        table.wait(200)
    with box(tmp_path) as table:
        assert (table.view.phase, table.scores) == ("offer", then)
        table.wait(3_600_000)
        table.start("red", "blue")
        assert table.view.seconds_left == pytest.approx(left, abs=1)
        assert race(table).number == 3
        while table.view.phase != "over":
            table.until(lambda: table.view.call == 1 or table.view.phase == "over")
            table.until(lambda: table.view.phase in ("verdict", "over"))
    [game] = history(tmp_path)
    assert (game.state, scores(tmp_path)) == ("finished", table.scores)


def test_a_game_that_is_turned_down_is_kept_but_not_offered_again(tmp_path):
    with box(tmp_path) as table:
        race(table.start("red", "blue"))
    with box(tmp_path) as table:
        table.obey(Leave())
    with box(tmp_path) as table:
        assert table.view.phase == "lobby"
    assert history(tmp_path)[0].state == "abandoned"
    assert len(result(tmp_path, 1).score.throws) == 1


@pytest.mark.parametrize("by", ["button", "key"])
def test_corrections_at_the_table_are_saved(tmp_path, by):
    def press(key):
        if by == "key":
            Keyboard(table.box, None).typed(key)
            table.wait(1)
        else:
            table.tap("undo", 2500 if key == "o" else 100)

    with box(tmp_path) as table:
        table.start("red", "blue")
        while race(table).die in ("red", "blue"):
            table.wait(500)
            press("u")
        assert scores(tmp_path) == table.scores == {"cat": 105, "red": 110, "blue": 90}
        press("o")
        assert scores(tmp_path) == table.scores == {"cat": 90, "red": 110, "blue": 110}
        press("u")
        assert scores(tmp_path) == table.scores == {"cat": 100, "red": 100, "blue": 100}
    assert [change.verdict for change in result(tmp_path, 1).corrections[-2:]] == ["escaped", None]


@contextmanager
def box_with_a_socket(data):
    with box(data) as table, ThreadPoolExecutor(1) as terminal:
        control = ControlSocket(table.folder, table.box, table.journal.flush)
        table.box.add_output(control)
        table.wait(1)

        def typed(number, command):
            done = terminal.submit(correct, data, number, command)
            while not done.done():
                table.box.step()
            return done.result()

        yield table, typed
        control.close()


def test_a_command_reaches_the_running_game_or_else_the_stored_one(tmp_path):
    data = tmp_path / ("a folder whose name is too long for a socket " * 3)
    with box(data) as table:
        race(table.start("red", "blue"))
        table.obey(Leave())
    with box_with_a_socket(data) as (table, typed):
        assert typed(None, Overrule("Mum", "stayed")).number == 1
        race(table.start("red", "blue"))
        table.until_one()
        before = table.scores
        assert typed(1, Undo()).game.score.scores == {"Dad": 100, "Mum": 100, "Gran": 100}
        assert table.scores == before
        assert table.cues(Amended)[-1].game_id == history(data)[-1].id
        with pytest.raises(Refusal, match="no throw 7"):
            typed(2, Undo(7))
        assert typed(None, Undo()).number == 2
        assert table.scores == scores(data) == {"cat": 100, "red": 100, "blue": 100}
    assert not (data / "catbox.sock").exists()


def test_a_game_on_offer_is_not_changed_behind_the_box(tmp_path):
    with box(tmp_path) as table:
        race(table.start("red", "blue"))
    with box_with_a_socket(tmp_path) as (table, typed):
        with suppress(Refusal):
            typed(None, Undo())
        race(table.start("red", "blue"))
        assert table.notices == []
        assert table.scores == scores(tmp_path)


def test_the_socket_outlives_nonsense_and_a_box_with_none_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with box_with_a_socket(tmp_path) as (table, typed):
        race(table.start("red", "blue"))
        for nonsense in (b"", b"\xff\n", b"[" * 5000, b'{"command": {"do": "leave"}}\n'):
            with socket.socket(socket.AF_UNIX) as line:
                line.connect("catbox.sock")
                line.sendall(nonsense)
        assert typed(None, Undo()).game.score.throws[0].undone
    monkeypatch.setattr(control_socket, "TRIES", 1)
    with Folder(tmp_path):
        assert "does not answer" in catbox("undo", data=tmp_path, code=2)


@pytest.mark.parametrize("seed", range(12))
def test_any_game_exports_as_a_trace_that_scores_the_same(tmp_path, seed):
    """Bots play through power cuts, pauses, and corrections both live and from the terminal."""
    dice, data = random.Random(seed), tmp_path / "data"
    rules = {"format": ("classic", "match", "timed")[seed % 3], "minutes": 3, "start_points": 60}

    def correction():
        throw = dice.choice([None, None, 1, 2])
        overrule = Overrule(dice.choice(SEATS), dice.choice(MOUSE_RULINGS), throw)
        return dice.choice([Undo(throw), Redo(throw), overrule, overrule])

    for life in range(3):
        with box(data, bots=SEATS, seed=seed + life, **rules) as table:
            table.until_phase("verdict")
            for _ in range(5):
                table.wait(dice.uniform(0, 20_000))
                with suppress(Refusal):
                    table.obey(dice.choice([correction(), correction(), Pause(), Start()]))
                table.wait(dice.choice([0, 50, 1000]))
            table.until(lambda: table.view.phase != "verdict")
            if dice.random() < 0.3:
                table.box.close()
        with suppress(Refusal):
            correct(data, None, correction())

    for game in history(data):
        catbox("export", game.number, "--format", "trace", "-o", tmp_path / "t.csv", data=data)
        scored = json.loads(catbox("score", tmp_path / "t.csv", "--json"))
        kept = json.loads(catbox("replay", game.number, "--json", data=data))
        assert scored | {"notices": []} == kept
        assert kept["scores"] == {player.name: player.score for player in game.players}
        assert kept["over"] == (game.state == "finished")


def test_redo_brings_back_a_stored_throw(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", [{"red": 240, "blue": 353, "bowl": 350}] * 2))
    before = result(tmp_path, 1)
    assert "No throw has just been undone" in catbox("redo", data=tmp_path, code=2)
    catbox("undo", data=tmp_path), catbox("undo", data=tmp_path)
    assert "throw 1 is back" in catbox("redo", data=tmp_path)
    assert [change.throw for change in result(tmp_path, 1).corrections] == [2]
    assert "stands already" in catbox("redo", "--throw", 1, data=tmp_path, code=2)
    catbox("redo", "--throw", 2, data=tmp_path)
    assert result(tmp_path, 1) == before
    assert "it was brought back" in catbox("replay", data=tmp_path)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (["Mum", "caught"], "captured"),
        (["Gran", "got", "away", "--was", "Caught!"], "escaped"),
        (["Mum", "too-soon"], "false_start"),
        (["Dad", "too soon"], "early_bowl"),
        (["cat", "let_off", "--was", "caught"], "excused"),
        (["Mum", "Stayed at home"], "stayed"),
        (["Mum", "BROKE_FREEZE"], "broke_freeze"),
    ],
)
def test_a_verdict_may_be_given_in_the_words_of_the_box(tmp_path, words, verdict):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", [{"red": 240, "blue": 353, "bowl": 350}]))
    assert "Did you mean 'caught'" in catbox("overrule", "Mum", "cought", data=tmp_path, code=2)
    catbox("overrule", *words, data=tmp_path)
    assert result(tmp_path, 1).corrections[0].verdict == verdict


def test_a_nickname_is_for_people_and_a_seat_for_programs(tmp_path):
    with box(tmp_path, format="match") as table:
        table.start("red", "green").throw(red=240, bowl=350)
    listed = [(player.name, player.nickname) for player in history(tmp_path)[0].players]
    assert listed == [("Dad", None), ("Mum", None), ("green", "Kiwi")]
    assert ", Kiwi " in catbox("history", data=tmp_path)
    assert list(result(tmp_path, 1).score.scores) == ["Dad", "Mum", "green"]
    assert ", Kiwi 100;" in catbox("overrule", "kiwi", "let", "off", data=tmp_path)
    assert ", Kiwi 100;" in catbox("replay", data=tmp_path)
