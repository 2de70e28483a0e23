"""Each ruling, at its edge. The die is rolled at 1000 and "One" is heard at 3000."""

import pytest

from tests.games.kitty.timeline import judged, verdicts

FREE = "1000 die white; 3000 call 1;"
FROZEN = "1000 die red; 3000 call 1;"


@pytest.mark.parametrize(
    ("timeline", "red", "cat"),
    [
        (FREE + "3300 red 0; 3400 bowl 1", "escaped", "missed"),
        (FREE + "3400 bowl 1; 3400 red 0", "escaped", "missed"),
        (FREE + "3400 bowl 1; 3400.000001 red 0", "captured", "trapped"),
        (FREE + "3099.999999 red 0; 3400 bowl 1", "false_start", "missed"),
        (FREE + "3000 red 0; 3400 bowl 1", "false_start", "missed"),  # a reaction of nothing
        (FREE + "3100 red 0; 3400 bowl 1", "escaped", "missed"),
        (FREE + "3099.999999 bowl 1", None, "early_bowl"),
        (FREE + "3100 bowl 1", "captured", "trapped"),
        (FREE + "6000 bowl 1", "captured", "trapped"),
        (FREE + "6000.000001 bowl 1", "stayed", "missed"),
        (FREE + "6000 red 0", "escaped", "missed"),
        (FREE + "6000.000001 red 0", "stayed", "missed"),
        # Fled and came back.
        (FREE + "3200 red 0; 3300 red 1; 3400 bowl 1", "captured", "trapped"),
        (FREE + "3200 red 0; 3400 red 1; 3400 bowl 1", "escaped", "missed"),
        (FREE + "3200 red 0; 3300 red 1; 3350 red 0; 3400 bowl 1", "escaped", "missed"),
        (FREE + "3200 red 0; 3300 red 1", "escaped", "missed"),
        # Arming.
        (FREE + "2000 red 0; 2600 red 1; 3300 red 0; 3400 bowl 1", "false_start escaped", "missed"),
        (FREE + "2000 red 0; 2601 red 1; 3400 bowl 1", "false_start", "missed"),
        (FREE + "1100 red 0; 1200 red 1; 1699 red 0", "false_start", "missed"),
        (FREE + "1100 red 0; 1200 red 1; 1700 red 0", "false_start false_start", "missed"),
        (FREE + "900 red 0; 3400 bowl 1", None, "missed"),
        (FREE + "1000 red 0; 3400 bowl 1", None, "missed"),
        (FREE + "900 red 0; 2000 red 1; 3400 bowl 1", "captured", "trapped"),
        # The freeze.
        (FROZEN + "3400 bowl 1", "captured", "trapped"),
        (FROZEN + "3399 red 0; 3400 bowl 1", "broke_freeze", "missed"),
        (FROZEN + "3400 red 0; 3400 bowl 1", "captured", "trapped"),
        (FROZEN + "3200 red 0; 3300 red 1; 5000 bowl 1", "broke_freeze", "missed"),
        (FROZEN + "2000 red 0; 2100 red 1; 3400 bowl 1", "broke_freeze captured", "trapped"),
        (FROZEN, "stayed", "missed"),
        # The early bowl.
        (FREE + "1999 red 0; 2000 bowl 1", "false_start", "early_bowl"),
        (FREE + "2000 red 0; 2000 bowl 1", None, "early_bowl"),
        (FREE + "2000 bowl 1; 2500 bowl 0; 3400 bowl 1", None, "early_bowl"),
        # Only the first landing, and only the first "One".
        (
            FREE + "3200 red 0; 3400 bowl 1; 3600 bowl 0; 3700 red 1; 3900 bowl 1",
            "escaped",
            "missed",
        ),
        (FREE + "3250 call 1; 3300 red 0; 3400 bowl 1", "escaped", "missed"),
        # Bursts.
        (
            FREE + "2000 red 1; 3300 red 0; 3301 red 0; 3400 bowl 1; 3401 bowl 1",
            "escaped",
            "missed",
        ),
        (FREE + "2000 red 0; 2029.9 red 1; 3400 bowl 1", "captured", "trapped"),
        (FREE + "2000 red 0; 2030 red 1; 3400 bowl 1", "false_start captured", "trapped"),
        (FREE + "2000 bowl 1; 2079.9 bowl 0; 3400 bowl 1", "captured", "trapped"),
        (FREE + "3399 red 0; 3400 bowl 1; 3420 red 1; 3445 red 0", "escaped", "missed"),
    ],
)
def test_one_mouse(timeline, red, cat):
    found = verdicts(timeline, "red")
    assert (found.get("red"), found["cat"]) == (red, cat)


def test_with_no_minimum_reaction_a_move_at_time_zero_is_fair():
    timeline = "1000 die white; 3000 red 0; 3000 call 1; 3400 bowl 1"
    assert verdicts(timeline, "red", game={"min_reaction_ms": 0})["red"] == "escaped"


