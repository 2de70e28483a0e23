"""Replays, photo finishes, corrections to stored games, and judging again."""

import json
from xml.etree import ElementTree

import pytest

from catbox.core.time import MS
from catbox.games.kitty.cli import replay
from catbox.games.kitty.rules.record import judge_again
from catbox.journal import store
from catbox.journal.database import reading
from catbox.journal.history import history
from tests.journal.evening import box, keeps
from tests.journal.kit import OpenJournal, catbox, heading, result

# From 20 points each: Gran is caught twice and retires, then Dad misses three times.
THROWS = [
    {"red": 240, "blue": 353, "bowl": 350},
    {"red": 120, "bowl": 400},
    {"red": 300, "bowl": 400},
    {"red": 300, "bowl": 400},
    {"red": 300, "bowl": 400},
]


@pytest.fixture
def data(tmp_path):
    with OpenJournal(tmp_path / "data") as journal:
        journal.write(*keeps("a", THROWS, start_points=20))
    return tmp_path / "data"


def saved(data):
    with reading(data) as db:
        return store.saved(db, store.find(db, 1, "kitty"))


def test_a_replay_tells_each_throw_in_order(data):
    told = catbox("replay", data=data)
    wanted = [
        "Throw 1. Dad is the Cat. The die shows white.",
        "1.000 s  The clock strikes Seven!",
        "3.000 s  The clock strikes One!",
        "3.240 s  Mum runs.",
        "3.350 s  The bowl lands.",
        "Gran was caught, 3 ms too late.",
        "Close up",
        "Scores: Dad 25, Mum 30, Gran 10",
        "Throw 5.",
        "Dad 0, Mum 70, Gran 0; Mum won. Retired: Dad, Gran.",
    ]
    places = [told.index(line) for line in wanted]
    assert places == sorted(places)


@pytest.mark.parametrize("speed", [1, 0.25])
def test_a_replay_keeps_time(data, monkeypatch, speed):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    clock, heard = Clock(), {}
    monkeypatch.setattr(replay, "time", clock)
    monkeypatch.setattr(replay.click, "echo", lambda text="": heard.setdefault(text, clock.now))
    catbox("replay", "--throw", 1, "--speed", speed, data=data)
    assert heard["    3.240 s  Mum runs."] == pytest.approx(3.24 / speed)


def test_a_replay_can_go_throw_by_throw(data):
    told = catbox("replay", 1, "--step", data=data, typed="\nq\n")
    assert "Throw 2." in told
    assert "Throw 3." not in told


def test_the_photo_finish_puts_everyone_on_one_time_line(data, tmp_path):
    lanes = catbox("replay", "--throw", 1, data=data).splitlines()
    mum, gran, dad = [line for line in lanes if "│" in line]
    call, bowl = mum.index("│"), mum.index("┃")
    assert (mum.index("●") - call) / (bowl - call) == pytest.approx(240 / 350, abs=0.04)
    assert dad.index("▼") == bowl
    assert gran.endswith("353 ms, captured (3.0 ms late)")

    catbox("replay", "--svg", tmp_path / "photo.svg", data=data)
    photo = ElementTree.parse(tmp_path / "photo.svg")
    mum, gran, gran_close_up = [float(dot.get("cx")) for dot in photo.iterfind(".//{*}circle")]
    lines = [(line.get("stroke"), float(line.get("x1"))) for line in photo.iterfind(".//{*}line")]
    call = lines[0][1]
    bowl, bowl_close_up = [x for ink, x in lines if ink == "#a3480b"]
    assert [350 * (x - call) / (bowl - call) for x in (mum, gran)] == pytest.approx(
        [240, 353], abs=0.3
    )
    assert gran_close_up - bowl_close_up > 20


@pytest.mark.parametrize(
    "throw", [{"bowl": -2500}, {"bowl": -1000, "red": -2900}, {}, {"red": 50, "die": "red"}]
)
def test_a_throw_with_no_race_can_be_drawn(tmp_path, throw):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", [throw], names={"cat": "</text>&"}))
    assert "</text>& ·" in catbox("replay", "--throw", 1, data=tmp_path)
    catbox("replay", "--svg", tmp_path / "photo.svg", data=tmp_path)
    assert "</text>&" in [t.text for t in ElementTree.parse(tmp_path / "photo.svg").iter()]


