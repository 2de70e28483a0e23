"""A damaged journal is set aside, and rebuilt from a rolling backup and what can still be read."""

import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from catbox.core.errors import Refusal
from catbox.core.family import Add
from catbox.core.time import SECOND
from catbox.games.kitty.history.records import records
from catbox.journal import folder
from catbox.journal.database import reading, recall
from catbox.journal.items import JournalItems
from catbox.journal.writer import Backups
from tests.journal.kit import OpenJournal, catbox, heading, keep, note, stored
from tests.journal.test_formats import FORMATS

GAMES, BACKED_UP = 12, 8
PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A journal's bytes, its games, and the bytes of a backup from some games earlier."""
    data = tmp_path_factory.mktemp("sound")
    with OpenJournal(data) as journal:
        journal.change(Add("Mum"), Add("Gran", say="Grannie"))
        for game in range(GAMES):
            if game == BACKED_UP:
                journal.folder.back_up()
            journal.play(heading(f"g{game}"), pages=4, size=(60, 900, 4070, 11_000)[game % 4])
    return (
        (data / "catbox.db").read_bytes(),
        stored(data),
        (data / "catbox.backup-1.db").read_bytes(),
    )


def start_on(data, content, *backups):
    """Start a box on these files and play a game. Returns the notices and the earlier games."""
    data.mkdir(exist_ok=True)
    (data / "catbox.db").write_bytes(content)
    for number, backup in enumerate(backups, 9):
        (data / f"catbox.backup-{number}.db").write_bytes(backup)
    with OpenJournal(data) as journal:
        journal.play(heading("next"))
    games = stored(data)
    assert len(games.pop("next")) == 3
    return journal.notices, games


@pytest.mark.parametrize(("size", "kept"), [(16, GAMES), (PAGE, GAMES), (None, BACKED_UP)])
def test_a_destroyed_header_loses_nothing_and_an_emptied_file_goes_back_to_the_last_sound_backup(
    tmp_path, sound, size, kept
):
    content, games, backup = sound
    spoilt = bytes(size) + content[size:] if size else b""
    [notice], found = start_on(tmp_path, spoilt, backup, backup.replace(b"g5/2 m", b"g5/2 n"))
    assert found == dict(list(games.items())[:kept])
    assert (tmp_path / "catbox.damaged-1.db").read_bytes() == spoilt
    assert f"catbox.damaged-1.db, and {kept} games were recovered" in notice
    assert records(tmp_path).players[0].wins == kept + 1
    assert not list(tmp_path.glob(".*"))


