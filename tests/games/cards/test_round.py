from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from catbox.core.errors import Refusal
from catbox.games.cards.rules import events as e
from catbox.games.cards.rules.deck import DECK, POWERS
from catbox.games.cards.rules.legal import legal_moves
from catbox.games.cards.rules.moves import Discard, Done, Draw, Keep, Knock, Peek, Swap, Take
from catbox.games.cards.rules.round import Round
from tests.games.cards.dealing import play, stacked


def seen(round_, player):
    return [(x.slot, x.card) for x in round_.sight(player).events if isinstance(x, e.Saw)]


def test_the_deck():
    assert Counter(DECK) == dict.fromkeys(range(9), 4) | {9: 9, "peek": 3, "swap": 3, "draw2": 3}


def test_a_seed_deals_the_same_cards_for_ever():
    assert Round(("red", "blue"), "kept").hands == {
        "red": [9, "swap", 2, "peek"],
        "blue": ["peek", 4, 5, 7],
    }


def test_each_player_sees_their_own_outer_cards():
    round_ = stacked()
    assert seen(round_, "red") == [(0, 1), (3, 4)]
    assert seen(round_, "blue") == [(0, 5), (3, 8)]


def test_a_power_card_goes_back_rather_than_start_the_discards():
    round_ = stacked(0, top="swap")
    assert round_.discards == [0]
    assert round_.pile.count("swap") == 3


def test_taking_the_discard():
    round_ = play(stacked(top=0), Take(2))
    assert (round_.hands["red"], round_.discards) == ([1, 2, 0, 4], [3])


def test_keeping_and_discarding_a_drawn_card():
    round_ = play(stacked(0, 7), Draw(), Keep(3), Done(), Draw(), Discard())
    assert round_.hands == {"red": [1, 2, 3, 0], "blue": [5, 6, 7, 8]}
    assert round_.discards == [9, 4, 7]


def test_a_peek_shows_one_card_to_its_owner_alone():
    round_ = play(stacked("peek"), Draw(), Peek(1))
    assert seen(round_, "red")[-1] == (1, 2)
    assert seen(round_, "blue") == [(0, 5), (3, 8)]
    assert legal_moves(round_.sight("red")) == [Knock(), Done()]


def test_a_swap_shows_neither_card():
    round_ = play(stacked("swap"), Draw(), Swap(1, "blue", 2))
    assert round_.hands == {"red": [1, 7, 3, 4], "blue": [5, 6, 2, 8]}
    assert seen(round_, "red") == [(0, 1), (3, 4), (None, "swap")]
    assert seen(round_, "blue") == [(0, 5), (3, 8)]


@pytest.mark.parametrize("power", POWERS)
def test_a_power_may_be_declined_or_kept_unused(power):
    assert play(stacked(power), Draw(), Discard()).step == "finish"
    assert play(stacked(power), Draw(), Keep(0)).hands["red"] == [power, 2, 3, 4]


@pytest.mark.parametrize(
    ("pile", "moves", "hand", "discards"),
    [
        ((0, 8), [Keep(3)], [1, 2, 3, 0], [4]),
        ((8, 0), [Discard(), Keep(3)], [1, 2, 3, 0], [8, 4]),
        ((8, 7, 0), [Discard(), Discard()], [1, 2, 3, 4], [8, 7]),
        (("draw2", 8, 0), [Draw(), Discard(), Keep(0)], [0, 2, 3, 4], ["draw2", 8, 1]),
        ((8, "draw2", 7, 0), [Discard(), Draw(), Discard(), Keep(0)], [0, 2, 3, 4],
            [8, "draw2", 7, 1]),
        (("peek", 0), [Peek(1)], [1, 2, 3, 4], ["peek"]),
        (("swap", 0), [Swap(0, "blue", 0)], [5, 2, 3, 4], ["swap"]),
        (("swap", 0), [Discard(), Keep(0)], [0, 2, 3, 4], ["swap", 1]),
    ],
)  # fmt: skip
def test_draw_two(pile, moves, hand, discards):
    round_ = play(stacked("draw2", *pile), Draw(), Draw(), *moves)
    assert (round_.hands["red"], round_.discards) == (hand, [9, "draw2", *discards])
    assert round_.step == "finish"


