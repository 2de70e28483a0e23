from pathlib import Path
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from catbox.core.cues import Name, SavePage, Say, Scene
from catbox.core.errors import Refusal
from catbox.core.saved import Heading, Saved
from catbox.games.cards.play import commands as c
from catbox.games.cards.play.view import TRANSITIONS, Mine
from catbox.games.cards.rules.match import Match
from catbox.games.cards.rules.moves import Discard, Done, Draw, Knock, Peek, Swap, Take
from catbox.games.cards.rules.record import Page
from catbox.games.cards.rules.settings import Seat, TableRules
from catbox.games.cards.text import LINES
from tests.games.cards.dealing import CardTable

BOTS = {"red": {"bot": "forgetful"}, "green": {"bot": "sound"}, "blue": {"bot": "strong"}}
STORED = Path(__file__).with_name("stored_match.jsonl")
REAL = TableRules(real_cards=True)


def cards(table):
    return Match.replay(table.saved()).round


def bots_play(**given):
    table = CardTable(BOTS, **given)
    table.obey(c.Start())
    table.until(lambda: table.view.phase == "over", seconds=36_000)
    return table


def about_to_draw(card, seats=None):
    """A table at which red's first draw is that card."""
    tables = (CardTable(seats, seed=seed).deal() for seed in range(200))
    table = next(table for table in tables if cards(table).pile[0] == card)
    table.obey(Draw(), table.next_player())
    return table


def test_a_seed_repeats_a_match():
    assert bots_play(seed=7).said == bots_play(seed=7).said != bots_play(seed=8).said


@pytest.mark.parametrize("match", ["rounds", "timed", "hundred"])
def test_bots_play_each_kind_of_match_in_words_that_the_voice_has(match):
    table = bots_play(match=match, minutes=5)
    assert min(table.scores, key=table.scores.get) in table.cues(SavePage)[-1].outcome.winners
    words = {word for cue in table.cues(Say) for word in cue.words}
    clips = {word for word in words if not isinstance(word, int | Name)}
    assert clips <= {*LINES, "fx_card", "fx_knock", "fx_win"}


def test_play_starts_one_seat_further_left_each_round():
    table, first = CardTable({"red": {}, "green": {}, "white": {}}, rounds=4), []
    for _ in range(4):
        first.append(table.deal().next_player())
        table.play_out().until(lambda: table.view.phase in ("between", "over"))
    assert first == ["red", "green", "white", "red"]


def test_the_outer_cards_are_shown_once_and_only_while_they_are_lifted():
    table = CardTable()
    table.obey(c.Start())
    assert table.mine("red").lifted == {}
    table.obey(c.Look(), "red")
    hand = cards(table).hands["red"]
    assert (table.mine("red").lifted, table.mine("blue").lifted) == ({0: hand[0], 3: hand[3]}, {})
    table.obey(c.Hide(), "red")
    assert table.mine("red") == Mine()
    with pytest.raises(Refusal, match="had your look"):
        table.obey(c.Look(), "red")
    with pytest.raises(Refusal, match="everyone has looked"):
        table.obey(Draw(), "red")


def test_a_beginner_may_look_again_but_does_not_watch_a_swap_arrive():
    table = about_to_draw("swap", {"red": {}, "blue": {"outer": "any_time"}})
    table.obey(c.Look(), "blue")
    assert table.mine("blue").lifted[0] == cards(table).hands["blue"][0]
    table.obey(Swap(1, "blue", 0), "red")
    assert table.mine("blue").lifted == {}


def test_a_peeked_card_stays_up_until_the_turn_ends():
    table = about_to_draw("peek")
    table.obey(Peek(2), "red")
    table.next_player()
    assert table.mine("red").lifted == {2: cards(table).hands["red"][2]}
    table.obey(Done(), "red")
    assert table.mine("red").lifted == {}


def test_only_those_who_asked_get_hints():
    table = CardTable({"red": {"hints": True}, "blue": {}}).deal()
    assert table.mine(table.next_player()).hint
    table.dull_turn()
    assert table.next_player() == "blue"
    assert not table.mine("blue").hint


def test_the_table_sees_and_hears_the_same_whatever_was_dealt_or_drawn():
    def onlooker(table):
        table.wait(20_000)
        views = [cue.public for cue in table.cues(Scene)]
        top = json.encode(table.view.spread.top)
        shown = json.encode([replace(view, game_id=None) for view in views])
        return shown.replace(b'"top":' + top, b""), [(s.text, s.words) for s in table.cues(Say)]

    first, *rest = (onlooker(about_to_draw(card)) for card in (0, 9, "peek", "swap", "draw2"))
    assert rest == [first] * 4


@pytest.mark.parametrize("player", [None, "green", "white", "nobody"])
@pytest.mark.parametrize("command", [c.Look(), Draw()])
def test_only_a_seated_person_may_look_or_move(command, player):
    table = CardTable({"green": {"bot": "sound"}, "blue": {}})
    table.obey(c.Start())
    assert list(table.scene.private) == ["blue"]
    with pytest.raises(Refusal, match="Take your seat"):
        table.obey(command, player)


