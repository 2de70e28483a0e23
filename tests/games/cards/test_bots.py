from statistics import fmean

import pytest

from bench.cards import share
from catbox.games.cards.bots import forgetful, sound, strong
from catbox.games.cards.bots.reading import Reading
from catbox.games.cards.play.hints import hint
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Peek, Swap, Take
from catbox.games.cards.text import LINES
from tests.games.cards.dealing import play, stacked

PASS = (Draw(), Discard(), Done())


def move_of(bot, round_):
    return bot.play(round_.sight(round_.turn), "whim")


@pytest.mark.parametrize(
    ("round_", "move", "words"),
    [
        (stacked(red=(9, 2, 3, 4), top=1), Take(0), "Take the 1. Your first card is worth 9."),
        (stacked(top=6), Draw(), "The 6 would not help"),
        (stacked(top=0, pile_only=True), Draw(), "may not be taken"),
        (play(stacked(3, red=(1, 9, 9, 8)), Draw()), Keep(3), "Your fourth card is worth 8."),
        (play(stacked(3), Draw()), Keep(1), "second card is a mystery"),
        (play(stacked(7), Draw()), Discard(), "bigger than 7"),
        (play(stacked("peek"), Draw()), Peek(1), "second card is one you have not seen"),
        (play(stacked("draw2"), Draw()), Draw(), "two chances"),
        (play(stacked("draw2", 7, red=(9, 1, 1, 1)), Draw(), Draw()), Discard(), "second card"),
        (play(stacked("swap"), Draw()), Discard(), "Nobody seems"),
        (
            play(stacked("swap", red=(9, 1, 1, 1)), Draw()),
            Swap(0, "blue", 0),
            "first card is worth 9",
        ),
        (play(stacked(9), Draw(), Discard()), Done(), "1 + ? + ? + 4, which is about 15"),
        (play(stacked(red=(1, 9, 9, 0), top=0), Take(1)), Knock(), "1 + 0 + ? + 0"),
    ],
)
def test_the_sound_move_is_also_the_hint_and_has_its_reason(round_, move, words):
    advice = hint(round_.sight("red"))
    assert move_of(sound, round_) == advice.move == move
    assert words in advice.text
    assert advice.clip in LINES


def test_a_hint_uses_a_card_that_the_whole_table_saw_taken():
    round_ = stacked(0, "swap", red=(9, 1, 1, 1))
    play(round_, *PASS, Take(2), Done(), Draw())
    assert hint(round_.sight("red")).move == Swap(0, "blue", 2)
    assert hint(round_.sight("blue")) is None


def test_the_strong_bot_goes_for_the_card_that_a_rival_preferred_to_a_low_one():
    round_ = stacked(9, 0, "swap", red=(9, 1, 1, 1), blue=(2, 6, 7, 2))
    play(round_, *PASS, Draw(), Keep(3), Done(), Draw())
    assert move_of(strong, round_) == Swap(0, "blue", 3)


def test_the_strong_bot_counts_cards():
    fresh, later = stacked(*[9] * 8), play(stacked(*[9] * 8), *PASS * 8)
    guesses = [Reading(round_.sight("red")).guess("red", 1).mean for round_ in (fresh, later)]
    assert guesses == [pytest.approx(211 / 42), pytest.approx(139 / 34)]


def test_the_forgetful_bot_forgets_with_time_and_for_good():
    def remembered(laps):
        sight = play(stacked(), *PASS * 2 * laps).sight("red")
        return {seed for seed in range(200) if forgetful.recall(sight, str(seed)).mine[0].card}

    assert len(remembered(0)) == 200
    assert remembered(1) > remembered(3)
    assert 30 < len(remembered(3)) < 70


@pytest.mark.parametrize(("better", "worse"), [(strong, sound), (sound, forgetful)])
def test_each_level_beats_the_one_below(better, worse):
    assert fmean(share(better.play, worse.play, seed) for seed in range(500)) > 0.54
