"""Pages go in once, in order, and come back after a restart."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from catbox.core.errors import Refusal
from catbox.journal import database, formats
from catbox.journal.folder import Folder
from catbox.journal.history import history
from catbox.runtime.locks import lock_pins
from tests.journal.kit import CHRISTMAS, OpenJournal, catbox, heading, keep, note, stored


def test_a_page_is_signed_only_once_another_reader_can_see_it(tmp_path):
    seen = []
    cue = keep(heading("a"), 0, wake=lambda: seen.append(stored(tmp_path)))
    with OpenJournal(tmp_path) as journal:
        assert journal.writer.will_sign(cue)
        assert journal.write(cue) == [True]
        assert journal.due is None
        assert journal.folder.write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (2,)
    assert seen == [{"a": [note("a", 0)]}]


def test_pages_that_wait_together_share_one_commit(tmp_path):
    statements = []
    with OpenJournal(tmp_path) as journal:
        journal.folder.write(lambda db: db.set_trace_callback(statements.append))
        statements.clear()
        journal.write(*(keep(heading("a"), number) for number in range(5)))
        assert statements.count("COMMIT") == 1


def test_closing_saves_what_was_waiting(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.writer.note(keep(heading("a"), 0))
    assert stored(tmp_path) == {"a": [note("a", 0)]}


def test_a_page_sent_twice_counts_once_and_a_gap_is_never_stored(tmp_path):
    game = heading("a")
    with OpenJournal(tmp_path) as journal:
        assert journal.write(keep(game, 0), keep(game, 0)) == [True, True]
        assert journal.write(keep(game, 0, size=99), keep(game, 2), keep(game, 3)) == [False] * 3
        assert len(journal.notices) == 1
        assert journal.write(keep(heading("b"), 1)) == [False]
    assert stored(tmp_path) == {"a": [note("a", 0)]}


def test_only_the_latest_game_of_a_kind_is_offered_and_bots_keep_to_their_own(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("older"), winner=None)
        journal.play(heading("mixed", bots=["blue"]), pages=2, winner=None)
        journal.play(heading("bots", bots=["red", "blue"]), winner=None)
    with OpenJournal(tmp_path) as journal:
        offered = journal.writer.unfinished("notes", bots=False)
        assert (offered.heading.players, len(offered.pages)) == (heading("mixed").players, 2)
        assert offered.heading.id == "mixed"
        assert journal.writer.unfinished("notes", bots=True).heading.id == "bots"
        assert journal.writer.unfinished("kitty", bots=False) is None
        journal.write(keep(offered.heading, 2, abandoned=True))
        assert journal.writer.unfinished("notes", bots=False) is None
        journal.play(heading("done", bots=["red", "blue"]))
        assert journal.writer.unfinished("notes", bots=True) is None


def test_games_keep_their_order_whatever_the_wall_clock_says(tmp_path):
    clock = iter([CHRISTMAS, 12, -5, 2**60, CHRISTMAS - 10**7])
    with OpenJournal(tmp_path, lambda: next(clock)) as journal:
        for game_id in "abcde":
            journal.play(heading(game_id), pages=1)
    games = history(tmp_path)
    assert [game.id for game in games] == list("edcba")
    assert [game.started is None for game in games] == [False, True, True, True, False]
    assert catbox("history", data=tmp_path).count("date unknown") == 3


def test_history_pages_back_and_marks_bots(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("a", {"red": "Mum", "blue": ""}, bots=["blue"]))
        journal.play(heading("b", bots=["red", "blue"]), winner="blue")
        journal.play(heading("c"), winner=None)
    assert [
        line.split("notes  ")[-1] for line in catbox("history", data=tmp_path).splitlines()
    ] == [
        "unfinished: Mum 2, Gran 2",
        "[bots] Gran won: Mum 2, Gran 2",
        "Mum won: Mum 2, Blue (bot) 2",
    ]
    assert catbox("history", "--limit", 1, data=tmp_path).endswith("add --before 3.\n")
    assert [game.id for game in history(tmp_path, before=3, bots=False)] == ["a"]


def test_reading_makes_no_folder(tmp_path):
    assert "No games yet" in catbox("history", data=tmp_path / "none")
    assert "No records yet" in catbox("records", data=tmp_path / "none")
    assert not (tmp_path / "none").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="XDG is how Linux places data")
def test_data_lives_where_the_platform_expects(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with OpenJournal(None) as journal:
        journal.play(heading("a"))
    assert list(stored(tmp_path / "catbox")) == ["a"]


def test_a_folder_may_have_any_name_but_not_be_a_file(tmp_path):
    odd = tmp_path / "Mum's games?mode=ro#50% é"
    with OpenJournal(odd) as journal:
        journal.play(heading("a"))
    assert list(stored(odd)) == ["a"]
    with pytest.raises(Refusal, match="not a folder"):
        Folder(odd / "catbox.db")


def test_a_second_catbox_is_told_about_the_first(tmp_path):
    with Folder(tmp_path), pytest.raises(Refusal, match=rf"process {os.getpid()}\) is using"):
        Folder(tmp_path)
    Folder(tmp_path).close()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has pins")
def test_a_second_catbox_on_the_pins_is_told_about_the_first():
    name = f"catbox-test-{os.getpid()}"
    with lock_pins(name), pytest.raises(Refusal, match=rf"{os.getpid()}\) is using the pins"):
        lock_pins(name)
    lock_pins(name).close()


def version(data):
    with closing(sqlite3.connect(data / "catbox.db")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_newer_format_is_refused_untouched(tmp_path):
    data = tmp_path / "data"
    with OpenJournal(data) as journal:
        journal.play(heading("a"))
        journal.folder.write(lambda db: db.execute("PRAGMA user_version = 99"))
    before = {file: file.read_bytes() for file in data.iterdir()}
    with pytest.raises(Refusal, match="format 99, from a newer catbox"):
        Folder(data)
    for words in (["history"], ["records"], ["export"], ["undo"], ["forget", "Mum", "--yes"]):
        assert "newer catbox" in catbox(*words, data=data, code=2)
    assert "newer catbox" in catbox("restore", data / "catbox.db", data=tmp_path / "new", code=2)
    assert {file: file.read_bytes() for file in data.iterdir()} == before


def test_a_writer_migrates_and_a_reader_leaves_the_file_alone(tmp_path, monkeypatch):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("a"), pages=1)
    now = version(tmp_path)
    monkeypatch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, ("CREATE TABLE cups (a)",)])
    monkeypatch.setattr(formats, "LATEST", now + 1)
    with database.reading(tmp_path) as db:
        assert db.execute("SELECT * FROM cups").fetchall() == []
    assert version(tmp_path) == now
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("b"), pages=1)
    assert version(tmp_path) == now + 1
    assert stored(tmp_path) == {"a": [note("a", 0)], "b": [note("b", 0)]}


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("a"), pages=1)
    with monkeypatch.context() as patch:
        step = ("DELETE FROM pages", "INSERT INTO games (number) VALUES (1)")
        patch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, step])
        patch.setattr(formats, "LATEST", formats.LATEST + 1)
        with pytest.raises(sqlite3.IntegrityError):
            database.open_to_write(tmp_path / "catbox.db")
    assert stored(tmp_path) == {"a": [note("a", 0)]}
