"""Who sits where: the family, bots, nameless players and a party's guests."""

import pytest

from catbox import Refusal
from catbox.core.cues import Happened, Name, SavePage, Say, Scene
from catbox.core.family import Change, Person, Rename
from catbox.games.kitty.rules.commands import (
    Choose,
    Drop,
    Heat,
    Leave,
    Pick,
    Play,
    Redo,
    SetUp,
    Sit,
    Start,
    TrySensors,
    Undo,
)
from catbox.games.kitty.rules.record import as_announced
from catbox.games.kitty.rules.settings import Rules
from tests.games.kitty.playing import table_for
from tests.table import Table


def names(table):
    return {player.seat: player.name for player in table.view.players}


def lobby_with(*mice, **people):
    table = Table()
    for mouse in mice:
        table.move(mouse, True)
    for seat, each in people.items():
        table.box.home.keep(each)
        table.obey(Sit(seat, each.name))
    table.wait(300)
    return table


def test_what_is_a_persons_goes_with_them_to_any_seat():
    table = lobby_with("red", "blue", red=Person("Tom", little=True))
    table.obey(Sit("blue", "tom "))
    assert [(p.seat, p.little, p.waits) for p in table.view.players] == [
        ("cat", False, True),
        ("red", False, True),
        ("blue", True, False),
    ]
    assert table.view.people == {"blue": table.box.home.family.get("Tom").id}


def test_a_bot_takes_a_seat_but_nothing_of_its_person():
    table = lobby_with("red", red=Person("Tom", little=True))
    table.obey(SetUp(bots=("red",)))
    table.obey(Start())
    heading = table.throw(bowl=400) and table.saved().heading
    assert (heading.players["red"], heading.setup["handicaps"]) == ("", {})
    assert (heading.people, table.view.names) == ({}, {"red": "Tom"})


def test_someone_with_no_name_is_called_the_same_all_game():
    table = Table({"game": {"throws_each": 1}}).start("red")
    table.throw(red=300, bowl=400)
    table.throw(bowl=400)
    table.until_phase("over")
    assert names(table) == {"red": "Whiskers", "cat": "Cherry"}
    assert "Cherry, you are the Cat now. Whiskers, your new mouse is red." in table.said
    assert table.saved().heading.nicknames == {"cat": "Whiskers", "red": "Cherry"}
    assert "began as" not in table.said


def test_a_rename_reaches_the_game_under_way():
    table = lobby_with("red", red=Person("Tom"))
    table.obey(Start())
    table.box.change_family(Rename("Tom", to="Thomas"))
    assert table.throw(bowl=400).verdicts[0].player == "Thomas"
    assert table.saved().heading.players["red"] == "Thomas"


def test_a_set_up_that_is_refused_throws_no_game_away():
    table = table_for("red")
    table.throw(bowl=400)
    with pytest.raises(Refusal, match="Two players"):
        table.obey(SetUp(names={"cat": "Jo", "red": "jo"}, replace=True))
    assert (table.view.phase, table.box.home.family.people) == ("verdict", ())
    table.obey(SetUp(names={"cat": "Jo"}, replace=True))
    assert (table.view.phase, table.cues(SavePage)[-1].outcome.abandoned) == ("lobby", True)


def test_a_choice_changes_nothing_else_and_a_wrong_one_nothing_at_all():
    table = Table({"game": {"start_points": 30}})
    table.obey(Choose(format="classic", rules={"freeze_credit": True}))
    with pytest.raises(Refusal, match="window_ms"):
        table.obey(Choose(format="timed", rules={"window_ms": 50}))
    assert table.view.rules == Rules(format="classic", start_points=30, freeze_credit=True)


def test_trying_the_sensors_starts_no_game():
    table = lobby_with("red")
    table.obey(TrySensors())
    table.tap("bowl", 300)
    assert table.view.phase == "lobby"
    table.wait(10_000)
    table.tap("bowl", 300)
    assert table.view.phase == "gather"


def test_a_second_tap_on_the_keypad_is_not_the_next_pick():
    table = table_for("red", caller="cat")
    table.until(lambda: table.view.picking)
    tap = Pick(9, table.view.call_number)
    assert table.cues(Scene)[-1].reserved == {"pick": "cat"}
    table.obey(tap)
    for _ in range(2):
        with pytest.raises(Refusal, match="picked already"):
            table.obey(tap)
        table.wait(8000)
    assert table.view.picking


def test_a_player_who_drops_out_cannot_win_and_stays_out_through_a_correction():
    table = Table({"game": {"throws_each": 1}}, seed=3).start("red", "green")
    table.throw(red=300, bowl=400)
    table.obey(Drop("Cherry"))
    table.obey(Undo(1))
    table.obey(Redo())
    assert table.throw(bowl=400).cat == "green"
    table.until_phase("over")
    assert [(p.id, p.retired, p.winner) for p in table.view.players] == [
        ("cat", False, True),
        ("red", True, False),
        ("green", False, True),
    ]
    assert as_announced(table.saved()).winners == ("cat", "green")


