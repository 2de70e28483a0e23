"""A journal and a trace that a release wrote keep their results."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.promises import shapes
from tests.promises.kit import MATCH, RELEASED, UNFINISHED, catbox, catbox_json, check, released

RESULTS = released("results.json")


def exported(data):
    return json.loads(catbox("export", "--format", "json", "--data", data))


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_journal_holds_every_tag(data):
    """So a tag that changes fails here, or where an unfinished game is carried on."""
    with closing(sqlite3.connect(data / "catbox.db")) as db:
        pages = [json.loads(page) for (page,) in db.execute("SELECT page FROM pages")]
    events = {event[0] for page in pages for event in page.get("events", ())}
    entries = [page["entry"] for page in pages if "entry" in page]
    assert " ".join(sorted(events)) == (
        "call edge lost overruled paused resumed roll stuck undone void"
    )
    assert " ".join(sorted({entry["entry"] for entry in entries})) == (
        "entered looked moved opened scored scrapped seeded struck"
    )
    assert " ".join(sorted({entry["move"]["do"] for entry in entries if "move" in entry})) == (
        "discard done draw keep knock peek swap take"
    )


def test_every_game_keeps_its_result(data):
    check(exported(data), RESULTS)
    check(catbox_json("history", "--data", data), [game["summary"] for game in RESULTS[::-1]])


@pytest.mark.parametrize("game", [game for game in RESULTS if game["score"]])
def test_a_game_is_replayed_as_it_was_announced(data, game):
    number = game["summary"]["number"]
    check(catbox_json("replay", number, "--data", data), game["score"])
    assert "Zoë" in catbox("replay", number, "--data", data)


def test_the_spreadsheet_keeps_its_columns(data):
    catbox("export", "-o", data / "results.csv", "--data", data)
    then, now = rows(RELEASED / "results.csv"), rows(data / "results.csv")
    check(now, then)
    assert list(now[0])[: len(then[0])] == list(then[0])


def test_the_records_stand(data):
    records = catbox_json("records", "--data", data)
    check(records, shapes.RECORDS)
    zoe = {"games": 3, "wins_by_game": {"cards": 1, "kitty": 2}, "best_reaction_ms": 200}
    check({player["name"]: player for player in records["players"]}, {"Zoë": zoe})


def test_a_released_trace_keeps_its_score():
    score = catbox_json("score", RELEASED / "trace.csv")
    check(score, shapes.SCORE)
    check(score, released("trace-score.json"))


def test_a_stored_game_is_exported_as_a_trace_with_the_same_score(data):
    catbox("export", UNFINISHED, "--format", "trace", "-o", data / "a.csv", "--data", data)
    check(catbox_json("score", data / "a.csv"), released("trace-score.json"))


def test_a_stored_game_can_be_corrected(data):
    catbox("overrule", "Zoë", "excused", "--game", MATCH, "--throw", 1, "--data", data)
    catbox("undo", "--game", MATCH, "--throw", 2, "--data", data)
    first, *others = exported(data)
    overruled = {"throw": 1, "player": "Zoë", "verdict": "excused"}
    check(first["corrections"], [overruled, {"throw": 2, "player": None, "verdict": None}])
    check(others, RESULTS[1:])


def test_a_released_journal_can_be_restored_and_backed_up(data, tmp_path):
    catbox("restore", data / "catbox.db", "--data", tmp_path / "second")
    catbox("backup", tmp_path / "backup.db", "--data", tmp_path / "second")
    catbox("restore", tmp_path / "backup.db", "--data", tmp_path / "third")
    check(exported(tmp_path / "third"), RESULTS)


def test_a_stored_player_can_be_forgotten(data):
    catbox("forget", "Mum", "--yes", "--data", data)
    assert "Mum" not in json.dumps(games := exported(data))
    assert len(games) == len(RESULTS)


@pytest.mark.parametrize("how", ["as found", "opened", "restored"])
def test_every_game_of_format_2_keeps_its_result(tmp_path, how):
    data = shutil.copytree(RELEASED / "2/data", tmp_path / "data")
    if how == "opened":
        catbox("family", "Dad", "--data", data)
    elif how == "restored":
        catbox("restore", RELEASED / "2/backup.db", "--data", data := tmp_path / "new")
    # One child had two spellings, and is now shown by the family's.
    then = json.loads((RELEASED / "2/results.json").read_text("utf-8").replace("\u2019", "'"))
    for game in then:
        del game["summary"]["started"]  # in local time
        for throw in game["score"]["throws"]:
            for verdict in throw["verdicts"]:
                del verdict["sentence"]
    check(exported(data), then)
