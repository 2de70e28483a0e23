"""Matches, scored from real cards so that each test can choose its hands."""

import pytest

from catbox.core.cues import Board, SavePage
from catbox.core.errors import Refusal
from catbox.games.cards.play.commands import Answer, Hand, Start, Undo
from catbox.games.cards.rules.match import Match
from tests.games.cards.dealing import CardTable

THREE = {"red": {}, "green": {}, "blue": {}}
LOW, MIDDLING, HIGH = (0, 1, 2, 3), (5, 5, 5, 5), (9, 9, 9, 8)


def writer(seats=None, **rules):
    table = CardTable(seats, {"red": "Mum"}, real_cards=True, **rules)
    table.obey(Start())
    return table


def score(table, **hands):
    if table.view.phase == "between":
        table.obey(Start())
    table.enter(**hands)
    table.until(lambda: table.view.phase in ("between", "over"))


def winners(table):
    return [player.id for player in table.view.players if player.winner]


def test_the_lowest_total_over_the_rounds_wins():
    table = writer(rounds=2)
    score(table, red=HIGH, blue=LOW)
    assert table.view.phase == "between"
    score(table, red=LOW, blue=MIDDLING)
    assert (table.scores, winners(table)) == ({"red": 41, "blue": 26}, ["blue"])
    assert table.said.endswith("Mum wins the round! Blue wins the game!")
    assert table.cues(SavePage)[-1].outcome.winners == ("blue",)


def test_a_tie_is_shared():
    table = writer(THREE, rounds=1)
    score(table, red=LOW, green=HIGH, blue=(6, 0, 0, 0))
    assert table.said.endswith("Mum and Blue share the round! Mum and Blue share the win!")


def test_the_display_shows_each_hand_and_then_the_scores():
    table = writer(rounds=2)
    score(table, red=HIGH, blue=LOW)
    score(table, red=LOW, blue=MIDDLING)
    boards = [(b.headline, [(row.name, row.score) for row in b.rows]) for b in table.cues(Board)]
    assert ("Round 2 hands", [("Mum", 6), ("Blue", 20)]) in boards
    assert boards[-1] == ("Blue wins!", [("Mum", 41), ("Blue", 26)])


def test_a_timed_match_finishes_the_round_under_way():
    table = writer(match="timed", minutes=2)
    score(table, red=LOW, blue=HIGH)
    table.obey(Start())
    table.wait(200_000)
    assert table.view.phase == "enter"
    score(table, red=LOW, blue=HIGH)
    assert (table.view.phase, table.scores) == ("over", {"red": 12, "blue": 70})


def test_players_drop_out_at_a_hundred_and_the_deal_passes_them_by():
    table, dealers = writer(THREE, match="hundred"), []
    for green in (HIGH, HIGH, (9, 9, 9, 3), None, None, None):
        table.wait(5000)
        dealers.append(table.view.prompt.split()[0])
        score(table, red=LOW, blue=(5, 5, 5, 3), **({"green": green} if green else {}))
        if table.view.phase == "between":
            table.obey(Start())
    assert dealers == ["Blue", "Mum", "Green", "Blue", "Mum", "Blue"]
    assert (table.scores, winners(table)) == ({"red": 36, "green": 100, "blue": 108}, ["red"])


def test_when_the_last_two_reach_a_hundred_together_the_lower_wins():
    table = writer(THREE, match="hundred")
    for _ in range(3):
        score(table, red=(9, 9, 9, 7), green=(9, 9, 6, 6), blue=(9, 9, 9, 0))
    score(table, green=(9, 9, 9, 9), blue=HIGH)
    assert (table.scores, winners(table)) == ({"red": 102, "green": 126, "blue": 116}, ["blue"])


def test_a_mistyped_hand_can_be_taken_back_even_after_the_winner():
    table = writer(rounds=1)
    with pytest.raises(Refusal, match="no hand to take back"):
        table.obey(Undo())
    score(table, red=MIDDLING, blue=HIGH)
    table.tap("undo")
    assert (table.view.awaited, table.scores) == (("blue",), {"red": 0, "blue": 0})
    assert not table.cues(SavePage)[-1].outcome.over
    score(table, blue=LOW)
    assert (table.scores, winners(table)) == ({"red": 20, "blue": 6}, ["blue"])


def test_only_a_player_has_a_hand():
    with pytest.raises(Refusal, match="White is not playing"):
        writer().obey(Hand("white", LOW))


