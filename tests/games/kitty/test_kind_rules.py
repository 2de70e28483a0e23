"""Quick slams, shadows, wobbles and the bell. The die is rolled at 1000, and "One" is at 3000."""

import pytest

import catbox
from tests.games.kitty.timeline import judged, throws, verdicts

FREE = "1000 die white; 3000 call 1;"
FROZEN = "1000 die red; 3000 call 1;"
LIGHT = {"inputs": {"red": {"sensor": "light"}}}  # 25 ms late


@pytest.mark.parametrize(
    ("file", "config", "scores"),
    [
        ("quick-slam", {}, {"cat": 110, "red": 90, "blue": 90}),
        ("shadow", {}, {"cat": 90, "red": 110}),
        ("fidgets", {"game": {"wobble_ms": 150}}, {"cat": 105, "red": 110, "blue": 90}),
        ("fidgets", {}, {"cat": 105, "red": 80, "blue": 80}),
        ("trapped-nobody", {}, {"cat": 90, "red": 110}),
    ],
)
def test_the_recorded_faults(shared, file, config, scores):
    assert catbox.score_file(shared / "faults" / f"{file}.csv", config).scores == scores


@pytest.mark.parametrize(
    ("bowl", "red", "cat"),
    [
        ("3300 bowl 1; 3360 bowl 0", "captured", "trapped"),
        ("3300 bowl 1; 3305 bowl 0", "captured", "trapped"),
        ("3300 bowl 1; 3304.9 bowl 0", "escaped", "missed"),
        ("3300 bowl 1; 3303 bowl 0; 3350 bowl 1; 3352 bowl 0", "captured", "trapped"),
        ("3040 bowl 1; 3104.9 bowl 0", "escaped", "missed"),  # nearly all of it before go
        ("3040 bowl 1; 3105 bowl 0", None, "early_bowl"),
        ("3300 bowl 1; 3360 bowl 0; 3600 bowl 1", "captured", "trapped"),
    ],
)
def test_a_quick_slam_has_landed(bowl, red, cat):
    found = verdicts(f"{FREE} {bowl}; 3500 red 0", "red")
    assert (found.get("red"), found["cat"]) == (red, cat)


@pytest.mark.parametrize(
    ("timeline", "red"),
    [
        (FREE + "3405 red 0; 3425 red 1", "escaped"),
        (FREE + "3400 red 0; 3421 red 1", "escaped"),  # the shadow falls just before the bowl does
        (FREE + "3425 red 0; 3430 red 1", "escaped"),  # a tie
        (FREE + "3426 red 0; 3430 red 1", "captured"),
        (FREE + "3300 red 0; 3310 red 1", "captured"),  # a bump, long before
        (FROZEN + "3405 red 0; 3425 red 1", "broke_freeze"),
    ],
)
def test_a_mouse_that_left_just_before_the_shadow_has_left(timeline, red):
    assert verdicts(timeline + "; 3400 bowl 1", "red", **LIGHT)["red"] == red


def test_a_sensor_that_no_shadow_fools_has_only_bounced():
    assert verdicts(FREE + "3380 red 0; 3400 red 1; 3400 bowl 1", "red")["red"] == "captured"


@pytest.mark.parametrize(
    ("timeline", "red"),
    [
        (FREE + "2000 red 0; 2150 red 1; 3400 bowl 1", "captured"),
        (FREE + "2000 red 0; 2150.1 red 1; 3400 bowl 1", "false_start captured"),
        (FREE + "2900 red 0; 2950 red 1; 3300 red 0; 3400 bowl 1", "escaped"),  # still armed
        (FREE + "3050 red 0; 3150 red 1; 3300 red 0; 3400 bowl 1", "escaped"),  # across go
        (FREE + "3050 red 0; 3400 bowl 1", "false_start"),
        (FREE + "3350 red 0; 3400 bowl 1; 3450 red 1", "escaped"),  # no escape is cancelled
        (FREE + "2000 red 0; 2050 bowl 1; 2140 red 1", None),
        (FREE + "2000 red 0; 2050 bowl 1", "false_start"),
        (FROZEN + "3200 red 0; 3300 red 1; 3400 bowl 1", "captured"),
        (FROZEN + "3390 red 0; 3400 bowl 1; 3530 red 1", "captured"),
        (FROZEN + "3390 red 0; 3400 bowl 1", "broke_freeze"),
    ],
)
def test_a_wobble_is_no_fault(timeline, red):
    assert verdicts(timeline, "red", game={"wobble_ms": 150}).get("red") == red


