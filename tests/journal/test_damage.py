"""A damaged journal is set aside, and what can be read is kept."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from catbox.games.kitty.history.records import records
from catbox.journal import folder, log
from catbox.journal.database import reading
from tests.journal.kit import OpenJournal, catbox, heading, keep, note, stored

GAMES = 12
PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    data = tmp_path_factory.mktemp("sound")
    with OpenJournal(data) as journal:
        for game in range(GAMES):
            journal.play(heading(f"g{game}"), pages=4, size=(60, 900, 4070, 11_000)[game % 4])
    return (data / "catbox.db").read_bytes(), stored(data)


def start_on(data, content):
    """Start a box on this file and play a game. Returns the notices and the earlier games."""
    data.mkdir(exist_ok=True)
    (data / "catbox.db").write_bytes(content)
    with OpenJournal(data) as journal:
        journal.play(heading("next"))
    games = stored(data)
    assert len(games.pop("next")) == 3
    return journal.notices, games


@pytest.mark.parametrize("lost", [16, 100, PAGE, 4 * PAGE])
def test_the_loss_of_the_header_and_schema_loses_no_game(tmp_path, sound, lost):
    content, games = sound
    # The second page holds the headings themselves.
    broken = bytearray(content)
    broken[:lost] = bytes(lost)
    broken[PAGE : 2 * PAGE] = content[PAGE : 2 * PAGE]
    notices, found = start_on(tmp_path, broken)
    assert found == games
    assert (tmp_path / "catbox.damaged-1.db").read_bytes() == broken
    [notice] = notices
    assert f"catbox.damaged-1.db, and {GAMES} games were recovered" in notice
    assert records(tmp_path).players[0].wins == GAMES + 1


def test_a_file_cut_short_keeps_the_earlier_games(tmp_path, sound):
    content, games = sound
    _, found = start_on(tmp_path, content[: len(content) // 2 + 77])
    assert 5 <= len(found) < GAMES
    assert all(found[game] == games[game] for game in list(found)[:5])


def test_one_wrong_letter_is_noticed_and_costs_only_the_rest_of_that_game(tmp_path, sound):
    content, games = sound
    notices, found = start_on(tmp_path, content.replace(b"g5/2 m", b"g5/2 n"))
    assert len(notices) == 1
    assert found == games | {"g5": games["g5"][:2]}


@pytest.mark.parametrize("seed", range(40))
def test_random_damage_never_stops_the_box_or_invents_a_page(tmp_path, sound, seed):
    content, games = sound
    dice, broken = random.Random(seed), bytearray(content)
    for _ in range(dice.randint(1, 6)):
        size = dice.choice([1, 8, 512, PAGE])
        at = dice.randrange(dice.choice([12, len(content) // PAGE - 1])) * PAGE
        at += dice.choice([0, 8, dice.randrange(PAGE), PAGE - 60])
        broken[at : at + size] = dice.randbytes(size)
    _, found = start_on(tmp_path, broken)
    assert all(pages == games[game][: len(pages)] for game, pages in found.items())
    assert records(tmp_path).players[0].wins == 1 + sum(len(p) == 4 for p in found.values())


def test_rubbish_and_other_databases_are_kept_under_names_of_their_own(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE recipes (name)")
    contents = [b"not a database at all" * 50, (tmp_path / "other").read_bytes()]
    for content in contents:
        assert start_on(tmp_path, content)[1] == {}
    assert [(tmp_path / f"catbox.damaged-{n}.db").read_bytes() for n in (1, 2)] == contents


@pytest.mark.parametrize("left", [b"", b"rubbish" * 1000])
def test_games_that_are_only_in_the_log_are_recovered(tmp_path, left):
    with OpenJournal(tmp_path / "live") as journal:
        journal.play(heading("a"), winner=None, size=5000)
        journal.write(keep(heading("a"), 3))
        shutil.copytree(tmp_path / "live", tmp_path / "cut")
    assert start_on(tmp_path / "cut", left)[1] == stored(tmp_path / "live")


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
                assert len(after.writer.unfinished("cards", bots=False).pages) == 2
                assert after.notices == []


def test_damage_in_a_large_journal_is_mended_once_a_reader_meets_it(
    tmp_path, sound, monkeypatch, caplog
):
    monkeypatch.setattr(folder, "CHECKED_AT_START", 0)
    (tmp_path / "catbox.db").write_bytes(sound[0].replace(b"g5/3 m", b"g5/3 n"))
    with OpenJournal(tmp_path) as journal:
        assert journal.notices == []
    assert len(catbox("history", data=tmp_path).splitlines()) == GAMES - 1
    assert "Game 6 is damaged, and is left out. Start `catbox play`" in caplog.text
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


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """What a kill leaves of three finished games and a fourth under way."""
    data = tmp_path_factory.mktemp("killed")
    with OpenJournal(data) as journal:
        for game in "abc":
            journal.play(heading(game))
        for number in range(4):
            journal.write(keep(heading("d"), number))
        return (
            (data / "catbox.db").read_bytes(),
            (data / "catbox.db-wal").read_bytes(),
            stored(data),
        )


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 4]) + content[at + 1 :]


def test_a_finished_game_does_not_live_only_in_the_log(tmp_path, killed):
    (tmp_path / "catbox.db").write_bytes(killed[0])
    assert stored(tmp_path) == {game: killed[2][game] for game in "abc"}


# Each field of the log's header and of its first frame's, a page, and the very last frame.
@pytest.mark.parametrize("at", [*range(3, 56, 4), 100, 2 * log.FRAME, -2000, -log.FRAME + 9])
def test_one_bad_bit_in_the_log_loses_nothing_and_is_reported(tmp_path, killed, at, caplog):
    content, sound_log, games = killed
    hurt = flipped(sound_log, at % len(sound_log))
    (tmp_path / "catbox.db").write_bytes(content)
    (tmp_path / "catbox.db-wal").write_bytes(hurt)
    assert catbox("history", data=tmp_path).count("Mum won") == 3
    assert "log is damaged" in caplog.text
    [notice], found = start_on(tmp_path, content)
    assert "4 games were recovered" in notice
    assert found == games
    assert (tmp_path / "catbox.damaged-1.db-wal").read_bytes() == hurt


def test_a_command_does_not_write_over_a_damaged_log(tmp_path, killed, caplog):
    (tmp_path / "catbox.db").write_bytes(killed[0])
    (tmp_path / "catbox.db-wal").write_bytes(flipped(killed[1], 100))
    catbox("forget", "Gran", "--yes", data=tmp_path)
    assert "4 games were recovered" in caplog.text
    assert stored(tmp_path) == killed[2]


def test_a_reader_only_puts_off_the_emptying_of_the_log(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(keep(heading("a"), 0))
        with reading(tmp_path):
            assert journal.write(keep(heading("a"), 1, over=True)) == [True]
        assert log.has_log(tmp_path / "catbox.db")
        assert journal.writer.tick(journal.due) is None
        assert not log.has_log(tmp_path / "catbox.db")