class TestCarryingOn:
    def test_a_match_comes_back_in_the_middle_of_a_turn(self):
        table = CardTable(names={"red": "Mum"}, match="timed", minutes=10).deal().play_out()
        table.until_phase("between")
        table.deal().wait(60_000)
        table.obey(Draw(), table.next_player())
        again = CardTable({}, seed=99, unfinished=table.saved())
        assert (again.view.phase, again.scores) == ("offer", table.scores)
        assert again.scene.sealed
        assert again.mine("blue") == Mine()
        again.wait(600_000)
        again.obey(c.Start())
        assert (again.view.spread, again.scene.private) == (table.view.spread, table.scene.private)
        assert again.view.players == table.view.players
        assert again.view.seconds_left == pytest.approx(table.view.seconds_left, abs=1)

    def test_bots_reach_the_same_end_from_any_page(self):
        whole = bots_play(rounds=2)
        saved = whole.saved()
        for pages in range(1, len(saved.pages), 5):
            table = CardTable(seed=5, unfinished=replace(saved, pages=saved.pages[:pages]))
            table.obey(c.Start())
            table.until_phase("over")
            assert table.scores == whole.scores

    def test_a_match_stored_by_the_first_release_still_deals_the_same_cards(self):
        heading, *pages, scored = STORED.read_bytes().splitlines()
        match = Match.replay(Saved(json.decode(heading, type=Heading), pages))
        assert match.hands() == json.decode(scored, type=Page).entry.hands

    def test_it_can_be_turned_down(self):
        table = CardTable(unfinished=CardTable().deal().saved())
        table.obey(c.Leave())
        assert table.cues(SavePage)[-1].outcome.abandoned
        assert (table.view.phase, table.scene.sealed) == ("lobby", False)

    def test_names_stand_only_in_the_heading(self):
        saved = CardTable(names={"red": "Gran"}).deal().play_out().saved()
        assert saved.heading.players == {"red": "Gran", "blue": ""}
        assert b"Gran" not in b"".join([*saved.pages, json.encode(saved.heading.setup)])


def test_a_scrapped_round_frees_the_seats_and_shows_no_hand():
    table = CardTable().deal()
    before = cards(table).hands
    table.obey(c.Scrap())
    assert (table.view.phase, table.view.spread, table.scene.sealed) == ("between", None, False)
    assert cards(table.deal()).hands != before
    assert (table.view.round, table.next_player()) == (1, "red")


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ([c.Rise("red"), c.Start()], "two players"),
        ([c.Sit("red", "Blue"), c.Start()], "Two players would be called"),
        ([c.Sit("red", "a\x1b[2J")], "control character"),
        ([c.Sit("red", "x" * 25)], "1 to 24"),
        ([*(c.Sit(name=name) for name in "ABCDE")], "six seats are taken"),
        ([c.Sit("red", seat=Seat("sound")), c.SetRules(REAL), c.Start()], "A bot cannot"),
        ([c.Start(), c.Sit("green")], "under way"),
        ([c.Start(), c.Undo()], "cannot be taken back"),
        ([c.Start(), c.Hand("red", (0, 0, 0, 0))], "count them itself"),
        ([c.Start(), c.Hand("red", (0, 0, 0, 0), round=2)], "counted them itself"),
        ([c.Start("lobby"), c.Start("lobby")], "quicker"),
        ([c.Start(), c.Leave("over")], "quicker"),
    ],
)
def test_a_refusal_changes_nothing(commands, reason):
    table = CardTable()
    for command in commands[:-1]:
        table.obey(command)
    before = table.scene, table.box.home.memory
    with pytest.raises(Refusal, match=reason):
        table.obey(commands[-1])
    assert (table.scene, table.box.home.memory) == before


def test_a_step_that_the_table_of_phases_lacks_is_logged(monkeypatch, caplog):
    monkeypatch.setitem(TRANSITIONS, "look", set())
    assert CardTable().deal().next_player() == "red"
    assert caplog.messages == ["The phase play is not meant to follow look."]
    caplog.clear()


@pytest.mark.parametrize("seed", range(8))
def test_any_command_at_any_moment_is_obeyed_or_refused_and_the_record_replays(seed):
    luck, real = Random(seed), seed % 4 == 0
    child = {"outer": "any_time", "hints": True, "adds_up": True}
    third = {"outer": "face_up"} if real else {"bot": "strong"}
    table = CardTable({"red": child, "green": third, "blue": {}}, real_cards=real, rounds=2)
    common = [c.Start(), c.Look(), c.Hide(), Draw(), Discard(), Take(1), Knock(), c.Answer(9)]
    common += [c.Hand(colour, (1, 2, 3, seed)) for colour in ("red", "green", "blue")]
    rare = [c.Undo(), c.Scrap(), c.Leave(), c.Sit("red", "Mum"), Peek(0), Swap(0, "blue", 1)]
    rare += [c.Hand("blue", (9, 9, 9, card), round=card % 2 + 1) for card in range(4)]
    for _ in range(1200):
        # Several may arrive between one step of the game and the next.
        for _ in range(luck.choice([1, 3])):
            command = luck.choice(rare if luck.random() < 0.01 else common)
            table.box.obey(command, luck.choice(["red", "blue"]))
        table.wait(luck.choice([1, 300, 3000]))
        if table.view.phase in ("between", "over"):
            assert Match.replay(table.saved()).scores == table.scores
    assert any(keep.outcome.over for keep in table.cues(SavePage))
