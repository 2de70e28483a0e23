"""Retiring, the three formats, the Cat's rotation, and corrections."""

import pytest

from catbox import Refusal
from tests.games.kitty.timeline import judged, throws

ALL_CAUGHT = "white bowl@400"
ALL_AWAY = "white red@300 green@300 blue@300 bowl@400"
RED_AWAY = "white red@300 bowl@400"


def test_the_last_player_in_wins():
    score = throws(*[ALL_CAUGHT] * 12)
    assert (score.winners, len(score.throws)) == (("cat",), 10)
    assert score.retired == ("red", "green", "blue")


def test_a_retired_mouse_is_judged_no_more():
    score = throws(RED_AWAY, RED_AWAY, game={"start_points": 10})
    assert score.throws[0].points == {"cat": 10, "red": 10, "green": -10, "blue": -10}
    assert score.throws[1].points == {"cat": -10, "red": 10, "green": 0, "blue": 0}


def test_when_the_cat_retires_the_best_mice_share_the_win():
    score = throws("white red@300 green@300", game={"start_points": 5})
    assert (score.scores["cat"], score.winners) == (0, ("red", "green"))


def test_a_throws_points_are_added_before_anyone_retires():
    timeline = "1000 die white; 1500 red 0; 1600 red 1; 3000 call 1; 3300 red 0"
    assert judged(timeline, "red", game={"start_points": 10}).scores["red"] == 10


def test_when_the_last_two_retire_together_they_share_the_win():
    score = throws("white red@-200 bowl@-100", mice="red", game={"start_points": 10})
    assert score.winners == ("cat", "red")


@pytest.mark.parametrize(("seconds", "played"), [(10, 1), (10.5, 2), (20, 2)])
def test_a_timed_game_finishes_the_throw_under_way(seconds, played):
    score = throws(*[RED_AWAY] * 4, game={"format": "timed", "minutes": seconds / 60})
    assert (len(score.throws), score.over) == (played, True)


def test_a_pause_stops_the_clock():
    timed = {"format": "timed", "minutes": 0.5}
    assert len(throws(RED_AWAY, "pause", "resume", *[RED_AWAY] * 3, game=timed).throws) == 2


def test_in_a_match_the_outgoing_cat_takes_the_incoming_cats_mouse():
    score = throws(*[RED_AWAY] * 9, game={"format": "match", "throws_each": 2})
    assert [t.cat for t in score.throws] == ["cat"] * 2 + ["red"] * 2 + ["green"] * 2 + ["blue"] * 2
    seats = {verdict.seat: verdict.player for verdict in score.throws[4].verdicts}
    assert seats == {"cat": "green", "red": "cat", "green": "red", "blue": "blue"}
    assert score.over


def test_a_match_goes_on_when_the_cat_retires():
    match = {"format": "match", "throws_each": 2, "start_points": 10}
    score = throws(ALL_AWAY, ALL_CAUGHT, game=match)
    assert {verdict.seat for verdict in score.throws[1].verdicts} == {"cat", "green", "blue"}
    assert (score.throws[1].cat, score.over) == ("red", False)


def test_undo_brings_a_finished_game_back():
    score = throws(ALL_CAUGHT, "undo 1", RED_AWAY, game={"start_points": 10})
    assert score.throws[0].undone
    assert score.scores == {"cat": 20, "red": 20, "green": 0, "blue": 0}
    assert not score.over


def test_undo_gives_the_cat_the_throw_again():
    score = throws(
        RED_AWAY, RED_AWAY, "undo 2", "undo 1", RED_AWAY, game={"format": "match", "throws_each": 1}
    )
    assert {v.seat: v.player for v in score.throws[2].verdicts}["red"] == "red"


def test_the_cats_verdict_follows_an_overruled_mouse():
    score = throws(ALL_AWAY, "overrule 1 red captured")
    assert score.scores == {"cat": 105, "red": 90, "green": 110, "blue": 110}
    assert score.throws[0].verdicts[0].overruled == "escaped"
    back = throws(ALL_AWAY, "overrule 1 red captured", "overrule 1 red escaped")
    assert back.throws == throws(ALL_AWAY).throws


def test_an_overrule_can_end_the_game_earlier_than_it_was_played():
    score = throws(RED_AWAY, RED_AWAY, "overrule 1 red captured", game={"start_points": 10})
    assert (score.winners, score.scores["cat"]) == (("cat",), 25)


@pytest.mark.parametrize(
    ("correction", "why"),
    [
        ("undo 2", "no throw 2"),
        ("overrule 1 white escaped", "did not play"),
        ("overrule 1 red missed", "no verdict for a mouse"),
        ("overrule 1 cat trapped", "No mouse was captured"),
        ("overrule 1 red escaped", "verdict already"),
    ],
)
def test_a_correction_that_does_not_fit_is_refused_by_row(correction, why):
    with pytest.raises(Refusal, match=rf"Row 15: .*{why}"):
        throws(ALL_AWAY, correction)
