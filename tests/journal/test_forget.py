"""Once someone is forgotten, no byte under the data folder has their name or their voice."""

import shutil
import tomllib

import pytest
from msgspec import json
from msgspec.structs import replace

from catbox.app.forgetting import forget
from catbox.core.cues import Forgotten, Remember
from catbox.core.family import Add, Forget, Person, Rename
from catbox.core.items import Item
from catbox.core.receipt import Receipt
from catbox.games.kitty.history.records import records
from catbox.games.kitty.rules.commands import Sit
from catbox.journal.database import reading, recall
from catbox.journal.history import history
from catbox.journal.items import JournalItems
from catbox.journal.store import put_items
from catbox.settings.template import template
from tests.app import evening as whole_box
from tests.journal.cuts import after_each_kill
from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, heading, holding, keep, stored
from tests.promises.kit import RELEASED

evening = whole_box.evening
RACE = [{"red": 200, "blue": 300, "bowl": 400}]
TRACES = ("Gran", "Wilhelmina", "Villa-mina", "her own voice")


def traces(data):
    return {trace: found for trace in TRACES if (found := holding(data, trace))}


@pytest.fixture
def data(tmp_path, furnished):
    return shutil.copytree(furnished, tmp_path, dirs_exist_ok=True) / "data"


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """Gran was renamed, and is in every kind of copy that the box makes."""
    tmp_path = tmp_path_factory.mktemp("furnished")
    nowhere = "--config", tmp_path / "none.toml"
    data = tmp_path / "data"
    with OpenJournal(data) as journal:
        journal.change(Add("Dad"), Add("Mum"), Add("Gran"))
        for game in range(30):
            journal.write(*keeps(str(game), RACE, start_points=10))
    gran = recall(data).family.get("Gran").id
    JournalItems(data).put(f"voice/name/{gran}", b"her own voice " * 999, gran)
    catbox("backup", tmp_path / "copy", *nowhere, data=data)
    catbox("restore", tmp_path / "copy", *nowhere, data=data)
    (data / "catbox.db").write_bytes(bytes(99) + (data / "catbox.db").read_bytes()[99:])
    with OpenJournal(data) as journal:
        journal.change(Rename("Gran", "Wilhelmina"), Add("Wilhelmina", say="Villa-mina"))
        journal.folder.back_up()
    (data / "before-update").mkdir()
    shutil.copy(data / "catbox.db", data / "before-update")
    assert len(holding(data, "her own voice")) == 6
    return tmp_path


@pytest.mark.parametrize("running", [True, False])
def test_nothing_is_left_and_the_others_lose_nothing(data, tmp_path, running):
    others = [record for record in records(data).players if record.name != "Wilhelmina"]
    if running:
        with OpenJournal(data) as journal:
            journal.change(Forget("Wilhelmina"))
            assert traces(data) == {}
    else:
        said = catbox("forget", "wilhelmina", data=data, typed="y\n")
        assert "Forgot wilhelmina, who played 30 games" in said
    assert traces(data) == {}
    assert list(records(data).players) == others
    assert [player.name for player in history(data)[0].players] == ["Dad", "Mum", "blue"]
    catbox("overrule", "blue", "captured", data=data)
    assert {record.name for record in records(data).players} == {"Dad", "Mum"}
    for kept in ("replaced-1", "backup-1"):
        said = catbox("restore", data / f"catbox.{kept}.db", data=tmp_path / kept)
        assert "30 games and a family of 2" in said


def test_a_kill_leaves_them_listed_or_is_made_good_at_the_next_start(data):
    cuts = after_each_kill(data, "forget", "Wilhelmina", "--yes", "--data", "{}")
    listed = 0
    for cut in cuts:
        with OpenJournal(cut) as journal:
            if journal.folder.memory().family.get("Wilhelmina"):
                listed += 1
                continue
        assert (traces(cut), len(history(cut, limit=None))) == ({}, 30), cut
    assert 5 < listed < len(cuts) - 3


