"""Records across games."""

import json
import random
import statistics
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from catbox.core.cues import SavePage
from catbox.core.family import Add, Forget, Remove, Rename
from catbox.core.saved import Past
from catbox.games.kitty.history.records import median, records
from catbox.journal import tallies, writer
from catbox.journal.history import history
from tests.journal.evening import keeps
from tests.journal.kit import CHRISTMAS, OpenJournal, catbox, heading
from tests.table import Table

# The Cat, on 20 points, is out after the fourth throw.
THROWS = [
    {"red": 200, "blue": 420, "bowl": 400},
    {"red": -1500, "blue": 300, "bowl": 400},
    {"red": 260, "bowl": 400, "die": "blue"},
    {"red": 230, "blue": 340, "bowl": 400},
    {"red": 900, "blue": 900},
]


def by_name(data):
    return {record.name: record for record in records(data).players}


def test_a_record_adds_up_across_games_and_kinds(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", THROWS, start_points=20))
        journal.write(*keeps("b", THROWS[:2], names={"blue": "MUM"}))  # unfinished, in another seat
        journal.play(heading("cards", {"p1": "Gran", "p2": "Mum"}), winner="p1")
    found = by_name(tmp_path)
    mum, gran, dad = found["Mum"], found["Gran"], found["Dad"]
    assert (mum.games, mum.wins, mum.wins_by_game) == (2, 1, {"notes": 0, "kitty": 1})
    assert (mum.escapes, mum.captures, mum.false_starts) == (5, 1, 1)
    assert (mum.best_reaction_ms, mum.median_reaction_ms) == (200, 280)
    assert [(p.game, p.median_ms) for p in mum.progress] == [(1, 245), (2, 360)]
    assert (gran.wins_by_game, gran.escapes, gran.captures) == ({"notes": 1, "kitty": 0}, 3, 2)
    assert (dad.mice_caught, dad.best_reaction_ms) == (2, None)
    assert set(found) == {"Mum", "Gran", "Dad", "cat", "red"}


def test_bots_have_no_records_but_people_who_play_them_do(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", THROWS, bots=("cat", "red", "blue"), start_points=20))
        assert records(tmp_path).players == ()
        journal.write(*keeps("b", THROWS, bots=("cat", "blue"), start_points=20))
    assert [(record.name, record.escapes) for record in records(tmp_path).players] == [("Mum", 4)]


def test_records_follow_corrections(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", THROWS, start_points=20))
    catbox("overrule", "Mum", "false_start", "--throw", 1, data=tmp_path)
    mum = by_name(tmp_path)["Mum"]
    assert (mum.escapes, mum.false_starts, mum.best_reaction_ms) == (0, 2, None)  # out at throw 2
    catbox("overrule", "Mum", "escaped", "--throw", 1, data=tmp_path)
    catbox("undo", data=tmp_path)
    mum = by_name(tmp_path)["Mum"]
    assert (mum.games, mum.wins, mum.escapes, mum.median_reaction_ms) == (0, 0, 3, 230)


def test_running_totals_agree_with_a_count_from_the_pages(tmp_path):
    dice = random.Random(4)
    with OpenJournal(tmp_path) as journal:
        for game in range(60):
            throws = [
                {name: dice.gauss(350, 90) for name in ("red", "blue", "bowl")} for _ in "abc"
            ]
            journal.write(
                *keeps(str(game), throws[: dice.choice([2, 3, 3])], format="match", throws_each=1)
            )
    for game in dice.sample(range(1, 61), 8):
        catbox("undo", "--game", game, data=tmp_path)
    running = records(tmp_path)
    with OpenJournal(tmp_path) as journal:
        journal.folder.write(tallies.start_again)
        assert records(tmp_path) == running
        journal.folder.write(tallies.catch_up)  # only some of them
    assert records(tmp_path) == running
    assert sum(record.escapes for record in running.players) > 100


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(100, 130), min_size=1))
def test_medians_from_counts_are_the_medians(times):
    counts = {ms: times.count(ms) for ms in times}
    assert median(counts) == statistics.median(times)


def test_a_record_is_a_persons_whatever_they_are_called(tmp_path):
    won = [{"red": 200, "blue": -1500, "bowl": 400}]
    with OpenJournal(tmp_path) as journal:
        journal.change(Add("Tom"), Add("Sam"), Add("Red"))
        journal.write(*keeps("a", won, names={"red": "Tom", "blue": "Sam"}, start_points=10))
        journal.write(*keeps("b", won, names={"blue": "Red"}, start_points=10))
        journal.change(Remove("Tom"), Rename("Sam", "Tom"), Rename("Tom", "Sam"))
        wins = {name: record.wins for name, record in by_name(tmp_path).items()}
        assert wins == {"Tom": 1, "red": 1, "Sam": 0, "Red": 0, "cat": 0}
        assert [game.id for game in history(tmp_path, player="red")] == ["b"]
        assert [game.id for game in history(tmp_path, player="seat:cat")] == ["b", "a"]
        assert [game.id for game in history(tmp_path, player=by_name(tmp_path)["Tom"].id)] == ["a"]
        journal.change(Forget("Tom"))
    assert set(by_name(tmp_path)) == {"red", "Sam", "Red", "cat"}
    assert by_name(tmp_path)["red"].wins == 1
    assert "Nobody called 'Samm'" in catbox("records", "Samm", data=tmp_path, code=2)


def test_a_game_from_another_package_keeps_its_best_score(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.play(heading("a"), pages=8), journal.play(heading("b"), pages=4)
    assert by_name(tmp_path)["Gran"].top_score_by_game == {"notes": 7}
    assert catbox("records", "Gran", data=tmp_path).splitlines()[2].split() == [
        "Gran",
        "2",
        "0",
        "7",
    ]


def test_a_solo_game_gives_a_level_and_is_no_game_to_win(tmp_path):
    table = Table({"game": {"format": "solo"}}, bots=("cat", "red"))
    table.until_phase("over")
    pages = table.cues(SavePage)
    as_tom = replace(pages[0].heading, players={"cat": "", "red": "Tom"}, bots=(), people={})
    with OpenJournal(tmp_path) as journal:
        assert all(journal.write(*(replace(page, heading=as_tom) for page in pages)))
        [tom], level = records(tmp_path).players, table.scores["red"]
        assert journal.writer.pasts("kitty", None)[tom.id].most["level"] == level > 0
    assert (tom.solo_games, tom.best_level, tom.games, tom.wins) == (1, level, 0, 0)
    assert f"[solo] level {level}" in catbox("history", data=tmp_path)


def test_the_past_is_fresh_and_leaves_out_the_game_in_hand(tmp_path, monkeypatch):
    def won(game, ms):
        return keeps(game, [{"red": ms, "blue": -1500, "bowl": 400}], start_points=10)

    monkeypatch.setattr(writer, "_TIME_SERVICE", tmp_path / "timesync")
    with OpenJournal(tmp_path, lambda: CHRISTMAS - 86_400) as journal:
        assert journal.writer.pasts("kitty", None) == {}
        journal.write(*won("yesterday", 250))
    with OpenJournal(tmp_path) as journal:
        journal.write(*won("tonight", 300), *keeps("in hand", [{"red": 150, "bowl": 400}]))
        mum = by_name(tmp_path)["Mum"]
        past = journal.writer.pasts("kitty", "in hand")[mum.id]
        assert past == Past(2, 2, 1, 1, past.least, past.most)
        assert (past.least["escape_ms"], mum.best_escape_ms) == (250, 150)
        assert journal.writer.pasts("kitty", None)[mum.id].least["escape_ms"] == 150
    (tmp_path / "timesync").mkdir()  # a Pi with no network cannot tell how long it was off
    with OpenJournal(tmp_path) as journal:
        assert journal.writer.pasts("kitty", "in hand")[mum.id].wins_tonight == 0
        journal.folder.write(tallies.start_again)
        monkeypatch.setattr(tallies, "AT_A_TIME", 2)
        assert journal.writer.pasts("kitty", None) is None


def test_the_chart_draws_progress_and_keeps_names_as_text(tmp_path):
    name = "<script>&\"'</script>"
    with OpenJournal(tmp_path) as journal:
        for game, ms in enumerate((500, 400, 300)):
            journal.write(*keeps(str(game), [{"red": ms, "bowl": 600}], names={"red": name}))
    assert "█▅▁" in catbox("records", "--svg", tmp_path / "chart.svg", data=tmp_path)
    chart = ElementTree.parse(tmp_path / "chart.svg")
    assert name in [text.text for text in chart.iterfind(".//{*}text")]
    heights = [float(dot.get("cy")) for dot in chart.iterfind(".//{*}circle")]
    assert len(heights) == 3
    assert heights[0] < heights[1] < heights[2]
    players = json.loads(catbox("records", name, "--json", data=tmp_path))["players"]
    assert [point["median_ms"] for point in players[0]["progress"]] == [500, 400, 300]


def test_a_record_tells_the_games_that_its_chart_shows(tmp_path):
    race = [{"red": 200, "blue": 300, "bowl": 400}]
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("won", race, start_points=10), *keeps("left", race))
        journal.play(heading("cards"))
        journal.write(*keeps("not counted yet", race))
    [mum] = records(tmp_path, ["Mum"]).players
    assert (mum.games, mum.games_by_game, mum.unfinished) == (2, {"notes": 1, "kitty": 1}, 2)
    assert [point.finished for point in mum.progress] == [True, False, False]
    catbox("records", "--svg", tmp_path / "chart.svg", data=tmp_path)
    assert "a hollow dot was not finished" in (tmp_path / "chart.svg").read_text()
