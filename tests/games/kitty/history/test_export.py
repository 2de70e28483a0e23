"""Results for spreadsheets and programs."""

import csv
import io
import json

import pytest

from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, heading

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
        ["2", "cards", "", "finished", "Gran", "p1", "2", "1", "0"],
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
    assert cells(tmp_path / "csv")[2][4].replace("'", "") == name
    assert cells(tmp_path / "csv")[2][4] != name
    assert json.loads(catbox("score", tmp_path / "trace", "--json"))["scores"][name.strip()] == 110


def test_an_unfinished_card_game_keeps_its_secrets(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("done"))
        journal.play(heading("secret"), winner=None)
    exported = catbox("export", "--format", "json", data=tmp_path)
    assert "done/0" in exported
    assert "secret/" not in exported
    assert "not Kitty Cat" in catbox("export", 2, "--format", "trace", data=tmp_path, code=2)


def test_a_refused_export_spoils_no_file(tmp_path):
    (old := tmp_path / "old.csv").write_text("keep me")
    assert "no game 3" in catbox("export", 3, "-o", old, data=tmp_path, code=2)
    assert old.read_text() == "keep me"
    assert "cannot be written" in catbox("export", "-o", tmp_path, data=tmp_path, code=2)
    assert json.loads(catbox("export", "--format", "json", data=tmp_path)) == []