def test_a_file_cut_short_keeps_the_earlier_games(tmp_path, sound):
    content, games, _ = sound
    _, found = start_on(tmp_path, content[: len(content) * 3 // 4 + 77])
    assert 5 <= len(found) < GAMES
    assert all(found[game] == games[game] for game in list(found)[:5])


@pytest.mark.parametrize("hurt", [b"g5/2 m", b"Grannie", b'"id":"g5"'])
def test_one_wrong_letter_is_noticed_and_mended_from_the_backup(tmp_path, sound, hurt):
    content, games, backup = sound
    notices, found = start_on(tmp_path, content.replace(hurt, hurt.upper()), backup)
    assert (len(notices), found) == (1, games)
    assert recall(tmp_path).family.get("Gran").say == "Grannie"


def test_a_wrong_letter_since_the_backup_costs_only_the_rest_of_that_game(tmp_path, sound):
    content, games, backup = sound
    _, found = start_on(tmp_path, content.replace(b"g9/2 m", b"g9/2 n"), backup)
    assert found == games | {"g9": games["g9"][:2]}


def test_a_damaged_journal_of_an_older_format_is_mended_and_then_migrated(tmp_path):
    (tmp_path / "catbox.db").write_bytes((FORMATS / "2.db").read_bytes())
    before = catbox("history", data=tmp_path)
    hurt = (FORMATS / "2.db").read_bytes().replace(b"Grannie", b"Grannid", 1)
    (tmp_path / "catbox.db").write_bytes(hurt.replace(b'"upto":', b'"upTo":', 1))
    with OpenJournal(tmp_path) as journal:
        assert "damaged" in journal.notices[0]
        assert journal.folder.memory().family.get("Gran").say == "Grannie"
    assert set(catbox("history", data=tmp_path).splitlines()) & set(before.splitlines())


def test_backups_follow_games_and_changes_and_only_a_few_are_kept(tmp_path):
    def numbers():
        return sorted(path.stem[-1] for path in tmp_path.glob("catbox.backup-*"))

    with OpenJournal(tmp_path) as journal:
        backups, now = Backups(journal.folder), 0
        backups.show(keep(heading("a"), 0), now)
        assert (backups.tick(now), numbers()) == (None, [])
        for game in "abcde":
            journal.play(heading(game))
            backups.show(keep(heading(game), 2, over=True), now)
            before, now = now, backups.tick(now)
            assert now - before == (5 if game == "a" else 60) * SECOND
            assert backups.tick(now) is None
        assert numbers() == ["3", "4", "5"]
        JournalItems(tmp_path).put("voice/en/1", b"one")
        backups.show(keep(heading("e"), 2, over=True), now)
        backups.close()
    assert "5 games and 1 recording" in catbox(
        "restore", tmp_path / "catbox.backup-6.db", data=tmp_path / "new"
    )


def test_a_journal_is_backed_up_before_and_after_its_upgrade_and_after_a_pulled_plug(tmp_path):
    def formats_after_a_start(game=None):
        with OpenJournal(tmp_path) as journal:
            (backups := Backups(journal.folder)).open(print)
            backups.tick(0)
            if game:
                journal.play(heading(game))
        return [path.read_bytes()[63] for path in sorted(tmp_path.glob("*backup*"))]

    shutil.copy(FORMATS / "2.db", tmp_path / "catbox.db")
    assert formats_after_a_start() == formats_after_a_start("a") == [2, 3]
    assert formats_after_a_start() == formats_after_a_start() == [2, 3, 3]


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_header_destroyed_during_the_upgrade_loses_no_game_or_name(tmp_path, upgraded):
    shutil.copy(FORMATS / "2.db", journal := tmp_path / "catbox.db")
    before = catbox("history", data=tmp_path), catbox("family", data=tmp_path)
    OpenJournal(tmp_path).__exit__()
    journal.write_bytes(
        bytes(PAGE) + (journal if upgraded else FORMATS / "2.db").read_bytes()[PAGE:]
    )
    OpenJournal(tmp_path).__exit__()
    assert (catbox("history", data=tmp_path), catbox("family", data=tmp_path)) == before


def test_damage_is_never_backed_up(tmp_path, sound, monkeypatch):
    monkeypatch.setattr(folder, "CHECKED_AT_START", 0)
    (tmp_path / "catbox.db").write_bytes(sound[0].replace(b"g5/2 m", b"g5/2 n"))
    with OpenJournal(tmp_path) as journal:
        journal.folder.back_up()
    assert sorted(path.name for path in tmp_path.iterdir() if "catbox.db" not in path.name) == [
        "suspect"
    ]


@pytest.mark.parametrize("seed", range(15))
def test_random_damage_never_stops_the_box_or_invents_a_page(tmp_path, sound, seed):
    content, games, backup = sound
    dice, broken = random.Random(seed), bytearray(content)
    for _ in range(dice.randint(1, 6)):
        size = dice.choice([1, 8, 512, PAGE])
        at = dice.randrange(dice.choice([12, len(content) // PAGE - 1])) * PAGE
        at += dice.choice([0, 8, dice.randrange(PAGE), PAGE - 60])
        broken[at : at + size] = dice.randbytes(size)
    _, found = start_on(tmp_path, broken, backup)
    assert all(found[game] == games[game] for game in list(games)[:BACKED_UP])
    assert all(pages == games[game][: len(pages)] for game, pages in found.items())
    with suppress(Refusal):  # a tally has no checksum, and is counted again at the next start
        records(tmp_path)
    OpenJournal(tmp_path).__exit__()
    assert records(tmp_path).players[0].wins == 1 + sum(len(p) == 4 for p in found.values())


def test_rubbish_and_other_databases_are_kept_under_names_of_their_own(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE recipes (name)")
    contents = [b"not a database at all" * 50, (tmp_path / "other").read_bytes()]
    for content in contents:
        assert start_on(tmp_path, content)[1] == {}
    assert [(tmp_path / f"catbox.damaged-{n}.db").read_bytes() for n in (1, 2)] == contents


def test_a_write_torn_by_a_power_cut_loses_only_the_unsigned_page(tmp_path):
    log = tmp_path / "live/catbox.db-wal"
    with OpenJournal(tmp_path / "live") as journal:
        journal.play(heading("a"), pages=2, winner=None)
        signed = log.stat().st_size
        journal.write(keep(heading("a"), 2, size=9000))
        for end in range(signed, log.stat().st_size, 1500):
            cut = tmp_path / str(end)
            cut.mkdir()
            shutil.copy(tmp_path / "live/catbox.db", cut)
            (cut / log.name).write_bytes(log.read_bytes()[:end])
            with OpenJournal(cut) as after:
                assert len(after.writer.unfinished("notes", bots=False).pages) == 2
                assert after.notices == []


def test_damage_in_a_large_journal_is_mended_once_a_reader_meets_it(
    tmp_path, sound, monkeypatch, caplog
):
    monkeypatch.setattr(folder, "CHECKED_AT_START", 0)
    (tmp_path / "catbox.db").write_bytes(sound[0].replace(b"g5/3 m", b"g5/3 n"))
    with OpenJournal(tmp_path) as journal:
        assert journal.notices == []
    assert len(catbox("history", data=tmp_path).splitlines()) == GAMES - 1
    assert "Game 6 is damaged, and is left out. Restart the box" in caplog.text
    with OpenJournal(tmp_path) as journal:
        assert len(journal.notices) == 1
    assert stored(tmp_path)["g5"] == [note("g5", number, 900) for number in range(3)]
    assert not (tmp_path / "suspect").exists()


@pytest.mark.parametrize("hurt", [b"g5/1 m", b"g5/3 m", b'"id":"g5"'])
def test_a_damaged_game_keeps_no_other_from_being_read(tmp_path, sound, hurt):
    (tmp_path / "catbox.db").write_bytes(sound[0].replace(hurt, hurt.upper()))
    exported = json.loads(catbox("export", "--format", "json", data=tmp_path))
    assert [game["summary"]["id"] for game in exported] == [g for g in sound[1] if g != "g5"]
    assert "Mum" in catbox("records", data=tmp_path)
    assert "is damaged" in catbox("export", 6, "--format", "json", data=tmp_path, code=2)


def test_a_finished_game_does_not_live_only_in_the_log(tmp_path):
    log = tmp_path / "catbox.db-wal"
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("a"))
        assert log.stat().st_size == 0
        journal.write(keep(heading("b"), 0))
        with reading(tmp_path):  # which only puts it off
            assert journal.write(keep(heading("b"), 1, over=True)) == [True]
        assert log.stat().st_size > 0
        assert journal.writer.tick(journal.due) is None
        assert log.stat().st_size == 0
