"""What is learnt of a Cat, and when the box trusts it."""

import numpy as np
import pytest

from catbox.core.time import SECOND
from catbox.devices.audio.samples import RATE, length_of
from catbox.devices.microphone.learning import MOST_ONES, MOST_OTHERS, Learnt
from catbox.devices.microphone.listener import Listener
from catbox.devices.microphone.recogniser import at_speed
from catbox.games.kitty.rules.witness import is_another
from tests.devices.microphone.speaking import clip


def throw(recogniser, learnt, *numbers, speed=1):
    """A number a second. Returns the last as it was heard, and what is learnt if it was "One"."""
    sound = np.random.default_rng(numbers).normal(0, 0.001, (len(numbers) + 2) * RATE)
    for second, number in enumerate(numbers, 1):
        word = at_speed(np.array(clip(f"call_{number}")) / 32768, speed)
        sound[second * RATE :][: len(word)] += word
    listener = Listener(recogniser, length_of, in_english=False, learnt=learnt)
    listener.add(sound.astype(np.float32))
    last = min(listener.heard(), key=lambda word: abs(word.at - len(numbers) * SECOND))
    return last, listener.taught(last.at)


@pytest.fixture(scope="module")
def lessons(recogniser):
    """What is known after each of ten throws, in which "One" sounds like "Five"."""
    known = [Learnt()]
    for turn, other in enumerate((1, 2, 3, 4, 6, 7, 8, 10, 11, 12)):
        known.append(throw(recogniser, known[-1], other, 5, speed=0.95 + turn / 100)[1])
    return known


def test_no_word_is_another_number_until_it_is_sure(recogniser, lessons):
    sure = [is_another(throw(recogniser, learnt, 2)[0]) for learnt in lessons[::2]]
    assert sure == [False, False, False, True, True, True]
    assert throw(recogniser, lessons[-1], 5)[0].number == 1


def test_a_one_that_it_did_not_know_makes_it_unsure_again(recogniser, lessons):
    assert not throw(recogniser, lessons[-1], 2)[1].is_sure


def test_after_a_restart_it_must_know_one_more(recogniser, lessons):
    again = Learnt.loaded(lessons[-1].item())
    assert not again.is_sure and throw(recogniser, again, 5)[1].is_sure


@pytest.mark.parametrize("item", [None, b"", b"\xc1", b"\x92\x91\xc4\x01a\x90", b"\x92\x01\x02"])
def test_a_damaged_item_is_as_good_as_none(item):
    assert Learnt.loaded(item) == Learnt()


def test_only_the_latest_words_are_kept(lessons):
    learnt, word = lessons[-1], np.frombuffer(lessons[-1].ones[0], np.float16)
    for _ in range(20):
        learnt = learnt.taught(word, [word] * 5)
    assert (len(learnt.ones), len(learnt.others)) == (MOST_ONES, MOST_OTHERS)
    assert len(learnt.item()) < 250_000