def test_after_a_knock_everyone_else_has_one_turn_and_may_swap_with_the_knocker():
    round_ = play(stacked(9, "swap", 9, green=(0, 0, 0, 0)), Draw(), Discard(), Knock())
    play(round_, Draw(), Swap(3, "red", 0))
    assert (round_.turn, round_.step) == ("green", "choose")
    play(round_, Draw(), Discard())
    assert round_.step == "over"
    assert round_.numbers() == {"red": (8, 2, 3, 4), "blue": (5, 6, 7, 1), "green": (0, 0, 0, 0)}


def test_power_cards_are_replaced_from_the_knocker_on_until_a_number_comes():
    round_ = stacked(9, 9, 9, "draw2", 0, 1, 2, red=("peek", 2, 3, 4), blue=(5, "swap", 7, "peek"))
    play(round_, Draw(), Discard(), Done(), Draw(), Discard(), Knock(), Draw(), Discard())
    assert round_.numbers() == {"red": (2, 2, 3, 4), "blue": (5, 0, 7, 1)}


def test_the_discards_under_the_top_one_become_the_pile():
    round_ = stacked()
    while len(round_.pile) > 1:
        play(round_, Draw(), Discard(), Done())
    *under, top = round_.discards
    play(round_, Draw())
    assert round_.discards == [top]
    assert Counter(round_.pile) == Counter(under)
    assert round_.pile != under


def test_face_up_cards_are_seen_by_all_and_stay_up():
    round_ = play(stacked(0, "swap", face_up=["red"]), Draw(), Keep(0), Done())
    play(round_, Draw(), Swap(1, "red", 3))
    shown = [(x.slot, x.card) for x in round_.sight("blue").events if isinstance(x, e.Shown)]
    assert shown == [(0, 1), (3, 4), (0, 0), (3, 6)]


def state_of(round_):
    return [v.getstate() if isinstance(v, Random) else v for v in vars(round_).values()]


@pytest.mark.parametrize(
    ("round_", "player", "move", "reason"),
    [
        (stacked(), "blue", Draw(), "Red's turn"),
        (stacked(), "red", Knock(), "end of your turn"),
        (stacked(), "red", Keep(0), "Take a card first"),
        (stacked(), "red", Take(4), "four cards"),
        (stacked(), "red", Take(-1), "four cards"),
        (stacked(pile_only=True), "red", Take(0), "pile only"),
        (play(stacked("peek"), Draw(), Discard(), Done()), "blue", Take(0), "power card"),
        (play(stacked(0), Draw()), "red", Draw(), "holding a card"),
        (play(stacked(0), Draw()), "red", Take(0), "holding a card"),
        (play(stacked(0, red=["peek"] * 3 + [1]), Draw()), "red", Peek(0), "that you drew"),
        (play(stacked("peek"), Draw()), "red", Swap(0, "blue", 0), "that you drew"),
        (play(stacked("swap"), Draw()), "red", Swap(0, "red", 1), "another player"),
        (play(stacked("swap"), Draw()), "red", Swap(0, "green", 1), "another player"),
        (play(stacked("draw2", "draw2"), Draw(), Draw()), "red", Discard(), "starts it again"),
        (play(stacked(), Take(0)), "red", Draw(), "had your go"),
        (play(stacked("peek"), Take(0), Knock(), Draw(), Peek(0)), "blue", Knock(), "already"),
        (play(stacked(), Take(0), Knock(), Take(0)), "red", Draw(), "round is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(
    round_, player, move, reason
):
    before = deepcopy(round_)
    with pytest.raises(Refusal, match=reason):
        round_.play(player, move)
    assert state_of(round_) == state_of(before)
