"""A person is an id, through restarts, renames, removals and being forgotten."""

import asyncio
import logging

import aiohttp
import pytest

from catbox import score_file
from catbox.core.cues import Board, Forgotten, Notice, Scene
from catbox.core.family import Add, Forget, Remove, Rename
from catbox.core.language import current
from catbox.games.cards.play import commands as cards
from catbox.games.cards.rules.settings import TableRules
from catbox.games.kitty.rules.commands import Choose, End, Leave, Play, Sit, Start
from tests.app.evening import catbox, evening
from tests.web.fixtures import serve
from tests.web.served import PATIENCE, eventually

__all__ = ["catbox", "evening", "serve"]


def begin(box, **more):
    box.do(Add("Tom", little=True), Sit("cat", "Mum"), Sit("red", "Tom"), Choose(**more))
    box.start("red")


def test_a_rename_between_a_restart_and_carrying_on_is_the_same_child(evening):
    with evening() as box:
        begin(box)
        box.throw(bowl=900)
    with evening() as box:
        box.do(Rename("Tom", "Thomas"))
        assert (box.view.phase, box.view.players[1].name) == ("offer", "Thomas")
        box.do(Start())
        assert (box.view.players[1].name, box.view.players[1].little) == ("Thomas", True)
        box.do(Leave())
        box.start("red")
        assert (box.members, box.view.players[1].little) == (["Thomas", "Mum"], True)


def test_a_name_that_has_been_freed_brings_nothing_of_its_last_bearer(evening, catbox):
    with evening() as box:
        begin(box, throws_each=1)
        box.throw(red=300, bowl=900)
        box.throw(bowl=500)
        box.until_phase("over")
        box.wait(20_000)
        tom = box.home.family.get("Tom")
        box.do(Leave(), Add("Sam"), Remove("Tom"), Rename("Sam", "Tom"), Rename("Tom", "Sam"))
        box.do(Add("Tom"))
        assert box.home.family.get("Tom") == tom
    records = catbox("records")
    assert "Tom" in records and "Sam" not in records


def test_both_ways_of_typing_an_apostrophe_are_one_person(evening):
    with evening() as box:
        box.do(Sit("cat", "O'Neil"), Sit("red", "O\u2019Neil"))
        assert (box.members, box.view.names) == (["O'Neil"], {"red": "O'Neil"})


def test_a_child_called_red_has_only_her_own_games(evening, catbox, tmp_path):
    with evening() as box:
        box.do(Sit("blue", "Red"), Choose(format="classic"))
        box.start("red", "blue").throw(red=300, bowl=900)
        box.do(End())
        box.until_phase("over")
        box.wait(20_000)
        red, scores = box.home.family.get("Red"), box.scores
        assert scores["red"] > scores["blue"]
    with evening() as box:
        past = box.rig.journal.pasts("kitty", None)[red.id]
        assert (box.view.names, past.games, past.wins) == ({"blue": "Red"}, 1, 0)
    (trace := tmp_path / "game.csv").write_text(catbox("export", "1", "--format", "trace"))
    assert list(score_file(trace).scores.values()) == list(scores.values())


@pytest.mark.parametrize("new_file", [None, "sound.volume = 70"])
def test_a_restore_on_a_new_card_keeps_the_seats_the_language_and_who_is_little(
    evening, catbox, tmp_path, new_file
):
    with evening("language = 'fr'\nplayers.red = 'Tom'\nhandicaps.Tom.lag_ms = 400") as box:
        box.home.set_language("de")
        box.wait(1)
    catbox("backup", backup := tmp_path / "backup.db")
    catbox("restore", backup, data=(card := tmp_path / "new card"))
    for _ in range(2):
        with evening(new_file, data=card) as box:
            assert (box.view.names, current()) == ({"red": "Tom"}, "de")
            assert box.home.family.get("Tom").little


def test_bots_keep_their_ages_through_a_restart(evening):
    with evening() as box:
        box.move("red", True)
        box.do(Play(("red",), bots={"blue": "four", "cat": "seven"}))
        box.until_phase("verdict")
    with evening() as box:
        box.do(Start())
        assert (box.view.phase, box.view.speeds) == ("gather", {"blue": "four", "cat": "seven"})


