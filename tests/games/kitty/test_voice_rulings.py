"""The Cat calls aloud: what the referee makes of the words and the table together."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catbox.core.inputs import BOWL, MICROPHONE, Edge, Heard
from catbox.core.time import MS
from catbox.games.kitty.rules.events import Roll
from catbox.games.kitty.rules.settings import Rules, Setup
from catbox.games.kitty.rules.timeline import Timeline
from catbox.games.kitty.rules.verdicts import Throw
from catbox.games.kitty.rules.voice_referee import witnessed_one

MICE = ("red", "green", "blue")
RACE = "5300 red 0; 5500 bowl 1"
FAIR = {"red": "escaped", "green": "captured", "blue": "captured", "cat": "trapped"}


def events_of(text, microphone):
    """Blue is frozen from 1000. A word is "5000 heard NUMBER SURE"."""
    yield from (Edge(0, name, name != BOWL) for name in (*MICE, BOWL))
    yield from (Edge(0, MICROPHONE, microphone), Roll(1000 * MS, "blue"))
    for at, name, value, *sure in map(str.split, text.split(";")):
        at, value = int(at) * MS, None if value == "?" else int(value)
        yield Heard(at, value, float(*sure)) if sure else Edge(at, name, bool(value))


def result(text, microphone=True, stops=()):
    """The throw, the reason for playing it again, or None while it goes on."""
    timeline = Timeline(Setup(Rules(caller="voice")), MICE)
    timeline.add(events_of(text, microphone))
    news = [each for ms in (*sorted(stops), 20_000) for each in timeline.advance(ms * MS)]
    assert len(news) <= 1
    return next((each if isinstance(each, Throw) else each.reason for each in news), None)


def rulings(text, microphone=True):
    found = {}
    for verdict in result(text, microphone).verdicts:
        found[verdict.seat] = f"{found.get(verdict.seat, '')} {verdict.ruling}".strip()
    return found


@pytest.mark.parametrize("word", ["1 0.99", "1 0.5", "0 0.9", "9 0.8"])
def test_a_word_that_the_bowl_follows_was_one_however_doubtful(word):
    text = f"2000 heard 0 1; 3000 heard 7 1; 3200 heard 8 1; 5000 heard {word}; {RACE}"
    assert rulings(text) == FAIR
    assert result(text).calls == ((3000 * MS, 7), (5000 * MS, 1))


def test_a_doubtful_word_with_no_bowl_was_not_one():
    fooled = "2000 heard 1 0.55; 2300 green 0; 3000 green 1"
    assert rulings(f"{fooled}; 5000 heard 1 0.9; {RACE}") == FAIR | {
        "green": "false_start captured"
    }


def test_a_sure_one_that_nobody_answers_was_chatter():
    assert result("2000 heard 1 0.99") is None


def test_a_cat_who_says_one_and_forgets_the_bowl_has_missed():
    assert rulings("5000 heard 1 0.99; 5300 red 0") == {
        "red": "escaped",
        "green": "stayed",
        "blue": "stayed",
        "cat": "missed",
    }


def test_a_cat_who_calls_on_did_not_say_one():
    text = f"2000 heard 1 0.9; 2300 green 0; 3000 green 1; 3500 heard 4 1; 5000 heard 1 0.9; {RACE}"
    assert rulings(text)["green"] == "false_start captured"


def test_a_slow_bowl_still_answers_a_sure_one():
    assert rulings("5000 heard 1 0.99; 5300 red 0; 7500 bowl 1") == FAIR


def test_the_cat_is_fined_when_the_word_was_surely_another_number():
    [verdict] = result("3500 heard 0 0.99; 5000 heard 7 0.999; 5500 bowl 1").verdicts
    assert (verdict.ruling, verdict.call) == ("early_bowl", 7)


@pytest.mark.parametrize(
    "words",
    [
        "4600 heard 7 0.999; 5000 heard 1 0.9",
        "5000 heard 1 0.9; 5200 heard 9 0.99",
        "5000 heard 1 0.99; 5350 heard 4 0.999",
    ],
)
def test_somebody_elses_number_beside_a_one_fines_nobody(words):
    assert rulings(f"{words}; {RACE}") == FAIR


@pytest.mark.parametrize(
    ("sure", "mice", "cat"),
    [
        (0.97, "", "early_bowl"),
        (0.97, "5300 red 0;", "no_word"),
        (0.8, "5300 red 0;", "trapped"),
        (0.999, "5300 red 0;", "early_bowl"),
        (0.89, "", "no_word"),
    ],
)
def test_between_a_fair_bowl_and_a_foul_lies_a_doubt_that_costs_nobody(sure, mice, cat):
    throw = result(f"5000 heard 4 {sure}; {mice} 5600 bowl 1")
    assert (throw if isinstance(throw, str) else throw.verdicts[-1].ruling) == cat


@pytest.mark.parametrize("word", ["7 1", "0 1", "? 1", "9 0.95"])
@pytest.mark.parametrize("moves", ["5300 red 0; 5450 green 0", "5650 red 0; 5750 green 0"])
def test_a_word_on_which_several_ran_was_one_whatever_it_sounded_like(word, moves):
    throw = result(f"3000 heard 5 1; 5000 heard {word}; {moves}; 5600 bowl 1")
    assert throw.zero == 5000 * MS
    assert not {"false_start", "early_bowl"} & {verdict.ruling for verdict in throw.verdicts}


@pytest.mark.parametrize("words", ["", "2000 heard 7 1;", "5550 heard 1 0.99;"])
def test_a_throw_in_which_several_ran_is_never_played_again(words):
    text = f"{words} 5300 red 0; 5450 green 0; 5600 bowl 1"
    assert rulings(text) == FAIR | {"green": "escaped"}
    assert result(text).zero is None


def test_mice_that_are_fooled_together_while_the_cat_holds_back_have_started_falsely():
    fooled = "2000 heard 7 0.999; 2300 red 0; 2400 green 0; 3000 red 1; 3100 green 1"
    assert rulings(f"{fooled}; 5000 heard 1 0.9; {RACE}") == FAIR | {
        "red": "false_start escaped",
        "green": "false_start captured",
    }


def test_a_word_that_may_be_anything_and_moves_no_mouse_captures_none():
    assert result("5000 heard 0 0.55; 6000 bowl 1") == "no_word"
    assert rulings(f"5000 heard 0 0.55; {RACE}") == FAIR


def test_a_number_that_cannot_be_named_is_not_taken_for_the_one_before():
    [verdict] = result("3000 heard 7 1; 5000 heard ? 0.999; 5500 bowl 1").verdicts
    assert (verdict.ruling, verdict.call) == ("early_bowl", None)


def test_a_bowl_that_rebounds_in_doubt_is_not_fined():
    assert result("5000 heard 4 0.89; 5600 bowl 1; 5620 bowl 0; 5750 bowl 1") == "no_word"


def test_only_a_one_that_the_bowl_and_a_mouse_answered_is_learnt_from():
    assert witnessed_one(result(f"5000 heard 1 0.9; {RACE}")) == 5000 * MS
    for text in ("1 0.99; 5500 bowl 1", "1 0.99; 5300 red 0", f"7 1; {RACE}"):
        assert witnessed_one(result(f"5000 heard {text}")) is None


def test_a_squeal_at_the_landing_neither_saves_the_cat_nor_spoils_the_throw():
    assert rulings("5000 heard 7 1; 5490 heard 0 0.8; 5500 bowl 1") == {"cat": "early_bowl"}
    assert rulings(f"5000 heard 1 0.9; 5490 heard 1 0.7; {RACE}") == FAIR


def test_a_long_one_that_is_heard_twice_is_dated_by_its_start():
    assert result("5000 heard 1 0.6; 5250 heard 1 0.9; 5800 bowl 1").zero == 5000 * MS


def test_of_two_words_it_was_the_one_that_the_mice_waited_for():
    assert result("5000 heard 1 0.6; 5300 red 0; 5400 heard 1 0.9; 5800 bowl 1").zero == 5000 * MS


@pytest.mark.parametrize(("left", "ruling"), [(5099, "false_start"), (5100, "escaped")])
def test_go_is_timed_from_the_word(left, ruling):
    assert rulings(f"5000 heard 1 0.99; {left} red 0; 5500 bowl 1")["red"] == ruling


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (RACE, "no_word"),
        (f"5000 heard 0 1; {RACE}", "no_word"),
        (f"2000 heard 7 1; {RACE}", "no_word"),
        (f"5450 heard 1 0.99; {RACE}", "too_soon"),
        (f"5000 heard 1 0.99; 5200 microphone 0; {RACE}", "microphone"),
        ("2000 green 0; 4000 microphone 0", "microphone"),
    ],
)
def test_what_cannot_be_reconciled_is_played_again(text, why):
    assert result(text) == why


def test_a_microphone_that_goes_after_the_landing_changes_nothing():
    assert rulings(f"5000 heard 1 0.99; {RACE}; 5520 microphone 0") == FAIR


def test_a_bump_of_the_table_is_a_slam_only_after_one():
    bump = "5500 bowl 1; 5520 bowl 0"
    assert result(f"5000 heard 7 1; {bump}") is None
    assert rulings(f"5000 heard 1 0.99; 5300 red 0; {bump}") == FAIR


def test_with_no_microphone_the_race_is_judged_but_nothing_is_timed_from_a_call():
    throw = result(RACE, microphone=False)
    assert rulings(RACE, microphone=False) == FAIR
    assert (throw.zero, throw.calls) == (None, ())
    assert {verdict.reaction for verdict in throw.verdicts} == {None}


@pytest.mark.parametrize(
    ("move", "ruling"),
    [
        ("3900 green 0", {"green": "false_start"}),
        ("4100 green 0", {"green": "escaped"}),
        ("5510 green 0", {"green": "captured"}),
        ("5400 blue 0", {"blue": "broke_freeze"}),
    ],
)
def test_with_no_microphone_a_mouse_that_leaves_needs_a_bowl_soon_after(move, ruling):
    assert rulings(f"{move}; {RACE}", microphone=False) == FAIR | ruling


TIMES = st.integers(1001, 8000)
WORDS = st.tuples(TIMES, st.sampled_from(["1 0.99", "1 0.55", "0 0.9", "0 1", "7 0.8", "7 1"]))


@given(st.lists(WORDS, max_size=6), TIMES, TIMES, TIMES, st.booleans(), st.lists(TIMES))
def test_the_pace_at_which_words_come_changes_nothing(words, red, green, bowl, microphone, stops):
    steps = [f"{at} heard {word}" for at, word in words if microphone]
    text = ";".join([*steps, f"{red} red 0", f"{green} green 0", f"{bowl} bowl 1"])
    assert result(text, microphone, stops) == result(text, microphone)