def test_scores_retirements_and_the_winner_follow_a_correction_that_erases_nothing(data):
    before = saved(data).pages
    said = catbox("overrule", "gran", "escaped", "--throw", 1, data=data)
    # Dad now misses in throws 1, 3 and 4 and catches one in throw 2: he is out after throw 4.
    assert "Dad 0, Mum 60, Gran 20; Mum won. Retired: Dad." in said
    said = catbox("undo", "--throw", 3, data=data) + catbox("undo", data=data)
    assert said.endswith("Scores: Dad 5, Mum 50, Gran 20; no winner yet.\n")
    assert history(data)[0].state == "unfinished"
    assert saved(data).pages[: len(before)] == before
    assert judge_again(saved(data)).card.standing.scores == {"cat": 5, "red": 50, "blue": 20}
    told = catbox("replay", data=data)
    assert told.index("Gran was caught, 3 ms too late.") < told.index("Corrected: Gran escaped.")
    assert told.count("Corrected: this throw was undone.") == 2
    with OpenJournal(data) as journal:
        assert journal.writer.unfinished("kitty", bots=False) == saved(data)


def test_a_timed_game_stays_over_after_a_correction(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", [{"red": 240, "bowl": 350}], format="timed", minutes=0.05))
    assert result(tmp_path, 1).score.winners == ("Mum",)
    assert "Dad won" in catbox("overrule", "Mum", "captured", data=tmp_path)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["undo", "--throw", 9], "no throw 9"),
        (["undo", "--game", 9], "no game 9"),
        (["undo", "--game", 2], "not Kitty Cat"),
        (["overrule", "Nobody", "escaped"], "did not play"),
        (["overrule", "Dad", "escaped"], "no verdict for the Cat"),
        (["overrule", "Mum", "escaped"], "verdict already"),
        (["replay", 10**30], "no game"),
        (["replay", "--throw", 0], "had 5 throws"),
        (["replay", "--speed", "nan"], "speed cannot be"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(data, words, why):
    with OpenJournal(data) as journal:
        journal.play(heading("cards"))
    before = saved(data)
    assert why in catbox(*words, data=data, code=2)
    assert saved(data) == before


def judged_with(data, text, *words):
    (settings := data.parent / "what-if.toml").write_text(text)
    before = (data / "catbox.db").read_bytes()
    said = catbox("replay", "--config", settings, *words, data=data)
    assert (data / "catbox.db").read_bytes() == before
    return said


def test_judging_again_shows_what_would_differ(data):
    said = judged_with(data, "[game]\nmin_reaction_ms = 150\n")
    assert said.splitlines()[:3] == [
        "game.min_reaction_ms: 100 -> 150",
        "",
        "Throw 2, Mum: escaped -> false start",
    ]
    assert "Would be:   Dad 0, Mum 50, Gran 0; Mum won." in said
    assert "No verdict would differ." in judged_with(data, "")


def test_judging_again_carries_corrections_over_where_they_still_fit(data):
    text = "[inputs.blue]\nlag_ms = 5"
    again = json.loads(judged_with(data, text, "--json"))
    assert again["differences"][1] == {
        "throw": 1, "player": "Gran", "was": ["captured"], "would_be": ["escaped"],
    }  # fmt: skip
    catbox("overrule", "Gran", "escaped", "--throw", 1, data=data)
    catbox("undo", "--throw", 2, data=data)
    again = json.loads(judged_with(data, text, "--json"))
    assert [throw["undone"] for throw in again["would_be"]["throws"]][:2] == [False, True]
    assert all(difference["throw"] != 1 for difference in again["differences"])


def test_a_longer_wait_still_closes_the_last_throw(tmp_path):
    with OpenJournal(tmp_path / "data") as journal:
        journal.write(*keeps("a", [{"red": 240}]))
    assert "No verdict would differ." in judged_with(tmp_path / "data", "[game]\nwindow_ms = 9000")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[game]\nwindow = 5", "line 2"),
        ("handicaps = 5", "handicaps"),
        ("[game", "square brackets"),
    ],
)
def test_settings_that_make_no_sense_are_refused(data, text, why):
    (settings := data.parent / "what-if.toml").write_text(text)
    assert why in catbox("replay", "--config", settings, data=data, code=2)


def test_a_throw_that_the_cat_called_with_no_microphone_has_a_margin_but_no_reaction(tmp_path):
    with box(tmp_path, caller="voice") as table:
        table.start("red", "blue").until_phase("call")
        runner = "blue" if table.view.die == "red" else "red"
        table.move(runner, False, table.now + 3000 * MS)
        table.move("bowl", True, table.now + 3010 * MS)
        table.until_phase("verdict")
    told = catbox("replay", "--throw", 1, data=tmp_path)
    assert "-10 ms, escaped by 10 ms" in told
    catbox("replay", "--svg", tmp_path / "finish.svg", data=tmp_path)
    assert "escaped by 10 ms" in (tmp_path / "finish.svg").read_text()
    players = json.loads(catbox("records", "--json", data=tmp_path))["players"]
    assert sum(player["escapes"] for player in players) == 1
    assert {player["best_reaction_ms"] for player in players} == {None}
    catbox("export", "--format", "trace", "-o", tmp_path / "t.csv", data=tmp_path)
    scored = json.loads(catbox("score", tmp_path / "t.csv", "--json"))
    assert scored == json.loads(catbox("replay", "--json", data=tmp_path))
