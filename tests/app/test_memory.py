"""The family and its choices, through restarts of a whole box."""

import json

import pytest

from catbox.core.family import Add, Rename
from catbox.core.inputs import SEATS
from catbox.games.cards.play.commands import Sit as SitAtCards
from catbox.games.kitty.cli.table import TableOptions
from catbox.games.kitty.rules.commands import Choose, Sit
from catbox.games.kitty.rules.settings import Handicap
from catbox.journal.database import recall
from tests.app.evening import catbox, evening
from tests.web.fixtures import serve
from tests.web.served import eventually

__all__ = ["catbox", "evening", "serve"]


def choose_things(box):
    box.do(Sit("cat", "Mum"), Sit("red", "Tom"), Choose(format="timed", pace="gentle"))
    box.home.set_volume(35)
    box.wait(1000)


def chosen(box):
    return box.view.names, box.view.rules.format, box.view.pace, box.home.volume


CHOSEN = ({"cat": "Mum", "red": "Tom"}, "timed", "gentle", 35)


def test_choices_outlive_a_visit_to_the_other_game_and_a_restart(evening):
    with evening() as box:
        choose_things(box)
        box.host("cards", "kitty")
        assert chosen(box) == CHOSEN
    with evening() as box:
        assert chosen(box) == CHOSEN
        assert [each.name for each in box.home.family.people] == ["Mum", "Tom"]


def test_an_edit_to_the_file_takes_effect_and_stays_so(evening):
    with evening("game.format = 'classic'") as box:
        choose_things(box)
    with evening("game.format = 'match'") as box:
        assert chosen(box) == (CHOSEN[0], "match", "gentle", 35)
    with evening("game.format = 'classic'") as box:
        assert box.view.rules.format == "classic"


def test_the_command_line_wins_for_one_run_or_until_the_table_chooses_again(evening):
    with evening() as box:
        choose_things(box)
    with evening(options=TableOptions(player=("Gran",), throws=2, pace="brisk", volume=90)) as box:
        assert chosen(box) == ({"cat": "Gran"}, "match", "brisk", 90)
        box.do(Choose(format="classic"), Rename("Gran", "Nan"))
        box.host("cards", "kitty")
        assert chosen(box) == ({"cat": "Nan"}, "classic", "brisk", 90)
    with evening() as box:
        assert chosen(box) == (CHOSEN[0], "classic", "gentle", 35)


@pytest.mark.parametrize("plan", [{"seed": 1}, {"bots": SEATS}])
def test_a_seed_or_bots_neither_read_the_memory_nor_change_it(evening, tmp_path, plan):
    with evening() as box:
        choose_things(box)
    before = recall(tmp_path)
    with evening("players.blue = 'Al'", **plan) as box:
        assert chosen(box) == ({"blue": "Al"}, "match", "brisk", 80)
        box.do(Add("Bo"), Rename("Al", "Tom"))
        box.home.set_volume(5)
        box.box.host("cards")
        box.wait(1000)
    assert recall(tmp_path) == before


def test_little_marks_a_person_for_good_and_a_nameless_seat_for_one_run(evening):
    with evening(options=TableOptions(player=("Mum", "Tom"), little=("tom", "blue"))) as box:
        assert box.rig.settings.handicaps == {"blue": Handicap(300, 10)}
    with evening() as box:
        assert [each.little for each in box.home.family.people] == [False, True]
        assert box.rig.settings.handicaps == {}


def test_names_and_bots_take_their_seats():
    table = TableOptions(player=("Mum", "Al", "red=Tom"), bot=("yellow=Four", "white"))
    assert table.names() == {"cat": "Mum", "red": "Tom", "green": "Al"}
    assert table.speeds() == {"yellow": "four", "white": "adult"}
    assert (table.seats(), TableOptions().seats()) == (
        ("cat", "red", "yellow", "green", "white"),
        SEATS,
    )


