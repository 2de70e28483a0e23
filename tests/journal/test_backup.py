"""Back up, restore and forget."""

import pytest

from catbox.games.kitty.history.records import records
from catbox.journal.history import history
from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, heading, stored


@pytest.fixture
def data(tmp_path):
    with OpenJournal(tmp_path / "data") as journal:
        journal.play(heading("a"))
    return tmp_path / "data"


def test_a_backup_made_during_play_restores_and_the_old_journal_is_kept(data, tmp_path):
    with OpenJournal(data) as journal:
        journal.play(heading("b"), winner=None)
        assert "2 games" in catbox("backup", tmp_path / "copy", data=data)
        then = stored(data), records(data)
        journal.play(heading("c"))
        assert "Another catbox" in catbox("restore", tmp_path / "copy", data=data, code=2)
    assert "catbox.replaced-1.db" in catbox("restore", tmp_path / "copy", data=data)
    assert (stored(data), records(data)) == then
    assert sorted(file.name for file in tmp_path.iterdir()) == ["copy", "data"]
    catbox("restore", data / "catbox.replaced-1.db", data=tmp_path / "elsewhere")
    assert list(stored(tmp_path / "elsewhere")) == ["a", "b", "c"]


def test_a_backup_overwrites_nothing(data, tmp_path):
    assert "already there" in catbox("backup", data / "catbox.db", data=data, code=2)
    assert "cannot be written" in catbox("backup", tmp_path / "no/copy", data=data, code=2)
    assert "no games" in catbox("backup", tmp_path / "copy", data=tmp_path / "typo", code=2)
    assert "is a journal" in catbox("export", "-o", data / "catbox.db", data=data, code=2)
    assert list(stored(data)) == ["a"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: b"",
        lambda good: b"number,game\r\n1,kitty\r\n",
        lambda good: good[: len(good) // 2],
        lambda good: good.replace(b"a/1 m", b"a/1 n"),
    ],
)
def test_a_bad_backup_changes_nothing(data, tmp_path, spoil):
    before = (data / "catbox.db").read_bytes()
    (tmp_path / "bad").write_bytes(spoil(before))
    assert "Nothing was changed" in catbox("restore", tmp_path / "bad", data=data, code=2)
    assert "no file" in catbox("restore", tmp_path / "missing", data=data, code=2)
    assert (data / "catbox.db").read_bytes() == before


def test_a_forgotten_name_is_gone_from_the_file_and_the_others_keep_their_records(data):
    with OpenJournal(data) as journal:
        for game in range(40):
            race = [{"red": 200, "blue": 300, "bowl": 400}]
            journal.write(*keeps(str(game), race, start_points=10))
    others = [record for record in records(data).players if record.name != "Gran"]
    assert "Forgot gran, who played 41 games" in catbox("forget", "gran", data=data, typed="y\n")
    for file in data.iterdir():
        assert b"gran" not in file.read_bytes().lower()
    assert list(records(data).players) == others
    assert [player.name for player in history(data)[0].players] == ["Dad", "Mum", "blue"]
    catbox("overrule", "blue", "captured", data=data)
    assert {record.name for record in records(data).players} == {"Dad", "Mum"}


def test_forgetting_asks_first_and_names_what_it_cannot_reach(data):
    assert "Add --yes" in catbox("forget", "Gran", data=data, code=2)
    assert "Did you mean 'Gran'?" in catbox("forget", "Grann", "--yes", data=data, code=2)
    with OpenJournal(data):
        assert "Another catbox" in catbox("forget", "Gran", "--yes", data=data, code=2)
    assert len(records(data).players) == 2
    (data / "catbox.damaged-1.db").touch()
    assert "catbox.damaged-1.db" in catbox("forget", "Gran", "--yes", data=data)