def test_a_shadow_does_not_pass_for_a_frozen_mouse_coming_back():
    timeline = FROZEN + "3345 red 0; 3400 bowl 1; 3425 red 1"
    assert verdicts(timeline, "red", game={"wobble_ms": 150}, **LIGHT)["red"] == "broke_freeze"


@pytest.mark.parametrize(("kind", "points"), [(False, -30), (True, -10)])
def test_one_penalty_a_throw(kind, points):
    twice = FREE + "1100 red 0; 1200 red 1; 1800 red 0; 1900 red 1; 3400 bowl 1"
    (throw,) = judged(twice, "red", game={"one_penalty": kind}).throws
    assert throw.points == {"cat": 5, "red": points}
    assert sum(v.points for v in throw.verdicts if v.player == "red") == points


def test_where_nobody_retires_a_player_climbs_back_from_zero():
    game = {"start_points": 10, "retire": False, "format": "match", "throws_each": 3}
    caught, away = "white bowl@400 green@300", "white bowl@400 red@300"
    score = throws(caught, caught, away, mice="red green", game=game)
    assert (score.scores["red"], score.retired, score.over) == (10, (), False)


def test_a_classic_game_still_ends_when_the_cat_has_no_points():
    game = {"start_points": 10, "retire": False}
    assert throws("white red@300 bowl@400", mice="red", game=game).winners == ("red",)


BELL = FREE + "3300 bell;"  # so go is 3100 for a little one, and 3400 for the rest


@pytest.mark.parametrize(
    ("little", "moves", "red", "cat"),
    [
        ("red", "3200 red 0; 3700 bowl 1", "escaped", "missed"),
        ("red", "3399 bowl 1", None, "early_bowl"),
        ("red", "3400 bowl 1", "captured", "trapped"),
        ("red", "6300 bowl 1", "captured", "trapped"),  # the window runs from the bell
        ("cat", "3399 red 0; 3700 bowl 1", "false_start", "missed"),
        ("cat", "3400 red 0; 3700 bowl 1", "escaped", "missed"),
        ("cat", "3200 bowl 1; 3250 red 0", "captured", "trapped"),
    ],
)
def test_the_big_players_wait_for_the_bell(little, moves, red, cat):
    found = verdicts(BELL + moves, "red", handicaps={little: {"lag_ms": 300}})
    assert (found.get("red"), found["cat"]) == (red, cat)


def test_a_reaction_is_timed_from_the_players_own_signal_and_an_escape_earns_the_bonus():
    handicaps = {"red": {"lag_ms": 300, "bonus": 15}}
    (throw,) = judged(BELL + "3650 red 0; 3700 bowl 1", "red", handicaps=handicaps).throws
    assert [v.reaction_ms for v in throw.verdicts] == [650, 400]
    assert (throw.points, throw.bell_ms) == ({"cat": -10, "red": 25}, 3300)


def test_no_order_of_overrules_leaves_the_cat_with_an_empty_trap():
    caught = FREE + "3400 bowl 1; 7000 overrule 1 cat excused; 7100 overrule 1 cat trapped;"
    missed = FREE + "3200 red 0; 3400 bowl 1; 7000 overrule 1 cat excused;"
    missed += "7050 overrule 1 red captured; 7100 overrule 1 cat trapped;"
    early = FREE + "2000 bowl 1; 7000 overrule 1 red captured; 7100 overrule 1 cat trapped;"
    for timeline in (caught, missed, early):
        assert verdicts(timeline + "7200 overrule 1 red escaped", "red")["cat"] == "missed"
