"""Results for spreadsheets and programs."""

import csv
import io
import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from catbox.core.family import Forget
from catbox.journal.export import AT_A_TIME, export
from catbox.journal.history import history
from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, heading
from tests.promises.kit import CARDS, CARDS_UNFINISHED, RELEASED

RACE = [{"red": 240, "blue": 353, "bowl": 350}]


def cells(path, delimiter=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def test_results_have_a_row_for_each_player_of_each_game(tmp_path):
    with OpenJournal(tmp_path, lambda: 0) as journal:
        journal.write(*keeps("a", RACE, names={"red": 'Mamá, "Mum"'}, bots=["blue"]))
        journal.play(heading("b", {"p1": "Gran"}), winner="p1")
    catbox("export", "-o", tmp_path / "all.csv", data=tmp_path)
    assert cells(tmp_path / "all.csv") == [
        ["number", "game", "started", "state", "player", "seat", "score", "winner", "bot"],
        ["1", "kitty", "", "unfinished", "cat", "cat", "105", "0", "0"],
        ["1", "kitty", "", "unfinished", 'Mamá, "Mum"', "red", "110", "0", "0"],
        ["1", "kitty", "", "unfinished", "blue", "blue", "90", "0", "1"],
        ["2", "notes", "", "finished", "Gran", "p1", "2", "1", "0"],
    ]
    catbox("export", 1, "-o", tmp_path / "one.JSON", data=tmp_path)
    [game] = json.loads((tmp_path / "one.JSON").read_text())
    assert game["score"]["throws"][0]["verdicts"][0]["margin_ms"] == 110


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "a;=1+1;b", "007"])
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", RACE, names={"red": name}))
    for form in ("csv", "trace"):
        catbox("export", "--format", form, "-o", tmp_path / form, data=tmp_path)
    for form, delimiter in (("csv", ","), ("csv", ";"), ("trace", ",")):
        for cell in (cell for row in cells(tmp_path / form, delimiter) for cell in row):
            assert not cell.strip().startswith(tuple("=+-@"))
    assert cells(tmp_path / "csv")[2][4].replace("'", "") == name.strip()
    assert cells(tmp_path / "csv")[2][4] != name
    assert json.loads(catbox("score", tmp_path / "trace", "--json"))["scores"][name.strip()] == 110


def test_an_unfinished_card_game_keeps_its_secrets(tmp_path):
    shutil.copy(RELEASED / "catbox.db", tmp_path)
    exported = json.loads(catbox("export", "--format", "json", data=tmp_path))
    assert exported[CARDS - 1]["pages"][0]["entry"]["seed"]
    assert exported[CARDS_UNFINISHED - 1]["pages"] is None
    assert "not Kitty Cat" in catbox("export", CARDS, "--format", "trace", data=tmp_path, code=2)


def test_an_export_is_whole_across_its_pieces_and_holds_up_no_writer(tmp_path):
    with OpenJournal(tmp_path) as journal:
        for game in range(2 * AT_A_TIME + 1):
            journal.write(*keeps(str(game), RACE))
        pieces = export(tmp_path, "json")
        text = next(pieces)
        journal.change(Forget("Gran"))
        games = json.loads(text + "".join(pieces))
    assert [game["summary"]["number"] for game in games] == list(range(1, 2 * AT_A_TIME + 2))
    assert list(games[-1]["score"]["scores"]) == ["Dad", "Mum", "blue"]


def test_a_refused_export_spoils_no_file(tmp_path):
    (old := tmp_path / "old.csv").write_text("keep me")
    assert "no game 3" in catbox("export", 3, "-o", old, data=tmp_path, code=2)
    assert old.read_text() == "keep me"
    assert "cannot be written" in catbox("export", "-o", tmp_path, data=tmp_path, code=2)
    assert json.loads(catbox("export", "--format", "json", data=tmp_path)) == []


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        (["export", "-o", "x.xlsx"], "Use x.csv, which any spreadsheet opens"),
        (["export", "--format", "trace", "-o", "x.ODS"], "Use x.csv"),
        (["export", "--format", "json", "-o", "x.pdf"], "Use x.json"),
        (["replay", "--svg", "x.png"], "Use x.svg"),
        (["records", "--svg", "x.jpg"], "Use x.svg"),
        (["play", "--fast", "--record", "x.xlsx"], "Use x.csv"),
    ],
)
def test_no_file_claims_a_format_that_it_has_not(tmp_path, monkeypatch, words, cure):
    monkeypatch.chdir(tmp_path)
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", RACE))
    assert cure in catbox(*words, data=tmp_path, code=2)
    assert not list(tmp_path.glob("x.*"))


@pytest.mark.parametrize(
    ("names", "forgotten", "shown"),
    [
        ({"cat": "Dad", "red": "Cat"}, "Dad", ["nameless cat", "Cat", "blue"]),
        ({"red": "blue", "blue": "Mum"}, "Mum", ["cat", "blue", "nameless blue"]),
        ({"red": "Green", "green": "Away"}, None, ["cat", "Green", "blue"]),
        ({"cat": "Red", "red": "Cat"}, None, ["Red", "Cat", "blue"]),
        ({"cat": " Gran", "red": "Gran "}, None, ["Gran", "red Gran", "blue"]),
        ({"red": "A\ufffe<b>\uffff", "blue": 'é;"\U0001f42d'}, None, None),
        ({"red": "true", "blue": "1=2"}, None, None),
    ],
)
def test_whatever_the_names_a_trace_scores_the_same_and_pictures_are_xml(
    tmp_path, names, forgotten, shown
):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", RACE, names=names))
    if forgotten:
        catbox("forget", forgotten, "--yes", data=tmp_path)
    catbox("export", "--format", "trace", "-o", tmp_path / "t.csv", data=tmp_path)
    scored = json.loads(catbox("score", tmp_path / "t.csv", "--json"))
    assert scored == json.loads(catbox("replay", "--json", data=tmp_path))
    listed = {player.name: player.score for player in history(tmp_path)[0].players}
    assert listed == scored["scores"]
    assert list(listed) == (shown or ["cat", *names.values()])
    for command in ("replay", "records"):
        catbox(command, "--svg", tmp_path / "x.svg", data=tmp_path)
        assert ElementTree.parse(tmp_path / "x.svg").getroot().tag.endswith("svg")


def test_a_card_match_is_told_round_by_round(tmp_path):
    play = [sys.executable, "-m", "catbox", "cards", "--fast", "--seed=1", f"--data={tmp_path}"]
    subprocess.run(play, check=True, capture_output=True)
    [match] = json.loads(catbox("export", "--format", "json", data=tmp_path))
    players, last = match["summary"]["players"], match["rounds"][-1]
    assert last["scores"] == {player["id"]: player["score"] for player in players}
    assert json.loads(catbox("replay", 1, "--json", data=tmp_path)) == {"rounds": match["rounds"]}
    told = catbox("replay", 1, data=tmp_path)
    assert told.count("\nRound ") == len(match["rounds"]) > 1
    for player, hand in last["hands"].items():
        assert f"{' '.join(map(str, hand))} = {sum(hand):2}, score {last['scores'][player]}" in told
