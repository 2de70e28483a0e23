"""Records across games, and the head starts that they suggest."""

import json
import random
import statistics
import tomllib
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from catbox.games.kitty.history.head_starts import typical
from catbox.games.kitty.history.records import median, records
from catbox.games.kitty.history.statistics import catch_up
from catbox.settings.reading import parse_settings
from tests.journal.evening import keeps
from tests.journal.kit import OpenJournal, catbox, heading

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
    assert (mum.games, mum.wins, mum.wins_by_game) == (2, 1, {"cards": 0, "kitty": 1})
    assert (mum.escapes, mum.captures, mum.false_starts) == (5, 1, 1)
    assert (mum.best_reaction_ms, mum.median_reaction_ms) == (200, 280)
    assert [(p.game, p.median_ms) for p in mum.progress] == [(1, 245), (2, 360)]
    assert (gran.wins_by_game, gran.escapes, gran.captures) == ({"cards": 1, "kitty": 0}, 3, 2)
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
        for statement in (
            "DELETE FROM totals",
            "DELETE FROM tallies",
            "INSERT OR IGNORE INTO uncounted SELECT number FROM games",
        ):
            journal.folder.write(lambda db, statement=statement: db.execute(statement))
        assert records(tmp_path) == running
        journal.folder.write(catch_up)  # only some of them
    assert records(tmp_path) == running
    assert sum(record.escapes for record in running.players) > 100


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(100, 130), min_size=1))
def test_medians_from_counts_are_the_medians(times):
    counts = {ms: times.count(ms) for ms in times}
    assert median(counts) == statistics.median(times)
    assert typical(counts, {}) == statistics.median_low(times)


def test_suggested_head_starts_even_out_a_family(tmp_path):
    """Gran is 200 ms slower, and is seldom seen to move before the bowl has her."""
    dice = random.Random(1)

    def evening(data, heads):
        with OpenJournal(data) as journal:
            for game in range(10):
                throws = [
                    {
                        "red": dice.gauss(300, 50),
                        "blue": dice.gauss(500, 50),
                        "bowl": dice.gauss(360, 70),
                    }
                    for _ in range(20)
                ]
                journal.write(*keeps(str(game), throws, heads=heads, start_points=1000))
        found = by_name(data)
        return found["Mum"].escapes - found["Gran"].escapes

    assert evening(tmp_path / "before", {}) > 120
    printed = catbox("records", "mum", "gran", data=tmp_path / "before")
    heads = tomllib.loads(printed[printed.index("[head_starts]") :])["head_starts"]
    assert heads["Mum"] == 0
    assert 180 <= heads["Gran"] <= 220
    assert abs(evening(tmp_path / "after", {"blue": heads["Gran"]})) < 25


def test_nothing_is_suggested_from_a_few_throws(tmp_path):
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", THROWS[:3]))
    assert records(tmp_path).head_starts == ()
    assert "Did you mean 'Gran'?" in catbox("records", "Grann", data=tmp_path, code=2)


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
    assert (mum.games, mum.games_by_game, mum.unfinished) == (2, {"cards": 1, "kitty": 1}, 2)
    assert [point.finished for point in mum.progress] == [True, False, False]
    catbox("records", "--svg", tmp_path / "chart.svg", data=tmp_path)
    assert "a hollow dot was not finished" in (tmp_path / "chart.svg").read_text()


def test_head_starts_work_when_pasted_whoever_is_seated(tmp_path):
    names = {"cat": "Dad", "red": 'Zo\u00eb "Z"\u00a0B.', "blue": "Aunt May"}
    with OpenJournal(tmp_path) as journal:
        journal.write(*keeps("a", [{"red": 320, "blue": 200, "bowl": 400}] * 5, names=names))
    printed = catbox("records", data=tmp_path)
    pasted = printed[printed.index("[head_starts]") :]
    assert parse_settings(pasted, "pasted").kitty.head_starts == {}
    seated = f"[players]\ngreen = {json.dumps(names['red'])}\n{pasted}"
    assert parse_settings(seated, "pasted").kitty.head_starts == {"green": 120}
