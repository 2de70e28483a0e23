"""Who is under the bowl. "One" is at 3000, the bowl lands at 3400, and the look is at 3650."""

import pytest

import catbox
from catbox.core.inputs import SEATS
from catbox.core.time import MS
from catbox.games.kitty.history.photo_finish import photo_lines
from catbox.games.kitty.history.trace.writing import trace_text
from catbox.games.kitty.rules.commands import Pause, Start
from catbox.games.kitty.rules.record import as_announced
from tests.games.kitty.timeline import judged
from tests.table import Table

THROW = "0 set game.look_ms=250; 1000 die white; 3000 call 1; 3400 bowl 1;"
TRAPPED = "3380 red_outer 1; 3390 red 0;"  # it left first, but lies against the rim
SLIPPED = "3410 red_outer 1; 3420 red 0; 3430 red_outer 0;"  # it left late, but is gone
UNDER_THE_RIM = "3200 red_outer 1; 3210 red 0;"
NEW_MAT = {"inputs": {"red_outer": {}}}


def red(text, **config):
    return judged(text, "red", **config).throws[0].verdicts[0]


@pytest.mark.parametrize(
    ("moves", "verdict", "margin"),
    [
        ("", "captured", None),
        (TRAPPED, "captured", None),
        (SLIPPED, "escaped", None),
        ("3340 red_outer 1; 3350 red 0; 3380 red_outer 0", "escaped", 50),
        ("3410 red_outer 1; 3420 red 0", "captured", -20),
        (TRAPPED + "3650 red_outer 0", "escaped", 10),
        (TRAPPED + "3651 red_outer 0", "captured", None),
        (TRAPPED + "3500 red 1; 3510 red_outer 0", "captured", None),  # it was let go
        ("0 red_outer 1; 3390 red 0", "captured", None),  # it was set down over both sensors
        # An infrared eye also sees a rim that lands on it.
        ("3340 red_outer 1; 3350 red 0; 3360 red_outer 0; 3400 red_outer 1", "escaped", 50),
        ("3300 red_outer 1; 3320 red 0; 3340 red_outer 0; 3401 red 1", "escaped", 80),
        (SLIPPED + "3500 red_outer 1", "escaped", None),
        # It set off too late to get under the rim, so it is where neither sensor can see.
        ("3460 red_outer 1; 3480 red 0; 3500 red_outer 0", "escaped", None),
        ("3460 red_outer 1; 3481 red 0; 3500 red_outer 0", "captured", None),
        # The bowl is lifted at once, or after a moment, or only rebounds.
        (TRAPPED + "3450 bowl 0", "escaped", 10),
        (SLIPPED + "3450 bowl 0", "escaped", None),  # nothing checked it
        ("3410 red_outer 1; 3420 red 0; 3450 bowl 0; 3470 red_outer 0", "captured", -20),
        (TRAPPED + "3519 bowl 0", "escaped", 10),
        (TRAPPED + "3520 bowl 0; 3560 red_outer 0", "captured", None),
        (TRAPPED + "3410 bowl 0; 3440 bowl 1", "captured", None),
        (TRAPPED + "3600 end", "escaped", 10),
        # With no outer sensor, or a dead one, the race decides.
        ("3390 red 0", "escaped", 10),
        ("3420 red 0", "captured", -20),
    ],
)
def test_the_second_look_decides_and_no_margin_contradicts_it(moves, verdict, margin):
    found = red(THROW + moves)
    assert (found.verdict, found.margin_ms, found.unsure) == (verdict, margin, False)
    assert found.photo_finish == (margin == 10)


def test_a_trace_that_does_not_name_the_look_goes_by_the_race():
    assert red(THROW.split(";", 1)[1] + TRAPPED).verdict == "escaped"


def test_an_outer_sensor_that_is_stuck_on_or_shadowed_is_not_believed():
    stuck = "0 red_outer 1; 100 red 0; 1500 red 1; 3390 red 0"
    assert red(THROW + stuck).verdict == "escaped"
    assert red(THROW + TRAPPED, inputs={"red": {"sensor": "light"}}).verdict == "escaped"


