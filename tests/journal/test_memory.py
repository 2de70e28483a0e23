"""The family and the remembered choices, and the names in stored games."""

import sqlite3

import pytest
from msgspec.structs import replace

from catbox.core.cues import Remember
from catbox.core.family import Family, Person, Rename
from catbox.core.memory import Memory
from catbox.core.receipt import Receipt
from catbox.games.kitty.history.records import records
from catbox.journal import memory
from catbox.journal.forget import forget_guests
from catbox.journal.history import history
from tests.journal.evening import FAMILY, keeps
from tests.journal.kit import OpenJournal, catbox, heading, keep

RACE = [{"red": 200, "blue": 300, "bowl": 400}]
MEMORY = Memory(
    Family((Person("Mum"), Person("Gran", say="Grannie", hints=True), Person("Baby"))),
    {"players": FAMILY, "game.format": "timed"},
)


def remember(what=MEMORY, renamed=None):
    return Remember(what, Receipt(0), renamed)


def rename(old, new):
    return remember(MEMORY.after(Rename(old, new)), (old, new))


def anywhere_in(data, name):
    return any(name.lower().encode() in file.read_bytes().lower() for file in data.iterdir())


def test_a_family_that_has_not_played_outlives_a_restart_and_is_backed_up(tmp_path):
    with OpenJournal(tmp_path / "one") as journal:
        assert (journal.folder.memory(), journal.folder.newcomer()) == (Memory(), True)
        assert journal.write(remember()) == [True]
    said = catbox("backup", tmp_path / "copy", data=tmp_path / "one")
    assert "0 games and a family of 3" in said
    catbox("restore", tmp_path / "copy", data=tmp_path / "two")
    with OpenJournal(tmp_path / "two") as journal:
        assert journal.folder.memory() == MEMORY
        journal.play(heading("bots", bots=["red", "blue"]))
        assert journal.folder.newcomer()
        journal.play(heading("people"))
        assert not journal.folder.newcomer()


def test_changes_wait_in_order_for_a_bad_disk(tmp_path):
    (tmp_path / "stick").write_text("a file where a folder should be")
    with OpenJournal(tmp_path / "stick/games") as journal:
        changes = remember(), *keeps("a", RACE), remember(), rename("Gran", "Nan"), remember()
        assert not any(journal.write(*changes[:-1]))
        offered = journal.writer.unfinished("kitty", bots=False)
        assert offered.heading.players["blue"] == "Nan"
        (tmp_path / "stick").unlink()
        journal.writer.tick(journal.due)
        assert journal.folder.latest("kitty", bots=False) == offered
        assert journal.folder.memory() == changes[3].memory


def test_a_family_that_could_not_be_read_is_not_written_over(tmp_path, monkeypatch):
    def unreadable(_):
        raise sqlite3.OperationalError("disk I/O error")

    with OpenJournal(tmp_path) as journal:
        journal.write(remember())
        with monkeypatch.context() as patch:
            patch.setattr(memory, "read", unreadable)
            assert journal.folder.memory() == Memory()
        journal.write(remember(Memory(Family((Person("Tom"),)))))
    assert memory.recall(tmp_path).family.people == (*MEMORY.family.people, Person("Tom"))


@pytest.mark.parametrize("spoil", [(b"Grannie", b"Grannid"), (b"SQLite", b"sqlite")])
def test_the_family_is_recovered_from_a_damaged_journal(tmp_path, spoil):
    with OpenJournal(tmp_path) as journal:
        journal.write(remember())
    file = tmp_path / "catbox.db"
    file.write_bytes(file.read_bytes().replace(*spoil, 1))
    with OpenJournal(tmp_path) as journal:
        assert journal.folder.memory() == MEMORY
        assert len(journal.notices) == 1


def test_a_rename_keeps_the_records_and_forgetting_then_leaves_neither_name(tmp_path):
    with OpenJournal(tmp_path) as journal:
        for game in range(60):  # more than are counted at a time
            journal.write(*keeps(str(game), RACE, start_points=10))
        before = records(tmp_path, ["Gran"]).players[0]
        journal.write(rename("Gran", "Nanna"))
    assert records(tmp_path, ["nanna"]).players == (replace(before, name="Nanna"),)
    assert {record.name for record in records(tmp_path).players} == {"Dad", "Mum", "Nanna"}
    assert len(history(tmp_path, limit=None, player="NANNA")) == 60
    catbox("forget", "Nanna", "--yes", data=tmp_path)
    assert not anywhere_in(tmp_path, "Nanna")
    assert not anywhere_in(tmp_path, "Gran")
    left = memory.recall(tmp_path)
    assert [each.name for each in left.family.people] == ["Mum", "Baby"]
    assert left.choices == {"players": {"cat": "Dad", "red": "Mum"}, "game.format": "timed"}


def test_someone_who_never_played_can_be_forgotten(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(remember())
    assert "played 0 games" in catbox("forget", "baby", "--yes", data=tmp_path)
    assert not anywhere_in(tmp_path, "Baby")


def test_a_rename_never_puts_one_name_twice_in_a_game(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("both", {"red": "Gran", "blue": "Nan"}))
        journal.play(heading("one", {"red": "Gran", "blue": "Mum"}))
        journal.write(rename("Gran", "Nan"))
    names = [[player.name for player in game.players] for game in history(tmp_path)]
    assert names == [["Nan", "Mum"], ["Gran", "Nan"]]


def test_history_shows_nicknames(tmp_path):
    game = replace(heading("a", {"red": "", "blue": "Gran"}), nicknames={"red": "Cherry"})
    with OpenJournal(tmp_path) as journal:
        journal.play(game)
    assert "Cherry won: Cherry 2, Gran 2" in catbox("history", data=tmp_path)


@pytest.mark.parametrize("running", [True, False])
def test_guests_have_no_records_and_are_forgotten_together(tmp_path, running):
    heat = replace(heading("heat", {"red": "Mum", "blue": "Zebedee"}), guests=True)
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("ours"))
        journal.play(heading("cut off"), winner=None)
        before = records(tmp_path)
        journal.play(heat)
        journal.writer.note(keep(unsaved := replace(heat, id="unsaved"), 0))
        assert journal.writer.unfinished("cards", bots=False).heading == unsaved
        journal.writer.note(keep(unsaved, 1, over=True))
        assert records(tmp_path) == before
        assert journal.writer.unfinished("cards", bots=False).heading.id == "cut off"
        assert "[party] Mum won" in catbox("history", data=tmp_path)
        assert [game.id for game in history(tmp_path, player="Mum")] == ["cut off", "ours"]
        if running:
            assert journal.writer.forget_guests()
            assert not anywhere_in(tmp_path, "Zebedee")
    if not running:
        forget_guests(tmp_path)
    assert not anywhere_in(tmp_path, "Zebedee")
    assert records(tmp_path) == before
    assert [game.players[0].name for game in history(tmp_path)] == ["red", "red", "Mum", "Mum"]
