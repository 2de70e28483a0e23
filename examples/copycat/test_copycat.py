from copycat import GAME

from catbox.maker import Playtest


def order_shown(test):
    """Waits for the players' turn."""
    test.lit.clear()
    test.until(lambda: test.lit and test.said[-1] == "Your turn!")
    return list(test.lit)


def test_the_order_grows_by_one_each_time_that_it_is_copied():
    test, before = Playtest(GAME, mice=("red", "green", "blue")), []
    for length in range(1, 6):
        order = order_shown(test)
        assert (len(order), order[:-1]) == (length, before)
        for mouse in order:
            test.lift(mouse)
        before = order
    test.until(lambda: test.said[-1] == "Yes! That makes 5.")
    assert sum(test.scores.values()) == 15


def test_a_wrong_mouse_brings_the_same_order_again():
    test = Playtest(GAME, mice=("red", "blue"))
    (wanted,) = order_shown(test)
    test.lift("red" if wanted == "blue" else "blue")
    assert order_shown(test) == [wanted]
    assert f"Oops! It was {wanted}, for {wanted.capitalize()}." in test.said


def test_three_misses_end_the_game():
    test = Playtest(GAME)
    (first,) = order_shown(test)
    test.lift(first)
    test.until(lambda: test.winners is not None)
    assert sum(line.startswith("Oops!") for line in test.said) == 3
    assert test.winners == (first,)