def test_guests_are_called_to_their_seats_and_then_forgotten():
    table = lobby_with("red", "green", red=Person("Tom", little=True))
    heat = {"cat": "Tom", "red": "White", "blue": "Jo"}
    table.obey(SetUp(Rules(throws_each=1), heat, guests=True, replace=True))
    assert "Tom, you are the Cat now. White, your new mouse is red. Jo, your" in table.said
    table.wait(300)
    table.tap("bowl", 300)
    assert table.view.phase == "lobby", "Jo is not there yet"
    table.start("blue")
    assert (names(table), any(p.little for p in table.view.players)) == (heat, False)
    for _ in heat:
        table.throw(bowl=400)
    table.until_phase("over")
    table.wait(10_000)
    table.tap("bowl", 300)
    assert (table.view.phase, table.saved().heading.guests) == ("over", True)
    table.obey(Leave())
    assert (table.view.names, table.view.rules.throws_each) == ({"red": "Tom"}, 3)
    assert [each.name for each in table.box.home.family.people] == ["Tom"]


def test_events_come_once_each_and_in_order():
    table = table_for("red", pace={"chance_of_one": 1}, start_points=10)
    table.throw(bowl=400)
    table.until_phase("over")
    table.obey(Undo())
    events = table.cues(Happened)
    assert [event.type for event in events] == [
        "game_started", "roll", "call", "throw", "game_over", "correction",
    ]  # fmt: skip
    assert [event.fields["scores"]["red"] for event in events[3:]] == [0, 0, 10]


def test_play_sets_the_table_and_begins_before_the_mice_are_there():
    table = lobby_with("white")
    names_ = {"cat": "Jo", "red": "Al"}
    table.obey(Play(("red",), names_, {"blue": "four"}, {"throws_each": 2}, "gentle"))
    view = table.view
    assert (view.phase, view.throws, view.pace) == ("gather", 6, "gentle")
    assert (names(table), view.speeds) == (names_ | {"blue": "Blueberry"}, {"blue": "four"})
    table.move("red", True)
    table.until_phase("call")


@pytest.mark.parametrize(
    ("wrong", "cure"),
    [
        ({"names": {"cat": "O'Neil", "red": "o\u2019neil"}}, "Two players"),
        ({"names": {"cat": "Jo", "red": "x" * 25}}, "characters"),
        ({"names": {"cat": "Jo"}, "rules": {"window_ms": 5}}, "window_ms"),
        ({"names": {"cat": "Jo"}, "bots": {"pink": "adult", "red": "four"}}, "no seat"),
        ({"names": {"cat": "Jo"}, "mice": ()}, "mouse"),
        ({"names": {"cat": "Jo"}, "replace": False}, "under way"),
    ],
)
def test_a_play_that_is_refused_changes_nothing(wrong, cure):
    table = table_for("red")
    table.throw(bowl=400)
    before = table.box.home.memory, table.view, len(table.cues(SavePage))
    with pytest.raises(Refusal, match=cure):
        table.obey(Play(**{"replace": True, "pace": "gentle"} | wrong))
    assert (table.box.home.memory, table.view, len(table.cues(SavePage))) == before


def test_the_mice_of_bots_that_play_has_sent_away_are_in_no_later_game():
    table = Table({"game": {"throws_each": 1}})
    table.obey(Play((), bots=dict.fromkeys(("red", "blue"), "adult")))
    table.until_phase("call")
    table.obey(Play((), bots={"red": "adult"}, replace=True))
    table.wait(5000)
    assert not table.view.sensors["blue"].on


def test_a_head_start_is_refused_with_its_upgrade_step():
    with pytest.raises(Refusal, match='"little": true'):
        Table().obey(SetUp(head_starts={"red": 100}))


def test_a_guest_called_tom_is_not_the_familys_tom():
    ours, guest = Person("Tom", say="Tommo"), Person("Tom", status="guest", little=True)
    table = lobby_with("red", red=ours)
    table.box.home.keep(guest, ada := Person("Ada", status="guest"))
    table.obey(Heat({"cat": ada.id, "red": guest.id}, throws_each=1))
    assert Name("Tom", "red", "", guest.id) in table.cues(Say)[-1].words
    table.start().throw(bowl=700)
    assert table.saved().heading.people == {"cat": ada.id, "red": guest.id}
    assert [each.little for each in table.view.players] == [False, True]
    table.box.forget([guest.id])
    table.wait(1)
    assert (table.box.home.family.everyone, table.view.names) == ((ours, ada), {"red": "Tom"})


def test_a_child_called_red_may_sit_anywhere_and_has_no_double():
    table = lobby_with("red", "blue", blue=Person("Red"))
    table.obey(Choose(format="classic"))
    assert names(table) == {"cat": "Whiskers", "red": "Cherry", "blue": "Red"}


def test_marking_a_child_little_in_mid_game_says_when_it_will_count():
    table = lobby_with("red", red=Person("Tom"))
    table.obey(Start())
    table.box.change_family(Change("Tom", little=True))
    table.wait(1)
    assert table.notices == ["Tom is little from the next game. This one goes on as it began."]
