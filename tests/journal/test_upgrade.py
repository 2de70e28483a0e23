"""A whole data folder of format 2, as that release left it after a restore, in mid-party."""

import json
import shutil

import pytest

from catbox.devices.audio.recordings import NAMES, Recordings
from catbox.games.kitty.history.records import records
from catbox.journal import store
from catbox.journal.database import reading, recall
from catbox.journal.history import history
from catbox.journal.items import JournalItems
from tests.journal.cuts import after_each_kill
from tests.journal.kit import OpenJournal, catbox, holding
from tests.promises.kit import RELEASED

OLD = RELEASED / "2"
VOICE = OLD / "data/own-voice"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(OLD / "data", tmp_path / "data")


def account(data):
    """All that the folder holds, by name rather than by id."""
    with reading(data) as db:
        named = {each.id: (each.name, each.status) for each in store.family(db).everyone}
        items = {key.decode(): value for key, value in db.execute("SELECT key, value FROM items")}
    voices = {named.get(k.rpartition("/")[2], k): v for k, v in items.items() if k[:5] == "voice"}
    games = [[(player.name, player.score) for player in game.players] for game in history(data)]
    return list(named.values()), voices, games, sum(key[:5] == "party" for key in items)


def test_everyone_gets_an_id_and_keeps_what_was_theirs(data):
    unopened = account(data)
    OpenJournal(data).__exit__()
    assert account(data) == unopened
    assert not [
        name for name in ("own-voice", "party.json", "party-mat.json") if (data / name).exists()
    ]
    family, (_, voices, games, party) = recall(data).family, unopened
    assert [each.name for each in family.people] == ["Dad", "Mum", "Nanna", "Red", "O'Neil", "Tom"]
    assert [each.name for each in family.people if each.little] == ["Tom"]
    assert [each.name for each in family.having("former")] == ["Bertram"]
    assert {each.name for each in family.having("guest")} == {"Ada", "Benedikt", "Tom", "Wulandari"}
    files = {
        ("Nanna", "family"): "names/nanna", ("Tom", "family"): "names/tom",
        ("Bertram", "former"): "names/bertram", ("Ada", "guest"): "names/ada",
        "voice/en/1": "en/1", "voice/de/1": "de/1",
    }  # fmt: skip
    assert voices == {key: (VOICE / f"{file}.wav").read_bytes() for key, file in files.items()}
    assert Recordings(JournalItems(data)).get(NAMES, family.get("Tom").id)
    assert games[-2] == [("Bertram", 0), ("Nanna", 45), ("blue", 25)]
    assert party > 0


def test_the_records_stand_but_for_those_that_a_name_had_muddled(data):
    then = {
        each["name"]: each for each in json.loads((OLD / "records.json").read_bytes())["players"]
    }
    now = {
        each["name"]: each for each in json.loads(catbox("records", "--json", data=data))["players"]
    }
    for name in ("Dad", "Mum", "Nanna", "Tom", "Bertram"):
        assert now[name] | then[name] == now[name]
    assert [(now[name]["games"], now[name]["wins"]) for name in ("Red", "red", "O'Neil")] == [
        (1, 1),
        (1, 1),
        (2, 0),
    ]
    assert len(now) == 8


def test_its_backup_restores(data, tmp_path):
    said = catbox("restore", OLD / "backup.db", data=tmp_path / "new")
    assert "7 games, a family of 6 and 6 recordings" in said
    assert account(tmp_path / "new")[:3] == account(data)[:3]


def test_a_backup_made_before_any_upgrade_holds_the_party_and_the_recordings(data, tmp_path):
    catbox("backup", tmp_path / "copy", data=data)
    assert (data / "catbox.db").read_bytes() == (OLD / "data/catbox.db").read_bytes()
    catbox("restore", tmp_path / "copy", data=tmp_path / "new")
    assert account(tmp_path / "new") == account(data)


def test_a_kill_during_the_upgrade_loses_nothing(data):
    whole, cuts = account(data), after_each_kill(data, "family", "Dad", "--data", "{}")
    assert len(cuts) > 15
    for cut in cuts:
        assert account(cut) == whole, cut
        with OpenJournal(cut) as journal:
            assert (account(cut), journal.notices) == (whole, []), cut
        assert not (cut / "own-voice").exists()


@pytest.mark.parametrize("name", ["Nanna", "Bertram", "Wulandari", "Ada"])
def test_forgetting_reaches_all_that_the_old_release_left(data, name):
    catbox("forget", name, "--yes", data=data)
    assert holding(data, name) == []
    assert len(history(data)) == 7
    assert "Mum" in [each.name for each in records(data).players]
    assert (data / "catbox.replaced-1.db").exists()
