"""No page is joined to one that it does not follow, and no stored game stops the box."""

import json
import shutil

import pytest
from msgspec.structs import replace

from catbox.journal.history import history
from tests.journal.evening import box, keeps, race
from tests.journal.kit import Note, OpenJournal, catbox, heading, keep, note, result, stored

ESCAPE, CAPTURE = {"red": 200, "blue": 250, "bowl": 400}, {"bowl": 300}


def test_a_game_is_reopened_from_pages_that_are_not_saved_yet(tmp_path):
    game = heading("a")
    with OpenJournal(tmp_path) as journal:
        journal.write(keep(game, 0), keep(game, 1, over=True))
        journal.writer.note(keep(game, 2))
        assert len(journal.writer.unfinished("notes", bots=False).pages) == 3
        journal.writer.note(keep(game, 3, abandoned=True))
        assert journal.writer.unfinished("notes", bots=False) is None
        journal.writer.note(keep(heading("b"), 0))
        assert journal.writer.unfinished("notes", bots=False).heading.id == "b"
        assert journal.writer.unfinished("notes", bots=True) is None
        assert journal.write(keep(heading("b"), 1)) == [True]
        assert journal.notices == []


@pytest.mark.parametrize("together", [True, False])
def test_pages_that_follow_another_page_are_refused(tmp_path, together):
    game = heading("a")
    with OpenJournal(tmp_path) as journal:
        journal.play(game, winner=None)
    with OpenJournal(tmp_path) as journal:
        other = [keep(game, 1, size=99), keep(game, 2), keep(game, 3), keep(game, 4)]
        signed = journal.write(*other) if together else [journal.write(cue)[0] for cue in other]
        assert signed == [False] * 4
        assert len(journal.notices) == 1
    assert stored(tmp_path) == {"a": [note("a", number) for number in range(3)]}


def spliced():
    one, other = list(keeps("a", [ESCAPE] * 2)), list(keeps("a", [CAPTURE] * 4))
    return [*one, *other[2:]]


def with_a_page_of_nonsense():
    first, second, third = keeps("a", [ESCAPE] * 3)
    return [first, second, replace(third, page=Note("nonsense"))]


@pytest.mark.parametrize("wrong", [spliced, with_a_page_of_nonsense])
def test_a_wrong_game_goes_on_from_what_is_sound(tmp_path, wrong):
    with OpenJournal(tmp_path) as journal:
        assert all(journal.write(*wrong()))
    sound = {"cat": 80, "red": 120, "blue": 120}
    score = result(tmp_path, 1).score
    assert list(score.scores.values()) == list(sound.values())
    assert "does not follow" in score.notices[0]
    catbox("export", "--format", "trace", "-o", tmp_path / "t.csv", data=tmp_path)
    assert json.loads(catbox("score", tmp_path / "t.csv", "--json"))["scores"] == score.scores
    assert "cannot be corrected" in catbox("undo", data=tmp_path, code=2)

    with box(tmp_path) as table:
        assert (table.view.phase, table.scores) == ("offer", sound)
        assert ["is set aside" in notice for notice in table.notices] == [True]
        assert race(table.start("red", "blue")).number == 3
    assert [player.score for player in history(tmp_path)[0].players] == [*table.scores.values()]
    assert result(tmp_path, 1).score.notices == ()


@pytest.mark.parametrize(
    "wrong", [{"setup": {"rules": 7}}, {"setup": {"rules": {"colour": 1}}}, {"players": {}}]
)
def test_a_game_with_nothing_sound_stops_nothing(tmp_path, wrong):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("good", [ESCAPE]))
        journal.write(*(replace(k, heading=replace(k.heading, **wrong)) for k in spliced()))
    with box(tmp_path) as table:
        assert table.view.phase == "lobby"
        assert table.notices == ["The unfinished game cannot be read. Start a new one."]
    good, bad = json.loads(catbox("export", "--format", "json", data=tmp_path))
    assert (good["score"]["scores"]["Mum"], bad["score"]) == (110, None)
    assert "cannot be read" in catbox("replay", data=tmp_path, code=2)
    for command in ("history", "records", "export"):
        assert "Mum" in catbox(command, data=tmp_path)


def test_the_journal_that_release_1_spliced(tmp_path, shared):
    shutil.copyfile(shared / "faults/spliced.db", tmp_path / "catbox.db")
    assert "Throw 3." in catbox("replay", data=tmp_path)
    assert len(json.loads(catbox("export", "--format", "json", data=tmp_path))) == 1
    with box(tmp_path, bots=["cat"]) as table:
        assert table.scores["cat"] == 1060
        assert len(table.notices) == 1