def test_it_is_not_called_done_while_a_reader_keeps_the_old_bytes(data):
    with OpenJournal(data) as journal:
        cue = Forgotten((recall(data).family.get("Wilhelmina"),), Receipt(0))
        with reading(data):
            assert journal.write(cue) == [False]
            logged = (data / "catbox.db-wal").stat().st_size
            journal.writer.tick(journal.due)
            assert (data / "catbox.db-wal").stat().st_size == logged
        journal.writer.tick(journal.due)
        assert (cue.receipt.at is not None, traces(data)) == (True, {})


def test_nothing_that_was_under_way_brings_them_back(data):
    stale = recall(data)
    gran = stale.family.get("Wilhelmina").id
    with OpenJournal(data) as journal:
        journal.change(Forget(gran))
        game = replace(heading("late", {"red": "Wilhelmina"}), people={"red": gran})
        assert all(journal.write(Remember(stale, Receipt(0)), keep(game, 0)))
        JournalItems(data).put(f"voice/name/{gran}", b"her own voice", gran)
        assert traces(data) == {}


def test_a_copy_that_knew_them_by_another_id_forgets_them_too(data, tmp_path):
    with OpenJournal(tmp_path / "other") as journal:
        journal.change(Add("Gran"))
    catbox("restore", tmp_path / "other/catbox.db", data=data)
    catbox("forget", "Gran", "--yes", data=data)
    assert holding(data, "Gran") == []


def test_a_guest_is_not_the_member_of_that_name(tmp_path):
    guest = Person("Mum", status="guest")
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("ours"))
        journal.play(replace(heading("heat"), guests=True, people={"red": guest.id}))
        assert journal.write(Forgotten((guest,), Receipt(0))) == [True]
    assert [game.players[0].name for game in history(tmp_path)] == ["red", "Mum"]
    assert "guest has the same name" in catbox("forget", "Gran", "--yes", data=tmp_path)
    catbox("forget", "Gran", "--yes", data=tmp_path)
    assert (holding(tmp_path, "Gran"), list(stored(tmp_path))) == ([], ["ours", "heat"])


def test_forgetting_asks_first_and_names_what_it_cannot_reach(data, tmp_path):
    assert "Add --yes" in catbox("forget", "Mum", data=data, code=2)
    assert "Did you mean 'Wilhelmina'?" in catbox(
        "forget", "Wilhelmena", "--yes", data=data, code=2
    )
    assert len(records(data).players) == 3
    assert "saved elsewhere still hold the name" in catbox("forget", "Mum", "--yes", data=data)


def test_a_copy_that_knew_them_by_an_earlier_name_and_another_id_forgets_them(data, tmp_path):
    with OpenJournal(tmp_path / "other") as journal:
        journal.change(Add("Gertrude"), Add("Dad"))
    catbox("restore", tmp_path / "other/catbox.db", data=data)
    with OpenJournal(data) as journal:
        journal.change(Rename("Dad", "Gran"), Rename("Gran", "Papa"), Forget("Papa"))
    assert holding(data, "Gran") == holding(data, "Dad") == []
    assert holding(data, "Gertrude")


def test_a_rename_made_by_an_older_release_is_found_by_the_games_played(tmp_path):
    data = shutil.copytree(RELEASED / "2/data", tmp_path / "data")
    with OpenJournal(data) as journal:
        nanna = recall(data).family.get("Nanna")
        renamed = Item(f"person/{nanna.id}", json.encode(replace(nanna, name="Oma")), nanna.id)
        journal.folder.write(lambda db: put_items(db, [renamed]))
    catbox("forget", "Oma", "--yes", data=data)
    assert holding(data, "Nanna") == []


def test_forgetting_a_later_guest_spares_a_damaged_copy_and_replaced_settings(data, tmp_path):
    (settings := tmp_path / "catbox.toml").write_text("# Our pins")
    catbox("restore", tmp_path / "copy", "--config", settings, data=data)
    guest = Person("Ada", status="guest")
    with OpenJournal(data) as journal:
        journal.play(
            replace(heading("heat", {"red": "Ada"}), guests=True, people={"red": guest.id})
        )
        assert journal.write(Forgotten((guest,), Receipt(0))) == [True]
    assert (holding(data, '"Ada"'), holding(data, "Our pins")) == ([], ["catbox.replaced-2.db"])
    assert (data / "catbox.damaged-1.db").exists()


