"""A journal of each released format, as that release wrote it. These files never change."""

import json
import shutil
from pathlib import Path

import pytest

from catbox.core.family import Add
from catbox.games.kitty.history.records import records
from catbox.journal.database import recall
from catbox.journal.formats import MIGRATIONS
from catbox.journal.history import history
from tests.journal.evening import box, race
from tests.journal.kit import OpenJournal, catbox, result

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture
def data(tmp_path):
    shutil.copy(FORMATS / "1.db", tmp_path / "catbox.db")
    return tmp_path


def test_every_format_has_a_stored_journal():
    for version in range(1, len(MIGRATIONS) + 1):
        assert int.from_bytes((FORMATS / f"{version}.db").read_bytes()[60:64]) == version


def test_format_1_can_be_read(data):
    assert [(game.game, game.state, game.bots) for game in history(data)] == [
        ("kitty", "unfinished", False),
        ("cards", "finished", True),
        ("kitty", "finished", False),
    ]
    mum = records(data).players[0]
    assert (mum.name, mum.wins, mum.escapes, mum.best_reaction_ms) == ("Mum", 1, 2, 240)
    told = catbox("replay", 1, data=data)
    assert "Corrected: Gran excused." in told
    assert told.endswith("Dad 100, Mum 105, Gran 95; Mum won.\n")
    catbox("export", 1, "--format", "trace", "-o", data / "trace.csv", data=data)
    scored = json.loads(catbox("score", data / "trace.csv", "--json"))
    assert scored["scores"] == {"Dad": 100, "Mum": 105, "Gran": 95}


def test_format_1_can_be_played_on(data):
    with box(data) as table:
        assert table.scores == {"cat": 110, "red": 100, "blue": 80}
        table.start("red", "blue")
        assert table.view.seconds_left == pytest.approx(280, abs=1)
        assert race(table).number == 3
        assert table.notices == []
    assert [player.score for player in history(data)[0].players] == list(table.scores.values())


def test_format_1_is_migrated_whole_and_can_then_keep_a_family(data):
    before = catbox("export", "--format", "json", data=data), catbox("records", data=data)
    assert recall(data).family.people == ()
    assert (data / "catbox.db").read_bytes() == (FORMATS / "1.db").read_bytes()
    with OpenJournal(data) as journal:
        journal.change(Add("Mum"))
        assert journal.notices == []
    assert int.from_bytes((data / "catbox.db").read_bytes()[60:64]) == len(MIGRATIONS)
    assert (catbox("export", "--format", "json", data=data), catbox("records", data=data)) == before
    assert [each.id for each in recall(data).family.people] == [records(data).players[0].id]


def test_format_2_can_be_read(tmp_path):
    shutil.copy(FORMATS / "2.db", tmp_path / "catbox.db")
    remembered = recall(tmp_path)
    assert remembered.family.get("Gran").say == "Grannie"
    assert remembered.choices["game.format"] == "timed"
    assert [game.guests for game in history(tmp_path)] == [False, True]
    told = catbox("replay", 2, data=tmp_path)
    assert "it was brought back" in told
    assert told.splitlines()[0].endswith("unfinished: Dad 80, Mum 120, Blueberry 120")
    assert result(tmp_path, 2).score.scores == {"Dad": 80, "Mum": 120, "blue": 120}
