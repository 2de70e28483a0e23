"""Games that released versions stored and exported, with head starts, quick slams and shadows.

Each of released/N.csv is that version's own export. N.json has its stored pages and its score.
"""

import json
from pathlib import Path

import msgspec
import pytest

import catbox
from catbox.core.saved import Heading, Saved
from catbox.games.kitty.history.announced import announced
from catbox.games.kitty.history.rejudge import rejudge, what_if
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.rules.commands import Start
from catbox.games.kitty.rules.record import as_announced
from tests.games.kitty.timeline import judged, verdicts
from tests.table import Table

RELEASED = Path(__file__).parent / "released"
FREE = "1000 die white; 3000 call 1;"


class Old:
    def __init__(self, release):
        stored = json.loads((RELEASED / f"{release}.json").read_text())
        pages = [json.dumps(page).encode() for page in stored["pages"]]
        self.saved = Saved(msgspec.convert(stored["heading"], Heading), pages)
        self.trace = RELEASED / f"{release}.csv"
        self.result = stored["scores"], stored["verdicts"]


@pytest.fixture(params=[1, 2])
def old(request):
    return Old(request.param)


@pytest.fixture
def scored(tmp_path):
    def score(text):
        (tmp_path / "game.csv").write_text(text)
        return catbox.score_file(tmp_path / "game.csv")

    return score


def result(score):
    return score.scores, [
        [[v.player, v.verdict, v.margin_ms, v.head_start_ms] for v in throw.verdicts]
        for throw in score.throws
    ]


def test_an_old_export_keeps_its_result(old):
    assert result(catbox.score_file(old.trace)) == old.result


def test_an_old_game_keeps_its_result_and_so_does_its_export_today(old, scored):
    assert result(announced(old.saved).score) == old.result
    assert result(scored(trace_text(old.saved))) == old.result


def test_judging_an_old_game_again_keeps_its_head_starts(old, tmp_path):
    (tmp_path / "same.toml").write_text("")
    game = announced(old.saved)
    assert rejudge(game, what_if(game.setup, tmp_path / "same.toml")).differences == ()


def test_an_old_game_is_carried_on_from_its_scores(old, scored):
    table = Table(unfinished=old.saved)
    assert list(table.scores.values()) == list(old.result[0].values())
    for mouse in ("red", "blue"):
        table.move(mouse, True)
    table.obey(Start())
    table.throw(bowl=400)
    saved = Saved(old.saved.heading, old.saved.pages + table.saved().pages)
    assert as_announced(saved).standing.scores == table.scores
    score = scored(trace_text(saved))
    assert list(score.scores.values()) == list(table.scores.values())
    assert result(score)[1][:-1] == old.result[1]


@pytest.mark.parametrize(
    ("rows", "left", "red"),
    [
        ("0 set head_starts.red=200", 3600, "escaped"),
        ("0 set head_starts.red=200", 3601, "captured"),
        ("0 set head_starts.cat=100", 3301, "captured"),
        ("0 set head_starts.cat=100; 0 set head_starts.red=100", 3400, "escaped"),
    ],
)
def test_a_traces_head_starts_count(rows, left, red):
    assert verdicts(f"{FREE} 3400 bowl 1; {left} red 0; {rows}", "red")["red"] == red


def test_the_cats_head_start_is_named_when_it_decides():
    score = judged(FREE + "3534 red 0; 3919 bowl 1; 0 set head_starts.cat=400", "red")
    assert score.throws[0].verdicts[0].sentence == (
        "Red was caught, 15 ms too late: the Cat has a head start of 400 ms."
    )