@pytest.mark.parametrize(("late", "margin"), [(80, -80), (81, None)])
def test_a_late_move_is_evidence_within_the_bowls_settle(late, margin):
    red = judged(FREE + f"3400 bowl 1; {3400 + late} red 0", "red").throws[0].verdicts[0]
    assert (red.verdict, red.margin_ms) == ("captured", margin)


@pytest.mark.parametrize(
    ("left", "close"), [(3380, False), (3381, True), (3419, True), (3420, False)]
)
def test_photo_finish(left, close):
    assert judged(FREE + f"3400 bowl 1; {left} red 0", "red").throws[0].photo_finish is close


def test_lag_is_taken_off_each_sensor():
    timeline = FREE + "3400 bowl 1; 3420 red 0; 3420 green 0"
    found = verdicts(timeline, "red green", inputs={"red": {"sensor": "light"}})
    assert (found["red"], found["green"]) == ("escaped", "captured")
    assert verdicts(timeline, "red", inputs={"red": {"lag_ms": 25}, "bowl": {"lag_ms": 6}}) == {
        "red": "captured",
        "cat": "trapped",
    }


def test_the_bowls_shadow_is_not_a_mouse():
    timeline = FREE + "3200 red 0; 3350 red 1; 3400 bowl 1"
    assert verdicts(timeline, "red", inputs={"red": {"sensor": "light"}})["red"] == "escaped"


@pytest.mark.parametrize(("credit", "points"), [(False, -10), (True, 5)])
def test_credit_for_a_broken_freeze(credit, points):
    score = judged(FROZEN + "3300 red 0; 3400 bowl 1", "red", game={"freeze_credit": credit})
    assert score.throws[0].points == {"cat": points, "red": -10}


@pytest.mark.parametrize(
    "timeline",
    [
        "1000 die white; 2000 red 0",
        FREE + "3200 red 0; 3300 end",
        FREE + "3400 bowl 1; 3450 end",  # that may yet have been a bump
        FREE + "3200 red 0; 3300 pause",
        FREE + "3200 red 0; 3300 void unheard; 3400 bowl 1",
        FREE + "3200 red 0; 3300 die red",
    ],
)
def test_a_throw_that_is_cut_off_scores_nothing(timeline):
    score = judged(timeline, "red")
    assert (score.scores, score.throws) == ({"cat": 100, "red": 100}, ())
    assert score.notices


@pytest.mark.parametrize("ending", ["3400 bowl 1; 3480 end", "6000 end", "3400 bowl 1; 3410 pause"])
def test_a_throw_that_was_decided_stands(ending):
    assert len(judged(FREE + ending, "red").throws) == 1


def chatter(name, start, length):
    return "".join(f"{start + ms} {name} {ms // 10 % 2};" for ms in range(0, length + 20, 10))


@pytest.mark.parametrize("start", [1500, 2500, 3050, 3300])
def test_chatter_is_named_and_costs_nobody(start):
    score = judged(FREE + chatter("red", start, 1200) + "3400 bowl 1", "red")
    assert score.scores == {"cat": 100, "red": 100}
    assert "Red's sensor is chattering" in score.notices[0]


def test_a_sensor_that_has_stopped_chattering_is_judged_again():
    timeline = FREE + chatter("red", 1100, 1200) + "3300 red 0; 3400 bowl 1"
    assert verdicts(timeline, "red")["red"] == "escaped"


@pytest.mark.parametrize("trouble", [chatter("bowl", 2500, 1200), chatter("bowl", 3300, 1200)])
def test_a_chattering_bowl_calls_the_throw_off(trouble):
    score = judged(FREE + trouble, "red")
    assert score.scores == {"cat": 100, "red": 100}
    assert "The bowl's sensor is chattering" in score.notices[0]


def test_a_bowl_that_was_never_lifted_is_stuck_and_not_a_miss():
    score = judged("500 bowl 1;" + FREE, "red")
    assert score.scores == {"cat": 100, "red": 100}
    assert "stuck" in score.notices[0]


@pytest.mark.parametrize(
    ("lost", "cat"),
    [
        ("3300 lost red; 3450 red 0", 0),
        ("2000 lost red; 2050 red 0", -10),  # the slot was known to be empty long before go
    ],
)
def test_lost_edges_are_named_and_are_no_penalty(lost, cat):
    score = judged(FREE + lost + "; 3400 bowl 1", "red")
    assert score.throws[0].points == {"cat": cat, "red": 0}
    assert "Red's sensor lost some edges" in score.notices[0]


def test_sentences():
    score = judged("1000 die white; 2000 call 7; 2300 red 0; 3000 call 1; 3388 blue 0; 3400 bowl 1")
    assert [verdict.sentence for verdict in score.throws[0].verdicts] == [
        "Red moved on Seven.",
        "Green was caught.",
        "Blue got away by 12 ms.",
        "The Cat caught a mouse.",
    ]