class TestMending:
    def test_the_first_hand_is_mended_and_the_later_ones_stand(self):
        table = writer(THREE)
        score(table, red=HIGH, green=LOW, blue=LOW)
        score(table, red=LOW, green=HIGH, blue=MIDDLING)
        table.obey(Start())
        table.enter(red=MIDDLING, green=HIGH)
        table.obey(Hand("red", LOW, round=1))
        table.obey(Hand("red", LOW, round=3))
        assert "Mum has 0 + 1 + 2 + 3 = 6." in table.said
        assert (table.scores, table.view.awaited) == (
            {"red": 12, "green": 41, "blue": 26},
            ("blue",),
        )
        score(table, blue=LOW)
        assert (table.scores, winners(table)) == ({"red": 18, "green": 76, "blue": 32}, ["red"])
        assert Match.replay(table.saved()).sheet == table.view.sheet
        assert [r.winners for r in table.view.sheet] == [tuple(THREE), ("red",), ("red", "blue")]

    def test_it_can_change_the_winner(self):
        table = writer(rounds=1)
        score(table, red=MIDDLING, blue=HIGH)
        table.obey(Hand("blue", LOW, round=1))
        table.until_phase("over")
        assert table.said.endswith("Blue has 0 + 1 + 2 + 3 = 6. Blue wins the game!")
        assert (table.view.round, table.view.spread.hands["blue"]) == (1, list(LOW))
        assert table.cues(SavePage)[-1].outcome.winners == ("blue",)

    def test_a_hand_that_names_its_round_counts_once_however_late_it_comes_again(self):
        table, last = writer(), Hand("blue", HIGH, round=1)
        table.enter(red=LOW)
        table.obey(last)
        for phase in ("count", "between", "enter"):
            table.until_phase(phase)
            pages = len(table.cues(SavePage))
            table.obey(last)
            assert len(table.cues(SavePage)) == pages
            if phase == "between":
                table.obey(Start())

    @pytest.mark.parametrize("hand", [Hand("red", LOW, round=2), Hand("white", LOW, round=1)])
    def test_only_a_hand_that_was_played(self, hand):
        table = writer()
        score(table, red=LOW, blue=HIGH)
        with pytest.raises(Refusal, match="has no hand for"):
            table.obey(hand)

    def test_a_match_to_a_hundred_is_ended_and_opened_again(self):
        table = writer(match="hundred")
        for blue in (MIDDLING, HIGH, HIGH):
            score(table, red=LOW, blue=blue)
        table.obey(Start())
        table.enter(red=LOW)
        table.obey(Hand("blue", HIGH, round=1))
        table.until_phase("over")
        assert (table.scores, winners(table)) == ({"red": 18, "blue": 105}, ["red"])
        table.obey(Hand("blue", LOW, round=1))
        assert table.view.phase == "between"
        score(table, red=LOW, blue=LOW)
        assert table.scores == {"red": 24, "blue": 82}

    def test_whoever_has_sat_out_a_round_gains_nothing_by_it(self):
        table = writer(THREE, match="hundred")
        for _ in range(3):
            score(table, red=LOW, green=HIGH, blue=LOW)
        score(table, red=LOW, blue=LOW)
        table.obey(Hand("green", LOW, round=1))
        table.obey(Start())
        assert table.view.awaited == ("red", "blue")
        assert [player.out for player in table.view.players] == [False, True, False]


class TestAddingUp:
    @pytest.fixture
    def table(self):
        table = writer({"red": {}, "blue": {"adds_up": True}})
        table.enter(red=(3, 4, 2, 5), blue=LOW)
        return table

    def answer(self, table, total):
        table.until(lambda: table.view.awaited)
        table.obey(Answer(total), "blue")
        table.until(lambda: table.view.awaited or table.view.phase == "between")

    def test_the_child_adds_every_hand_before_the_box_shows_its_total(self, table):
        table.wait(60_000)
        assert (table.view.sum.owner, table.view.awaited) == ("red", ("blue",))
        assert [player.total for player in table.view.players] == [None, None]
        assert "14" not in table.said
        assert not any(row.score for board in table.cues(Board) for row in board.rows)
        self.answer(table, 14)
        assert "That's right! Mum has 3 + 4 + 2 + 5 = 14. Blue, add up" in table.said
        self.answer(table, 6)
        assert table.scores == {"red": 14, "blue": 6}

    def test_a_wrong_sum_is_helped_step_by_step(self, table):
        self.answer(table, 12)
        assert table.said.endswith("3 and 4 make 7. 7 and 2 make 9. 9 and 5 make how many?")
        assert table.view.sum.steps == (3, 7, 9)
        self.answer(table, 13)
        assert "9 and 5 make 14. Mum has" in table.said

    def test_nobody_else_may_answer_but_the_box_can_be_asked_to(self, table):
        with pytest.raises(Refusal, match="for Blue"):
            table.obey(Answer(14), "red")
        table.obey(Start())
        table.until_phase("between")
        assert table.scores == {"red": 14, "blue": 6}