def test_a_frozen_mouse_that_kept_still_is_caught_wherever_it_ends():
    assert red(THROW.replace("white", "red") + SLIPPED).verdict == "captured"


@pytest.mark.parametrize("moves", [TRAPPED, SLIPPED, UNDER_THE_RIM])
def test_neither_the_words_nor_the_photo_finish_tell_of_a_race_that_was_overturned(moves):
    (throw,) = judged(THROW + moves, "red").throws
    (lane,) = [text for text in photo_lines(throw) if text.startswith("  red")]
    assert " ms" not in throw.verdicts[0].sentence + lane
    assert "●" not in lane


@pytest.mark.parametrize(
    ("moves", "guess"),
    [(UNDER_THE_RIM, "captured"), ("3390 red 0; 3395 lost red_outer", "escaped")],
)
def test_what_the_box_cannot_tell_is_a_flagged_guess_until_it_is_settled(moves, guess):
    found = red(THROW + moves)
    assert (found.verdict, found.unsure, found.margin_ms) == (guess, True, None)
    for answer in ("captured", "escaped"):
        score = judged(f"{THROW}{moves}; 9000 overrule 1 red {answer}", "red")
        mouse, cat = score.throws[0].verdicts
        assert (mouse.verdict, mouse.unsure) == (answer, False)
        assert cat.verdict == ("trapped" if answer == "captured" else "missed")


def doubtful_throw():
    table = Table({"game": {"format": "classic"}} | NEW_MAT).start("red")
    zero = table.until_one()
    while table.view.die == "red":
        table.obey(Pause())
        table.obey(Start())
        zero = table.until_one()
    table.move("red_outer", True, zero + 200 * MS)
    table.move("red", False, zero + 210 * MS)
    table.move("bowl", True, zero + 400 * MS)
    table.until_phase("ask")
    return table


@pytest.mark.parametrize(
    ("button", "scores", "told"),
    [
        ("start", {"cat": 105, "red": 90}, "Red ran, but was caught under the bowl."),
        ("undo", {"cat": 90, "red": 110}, "Red got away: the players said so."),
        (None, {"cat": 105, "red": 90}, "Red was probably caught: the box could not tell."),
    ],
)
def test_the_box_asks_before_its_verdict_and_one_press_settles_it(button, scores, told, tmp_path):
    table = doubtful_throw()
    assert "Red, are you under the bowl?" in table.view.prompt
    assert (table.view.asking.player, table.scores["red"]) == ("red", 100)
    if button:
        table.tap(button)
    table.until_phase("verdict")
    table.until_phase("gather")
    assert (table.scores, table.view.asking) == (scores, None)
    assert (told in table.said, "is changed" in table.said) == (True, False)
    assert as_announced(table.saved()).standing.scores == scores
    (tmp_path / "game.csv").write_text(trace_text(table.saved()))
    assert catbox.score_file(tmp_path / "game.csv").throws[0] == table.view.last


def test_bots_play_a_match_in_which_the_look_overturns_some_races():
    outers = {"inputs": {f"{seat}_outer": {} for seat in SEATS[1:]}}
    table = Table(outers, bots=SEATS, once=True)
    table.until(lambda: table.box.game.finished, 3600)
    verdicts = [v for throw in as_announced(table.saved()).throws for v in throw.verdicts]
    assert 0 < sum(v.by_look for v in verdicts) < len(verdicts) / 10
    assert not any(v.unsure for v in verdicts)


@pytest.mark.parametrize(("held_ms", "times"), [(1000, 1), (100, 2)])
def test_the_lesson_teaches_the_cat_to_hold_the_bowl_down(held_ms, times):
    table = Table(lesson=True, simulated=False).start("red")
    zero = table.until_one()
    table.move("bowl", True, zero + 400 * MS)
    table.move("bowl", False, zero + (400 + held_ms) * MS)
    table.until(lambda: "keep still" in table.said)
    assert table.said.count("hold the bowl down") == times
