"""One backup holds all that a family would miss, and a restore is all or nothing."""

import sqlite3
from contextlib import closing

import pytest

from catbox.app.restoring import stage_restore
from catbox.core.family import Add
from catbox.journal.database import recall
from catbox.journal.folder import finish_restore
from catbox.journal.items import JournalItems
from catbox.settings.reading import load_table
from tests.journal.cuts import after_each_kill
from tests.journal.kit import OpenJournal, catbox, heading, stored

SETTINGS = '# Ours\nlanguage = "de"\n[players]\nred = "Zoë"\n'.encode("utf-16")


def furnish(home, game, settings):
    with OpenJournal(home / "data") as journal:
        journal.change(Add(f"Child {game}", little=True))
        journal.play(heading(game))
    JournalItems(home / "data").update(
        [("voice/en/1", game.encode(), None), ("party/x", b"x", None)]
    )
    (home / "catbox.toml").write_bytes(settings)
    return home


def everything(home):
    data, items = home / "data", JournalItems(home / "data")
    kept = {key: items.get(key) for key in items.keys() if key != "memory"}  # noqa: SIM118
    return stored(data), kept, (home / "catbox.toml").read_bytes(), catbox("records", data=data)


def run(command, file, home, code=0):
    return catbox(command, file, "--config", home / "catbox.toml", data=home / "data", code=code)


@pytest.fixture
def home(tmp_path):
    return furnish(tmp_path / "home", "a", SETTINGS)


def test_a_backup_made_during_play_is_all_that_a_new_card_needs(home, tmp_path):
    with OpenJournal(home / "data") as journal:
        journal.play(heading("b"), winner=None)
        said = run("backup", tmp_path / "copy", home)
        then = everything(home)
        assert "Another catbox" in run("restore", tmp_path / "copy", home, code=2)
    assert "2 games, a family of 1, 1 recording and the settings" in said
    assert sorted(file.name for file in tmp_path.iterdir()) == ["copy", "home"]
    assert "To go back" not in run("restore", tmp_path / "copy", tmp_path / "new")
    assert everything(tmp_path / "new") == then
    assert recall(tmp_path / "new/data").restored


def test_a_restore_can_be_taken_back(home, tmp_path):
    run("backup", tmp_path / "copy", other := furnish(tmp_path / "other", "z", b"# Theirs"))
    before = everything(home)
    assert "catbox.replaced-1.db" in run("restore", tmp_path / "copy", home)
    assert everything(home) == everything(other)
    run("restore", home / "data/catbox.replaced-1.db", home)
    assert everything(home) == before


def test_a_kill_during_a_restore_leaves_the_old_or_the_new(home, tmp_path):
    run("backup", tmp_path / "copy", other := furnish(tmp_path / "other", "z", b"# Theirs"))
    old, new, found = everything(home), everything(other), []
    words = ["restore", tmp_path / "copy", "--data", "{}/data", "--config", "{}/catbox.toml"]
    for cut in after_each_kill(home, *words):
        finish_restore(cut / "data")  # as a box does at its start
        assert everything(cut) in (old, new), cut
        found.append(everything(cut) == new)
        if found[-1]:
            run("restore", cut / "data/catbox.replaced-1.db", cut)
            assert everything(cut) == old
    assert found == sorted(found)
    assert min(found.count(False), found.count(True)) > 5


def test_settings_that_would_stop_the_box_are_not_restored(home, tmp_path):
    run("backup", tmp_path / "copy", furnish(tmp_path / "other", "z", b"[game"))
    assert "settings file is as it was" in run("restore", tmp_path / "copy", home)
    assert (list(stored(home / "data")), everything(home)[2]) == (["z"], SETTINGS)


def test_a_backup_overwrites_nothing(home, tmp_path):
    data = home / "data"
    assert "already there" in catbox("backup", data / "catbox.db", data=data, code=2)
    assert "cannot be written" in catbox("backup", tmp_path / "no/copy", data=data, code=2)
    assert "nothing to back up" in catbox("backup", tmp_path / "copy", data=tmp_path / "x", code=2)
    assert "is a journal" in catbox("export", "-o", data / "catbox.db", data=data, code=2)
    assert list(stored(data)) == ["a"]


def changed_by(statement):
    def spoil(good):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            db.deserialize(good)
            db.execute(statement)
            return db.serialize()

    return spoil


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: b"",
        lambda good: b"number,game\r\n1,kitty\r\n",
        lambda good: good[: len(good) // 2],
        lambda good: good.replace(b"a/1 m", b"a/1 n"),
        lambda good: good.replace(b"Child a", b"Child b"),
        changed_by("CREATE TRIGGER t AFTER INSERT ON pages BEGIN DELETE FROM games; END"),
        changed_by("DROP TABLE totals"),
        changed_by("PRAGMA application_id = 7"),
    ],
)
def test_a_bad_backup_changes_nothing(home, tmp_path, spoil):
    run("backup", tmp_path / "good", home)
    before = everything(home)
    (tmp_path / "bad").write_bytes(spoil((tmp_path / "good").read_bytes()))
    assert "Nothing was changed" in run("restore", tmp_path / "bad", home, code=2)
    assert "no file" in run("restore", tmp_path / "missing", home, code=2)
    assert everything(home) == before
    assert not list(home.glob("data/*re*"))


@pytest.mark.parametrize("theirs", ["", "[web]\nenabled = false\nport = 1\nnames = ['cat.lan']"])
def test_a_restore_from_the_page_keeps_the_pages_where_they_are(home, tmp_path, theirs):
    (file := home / "catbox.toml").write_text('[web]\nenabled = true\nlisten = "0.0.0.0"\n')
    other = furnish(tmp_path / "other", "z", f"language = 'fr'  # ours\n{theirs}".encode())
    run("backup", tmp_path / "copy", other)
    stage_restore(home / "data", tmp_path / "copy", file, keep_address=True)
    finish_restore(home / "data")
    web = {"enabled": True, "listen": "0.0.0.0"} | ({"names": ["cat.lan"]} if theirs else {})
    assert load_table(file) == {"language": "fr", "web": web}
    assert "# ours" in file.read_text()
