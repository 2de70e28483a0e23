"""The family in the journal, and the names that stored games take from it."""

from msgspec.structs import replace

from catbox.core.cues import Remember
from catbox.core.family import Add, Family, Person, Rename
from catbox.core.memory import Memory
from catbox.core.receipt import Receipt
from catbox.games.kitty.history.records import records
from catbox.journal.database import recall
from catbox.journal.history import history
from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, heading, keep

RACE = [{"red": 200, "blue": 300, "bowl": 400}]
GRAN = Person("Gran", say="Grannie", hints=True)
MEMORY = Memory(
    Family((Person("Mum"), GRAN)), {"game.format": "timed"}, {"kitty": {"red": GRAN.id}}
)


def remember(memory=MEMORY):
    return Remember(memory, Receipt(0))


def names(data, **how):
    return [[player.name for player in game.players] for game in history(data, **how)]


def test_the_memory_outlives_a_restart_and_only_people_end_the_first_evening(tmp_path):
    with OpenJournal(tmp_path) as journal:
        assert (journal.folder.memory(), journal.folder.newcomer()) == (Memory(), True)
        assert journal.write(remember()) == [True]
    with OpenJournal(tmp_path) as journal:
        assert journal.folder.memory() == MEMORY
        journal.play(heading("bots", bots=["red", "blue"]))
        assert journal.folder.newcomer()
        journal.play(heading("people"))
        assert not journal.folder.newcomer()


def test_changes_wait_in_order_for_a_bad_disk(tmp_path):
    (tmp_path / "stick").write_text("a file where a folder should be")
    renamed = replace(MEMORY, family=MEMORY.family.after(Rename("Gran", "Nan")))
    game = replace(heading("a"), people={"blue": GRAN.id})
    with OpenJournal(tmp_path / "stick/games") as journal:
        assert not any(journal.write(remember(), keep(game, 0), remember(), remember(renamed)))
        offered = journal.writer.unfinished("notes", bots=False)
        assert offered.heading.players == {"red": "Mum", "blue": "Nan"}
        (tmp_path / "stick").unlink()
        journal.writer.tick(journal.due)
        assert journal.writer.latest("notes", bots=False).heading.players == offered.heading.players
        assert journal.folder.memory() == renamed


def test_a_box_that_could_not_read_its_family_does_not_write_over_it(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(remember(), remember(Memory(Family((tom := Person("Tom"),)))))
    assert recall(tmp_path).family.people == (*MEMORY.family.people, tom)


def test_a_rename_shows_in_every_game_and_counts_nothing_again(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(remember(), *keeps("a", RACE, start_points=10))
        before = records(tmp_path, ["Gran"]).players[0]
        journal.change(Rename("Gran", "Nanna"))
        assert (
            journal.folder.write(lambda db: db.execute("SELECT * FROM uncounted").fetchall()) == []
        )
    assert records(tmp_path, ["nanna"]).players == (replace(before, name="Nanna"),)
    assert names(tmp_path, player="NANNA") == [["Dad", "Mum", "Nanna"]]


def test_a_name_that_comes_with_no_stored_id_is_matched_or_becomes_a_former_member(tmp_path):
    seeded = replace(heading("a", {"red": "GRAN", "blue": "Ann"}), people={"red": "1", "blue": "2"})
    with OpenJournal(tmp_path) as journal:
        journal.write(remember())
        journal.play(seeded)
        assert recall(tmp_path).family.having("former") == (Person("Ann", "2", "former"),)
        journal.change(Add("Ann"))
    assert {each.id for each in records(tmp_path).players} == {GRAN.id, "2"}
    assert recall(tmp_path).family.get("Ann").id == "2"


def test_a_player_with_no_name_has_a_seat_for_programs_and_a_nickname_for_people(tmp_path):
    game = heading("a", {"red": "", "blue": "Gran", "green": ""})
    with OpenJournal(tmp_path) as journal:
        journal.play(replace(game, nicknames={"red": "Cherry"}))
    assert "Cherry won: Cherry 2, Gran 2" in catbox("history", data=tmp_path)
    assert names(tmp_path) == [["red", "Gran", "green"]]
    assert names(tmp_path, spoken=True) == [["Cherry", "Gran", "Green"]]
    assert [each.name for each in records(tmp_path, spoken=True).players] == [
        "Cherry",
        "Gran",
        "Green",
    ]


def test_guests_have_no_records_and_hide_no_game_of_the_family(tmp_path):
    heat = replace(heading("heat", {"red": "Mum", "blue": "Zebedee"}), guests=True)
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("ours"))
        journal.play(heading("cut off"), winner=None)
        before = records(tmp_path)
        journal.play(heat)
        journal.writer.note(keep(unsaved := replace(heat, id="unsaved"), 0))
        assert journal.writer.unfinished("notes", bots=False).heading == unsaved
        journal.writer.note(keep(unsaved, 1, over=True))
        assert records(tmp_path) == before
        assert journal.writer.unfinished("notes", bots=False).heading.id == "cut off"
    assert "[party] Mum won" in catbox("history", data=tmp_path)
    assert [game.id for game in history(tmp_path, player="Mum")] == ["cut off", "ours"]