SETTINGS = """# Quillon's box
language = "en"  # for quillon
[players]
cat = "Sam"
red = "Quillon"  # the youngest
#blue = "Quillon"
yellow = "Mum"
[handicaps.quillon]
lag_ms = 400
[handicaps.red]
bonus = 20
[handicaps.Mum]
bonus = 30
[head_starts]
QUILLON = 50
[cards.seats]
red = { name = "Quillon", hints = true }
blue = { bot = "sound" }
[mqtt]
user = "#1"  # and Quillon
"""


@pytest.mark.parametrize("running", [True, False])
def test_the_settings_file_forgets_them_too_and_changes_nothing_else(evening, tmp_path, running):
    settings, data = tmp_path / "catbox.toml", tmp_path / "data"
    text = SETTINGS.replace("[handicaps.red]\nbonus = 20\n", "") if running else SETTINGS
    settings.write_text(text, "utf-16")
    with evening(text, data=data, config=settings) as box:
        box.do(Rename("Quillon", "Zephyr"), Rename("Sam", "Samuel"), Sit("green", "Dad"))
        if running:
            box.do(Forget("Zephyr"))
    if not running:
        catbox("forget", "Zephyr", "--yes", "--config", settings, data=data)
    assert holding(tmp_path, "Quillon") == holding(tmp_path, "Zephyr") == []
    after = settings.read_text()
    assert tomllib.loads(after) == {
        "language": "en",
        "players": {"cat": "Sam", "yellow": "Mum"},
        "handicaps": {"Mum": {"bonus": 30}},
        "head_starts": {},
        "cards": {"seats": {"red": {"name": "", "hints": True}, "blue": {"bot": "sound"}}},
        "mqtt": {"user": "#1"},
    }
    assert after.startswith("# ...'s box\n")
    with evening(after, data=data, config=settings) as box:
        assert box.members == ["Samuel", "Mum", "Dad"]
        assert box.view.names == {"cat": "Samuel", "yellow": "Mum", "green": "Dad"}


@pytest.mark.parametrize(
    "text",
    [
        'players.red = "O\u2019Neil"\nhandicaps."o\'neil".bonus = 5\nplayers.blue = "Neil"',
        'players = { red = "o\'neil", blue = "Neil" }',
        '[handicaps."O\'Neil"]\n[players]\nblue = "Neil"\n[handicaps.Neil]\n# O\u2019Neil',
    ],
)
def test_someone_who_is_only_in_the_settings_file_is_forgotten(tmp_path, text):
    (settings := tmp_path / "catbox.toml").write_text(text)
    catbox("forget", "O'Neil", "--yes", "--config", settings, data=tmp_path / "data")
    assert holding(tmp_path, "'Neil") == holding(tmp_path, "\u2019Neil") == []
    assert tomllib.loads(settings.read_text())["players"] == {"blue": "Neil"}


def test_a_child_called_red_or_a_guest_takes_nothing_else_from_the_settings(tmp_path):
    (settings := tmp_path / "catbox.toml").write_text(template())
    with OpenJournal(data := tmp_path / "data") as journal:
        journal.change(Add("Red"))
    catbox("forget", "Red", "--yes", "--config", settings, data=data)
    assert settings.read_text() == template()
    settings.write_text(text := "[players]\nred = 'Mum'")
    forget(data, [Person("Mum", status="guest")], settings)
    assert settings.read_text() == text


def test_a_settings_file_that_cannot_be_changed_is_named(data, tmp_path):
    (settings := tmp_path / "catbox.toml").write_text('[players\nred = "Wilhelmina"')
    said = catbox("forget", "Wilhelmina", "--yes", "--config", settings, data=data, code=2)
    assert (f"still in {settings}" in said, traces(data)) == (True, {})


def test_a_file_that_the_box_did_not_name_is_left_alone(data):
    theirs = [data / name for name in ("catbox.backup-2027-01-01.db", ".catbox.toml", "party.csv")]
    for file in theirs:
        file.write_text("mine")
    catbox("forget", "Mum", "--yes", data=data)
    assert [file.read_text() for file in theirs] == ["mine"] * 3