@pytest.mark.parametrize(
    ("words", "cure"),
    [
        ("--player rde=Tom", "Did you mean 'red'"),
        ("--player red=Al --player red=Bo", "one seat"),
        ("--player Al --player al", "Change one name"),
        (" ".join(f"--player {name}" for name in "ABCDEFGH"), "catbox party"),
        ("--bot red=five", "adult, seven, four"),
        ("--player Tom --little Tim", "is not playing"),
        ("--throws 2 --minutes 5", "Leave one out"),
    ],
)
def test_a_wrong_option_is_refused(catbox, words, cure):
    assert cure in catbox("play", "--fast", *words.split(), status=2)


def test_the_terminal_changes_the_family_of_a_stopped_box(catbox, evening):
    with evening("players.red = 'Tom'"):
        pass
    catbox("family", "Zoe", "--little", "--lag", 400, "--no-learns", "--say", "Zoey")
    listed = catbox("family", "tom", "--rename", "Thomas")
    assert listed == 'Thomas\nZoe: said "Zoey", little (the others wait 400 ms, bonus 10, fixed)\n'
    assert "Nobody is called" in catbox("family", "Tom", "--remove", status=2)
    catbox("family", "Zoe", "--remove")
    with evening("players.red = 'Tom'") as box:
        assert (box.view.names, len(box.home.family.people)) == ({"red": "Thomas"}, 1)


def test_one_command_shows_what_is_in_force_and_where_from(catbox, evening, tmp_path):
    text = "game = {format = 'classic', minutes = 5}\nmqtt = {user = 'me', password = 'hunter2'}"
    (config := tmp_path / "catbox.toml").write_text(text)
    with evening(text) as box:
        choose_things(box)
    lines = [" ".join(line.split()) for line in catbox("settings", "--config", config).split("\n")]
    assert {
        'game.format = "timed" # chosen at the table, over "classic" in the file',
        "game.minutes = 5 # the file",
        'players = {cat = "Mum", red = "Tom"} # chosen at the table',
        "mqtt.password = hidden # the file",
        "Tom",
    } <= set(lines)
    assert "game.arm_ms" not in "".join(lines)
    assert "game.arm_ms = 500" in catbox("settings", "--all")


def test_a_page_and_the_terminal_share_one_family_through_a_power_cut(serve, catbox):
    box = serve()
    assert box.post("family", {"do": "add", "name": "Tom", "hints": True})[0] == 200
    assert "Tom: little" in catbox("family", "Tom", "--little", data=box.data)
    box.restart()
    (tom,) = box.get("family")["people"]
    assert (tom["name"], tom["hints"], tom["little"]) == ("Tom", True, True)
    assert json.loads(catbox("family", "--json", data=box.data)) == {"people": [tom]}


def test_the_last_game_is_opened_again_and_gives_way_to_a_program_for_kitty_cat(serve):
    box = serve()
    box.post("host", {"game": "cards"})
    box.post("family", {"do": "add", "name": "Tom"})  # answered once all before it is durable
    box.restart()
    assert box.get("scene")["game"] == "cards"
    box.command("sit", seat="red", name="Tom")
    eventually(lambda: box.get("scene")["game"] == "kitty")


@pytest.mark.parametrize("touched", ["red", "bowl", "start", "pick"])
def test_a_hand_on_the_mat_brings_back_kitty_cat(evening, touched):
    with evening() as box:
        box.rig.pins.drive("blue", True, box.box.now)
        box.wait(1000)
        box.box.host("cards", fallback="kitty")
        box.wait(1000)
        assert box.box.hosting == "cards"
        for on in (True, False):
            box.rig.pins.drive(touched, on, box.box.now)
            box.wait(1000)
        assert (box.box.hosting, box.view.phase) == ("kitty", "lobby")
        assert [player.seat for player in box.view.players] == ["cat", "blue"]


def test_cards_that_are_being_played_do_not_give_way(evening):
    with evening() as box:
        box.box.host("cards", fallback="kitty")
        box.do(SitAtCards("red"))
        box.rig.pins.drive("red", True, box.box.now)
        box.wait(1000)
        assert box.box.hosting == "cards"
        box.tap("pick")
        assert box.box.hosting == "kitty", "the way back for a family with no screen"