def test_a_box_that_stops_during_the_last_verdict_still_tells_the_ending(evening):
    with evening() as box:
        begin(box, throws_each=2)
        for _ in range(4):
            box.throw(bowl=900)
        assert "winner" not in box.said
    with evening() as box:
        box.until_phase("over")
        box.wait(20_000)
        assert "winner" in box.said
    with evening() as box:
        assert box.view.phase == "lobby"


def test_a_seeded_game_goes_to_the_record_of_the_person_who_played(evening):
    with evening() as box:
        box.do(Add("Tom", little=True))
        tom = box.home.family.get("Tom")
    with evening("players.red = 'Tom'", seed=1) as box:
        assert (box.view.people, box.home.family.get("Tom").little) == ({"red": tom.id}, False)


@pytest.mark.parametrize("game", ["kitty", "cards"])
def test_someone_forgotten_in_mid_game_is_gone_from_all_that_the_box_shows(evening, caplog, game):
    caplog.set_level(logging.DEBUG)
    with evening() as box:
        if game == "kitty":
            begin(box)
            box.throw(bowl=900)
        else:
            box.host("cards")
            box.do(cards.Sit("red", "Tom"), cards.Sit("blue", "Mum"), cards.Start())
            box.wait(5000)
        assert b"Tom" in b"".join(box.box.events.since(0)[1])
        box.do(Rename("Tom", "Tomkin"), Forget("Tomkin"))
        assert [each.name for each in box.cues(Forgotten)[0].people] == ["Tomkin"]
        assert (box.view.phase, box.members) == ("offer", ["Mum"])
        box.onlooker.cues.clear()
        box.do(Start() if game == "kitty" else cards.Start())
        box.wait(20_000)
        assert "Mum" in repr(box.onlooker.latest[Scene]) + repr(box.onlooker.latest[Board])
        assert "Tom" not in repr([box.onlooker.cues, box.box.events.since(0), box.home.in_force])
    with evening() as box:
        assert [each.name for each in box.home.family.everyone] == ["Mum"]
    assert "Tom" not in caplog.text and "Mum" not in caplog.text


def test_forgetting_someone_who_is_not_playing_leaves_the_game_alone(evening):
    with evening() as box:
        begin(box)
        box.do(Add("To"), Forget("To"))
        assert box.view.phase == "gather" and not box.cues(Notice)


async def replayed(box):
    """All that a new stream is sent, when it asks for every event since the box started."""
    address, heard = f"{box.url}/api/v1/stream?after=0", ""
    async with aiohttp.ClientSession() as session, session.ws_connect(address) as socket:
        await socket.send_json({"type": "ping"})
        while '"pong"' not in heard:
            heard += await socket.receive_str(timeout=PATIENCE)
    return heard


@pytest.mark.parametrize("by", ["phone", "terminal"])
def test_a_running_box_forgets_and_leaves_no_byte_of_the_name(serve, catbox, by):
    box = serve()
    box.command("play", mice=[], names={"cat": "Zebedee"}, bots={"red": "adult"})
    eventually(lambda: "game_started" in asyncio.run(replayed(box)))
    if by == "phone":
        assert box.post("family", {"do": "forget", "name": "zebedee"}) == (200, {})
    else:
        catbox("forget", "zebedee", "--yes", data=box.data)
    assert "Zebedee" not in repr([box.get("scene"), box.get("family"), asyncio.run(replayed(box))])
    files = [path for path in box.data.rglob("*") if path.is_file()]
    assert files and not [path for path in files if b"zebedee" in path.read_bytes().lower()]


def test_a_match_of_real_cards_can_be_mended_after_its_result_has_gone(evening):
    with evening() as box:
        box.host("cards")
        box.do(cards.Sit("red", "Tom"), cards.Sit("blue", "Mum"))
        box.do(cards.SetRules(TableRules(rounds=1, real_cards=True)), cards.Start())
        box.do(cards.Hand("red", (9, 3, 2, 1)), cards.Hand("blue", (5, 5, 5, 5)))
        box.until_phase("over")
        box.do(cards.Leave())
        assert box.view.mendable
    with evening(game="cards") as box:
        box.do(cards.Reopen(), cards.Reopen())
        box.until_phase("over")
        box.do(cards.Hand("red", (9, 9, 3, 2), round=1))
        box.until(lambda: box.view.phase == "over" and "Mum wins the game" in box.said)
        assert box.scores == {"red": 23, "blue": 20}
        box.do(cards.Start(), cards.Leave())
        assert not box.view.mendable
