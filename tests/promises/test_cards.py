"""The card game's commands and scenes. A stored seed must deal the same cards for ever."""

import sqlite3
from contextlib import closing

import pytest

from tests.promises import shapes
from tests.promises.box import running
from tests.promises.kit import CARDS, CARDS_UNFINISHED, REAL_CARDS_UNFINISHED, check, released

RED = "RyDigc5zOhDli4X6P2-QPC2s3H3pzWK8"  # the seat's token, whose digest is in web.json
# The finished match has the same seed, and the same first round, as the unfinished one.
ENTRIES = [page["entry"] for page in released("results.json")[CARDS - 1]["pages"]]
DEALT = 4  # pages, up to the first look


def cut_off(data, game, pages=1000):
    """Leaves the journal as it was after that many pages of that game."""
    with closing(sqlite3.connect(data / "catbox.db")) as db, db:
        db.execute("DELETE FROM pages WHERE (game, number) >= (?, ?)", (game, pages))
        db.execute("DELETE FROM games WHERE number > ?", (game,))
        db.execute("DELETE FROM uncounted WHERE game > ?", (game,))


def carry_on(box):
    box.shows(phase="offer")
    box.send("take", role="voice")
    box.event("role", role="voice")
    box.do("start")
    return box


def sit_down(box):
    claim = box.api("seats/claim", {"player": "blue"})
    check(claim, {"game": "cards", "player": "blue", "token": str})
    box.send("hello", tokens=[RED, claim["token"]])
    box.event("seats", seats={"red": "here", "blue": "here"})
    return {"red": RED, "blue": claim["token"]}


def private(box, field, player="red"):
    return box.until(lambda: box.scene["private"].get(player, {}).get(field))


def check_news(box, *kinds):
    news = box.until(lambda: box.scene["public"]["news"])
    assert {event["what"] for event in news} >= set(kinds)
    for event in news:
        check(event, shapes.CARD_NEWS.get(event["what"], {}))


def test_a_stored_match_is_carried_on_with_its_stored_seat(data, start):
    box = carry_on(start("cards"))
    box.shows(phase="look", round=2, deal=3, players=[{"score": 26}, {"score": 22}])
    box.send("hello", tokens=[RED])
    box.do("look", RED)
    assert private(box, "lifted") == {"0": 1, "3": 7}
    box.do("scrap")
    box.shows(phase="between")
    box.do("leave")
    box.shows(phase="lobby")


def test_every_move_is_sent_as_it_was_stored(data, start):
    cut_off(data, CARDS_UNFINISHED, DEALT)
    box = carry_on(start("cards"))
    tokens = sit_down(box)
    box.do("look", RED)
    box.do("hide", RED)
    assert {"do": "draw"} in private(box, "moves")
    assert private(box, "hint")["move"] in private(box, "moves")
    for entry in ENTRIES:
        if entry["entry"] == "moved":
            box.do(token=tokens[entry["player"]], **entry["move"])
    box.api("seats/free", {"player": "blue", "token": tokens["blue"]})
    box.event("seats", seats={"red": "here", "blue": "free"})


@pytest.mark.parametrize(
    ("pages", "kinds"),
    [(7, "dealt shown took ended"), (12, "drew discarded peeked kept"), (15, "swapped")],
)
def test_the_news_of_a_stored_round(data, start, pages, kinds):
    cut_off(data, CARDS_UNFINISHED, pages)
    check_news(carry_on(start("cards")), *kinds.split())


def test_a_stored_round_ends_with_the_same_hands(data, start):
    cut_off(data, CARDS_UNFINISHED, len(ENTRIES) - 1)
    box = carry_on(start("cards"))
    check_news(box, "revealed", "replaced")
    box.shows(phase="count", spread={"hands": ENTRIES[-1]["hands"]}, awaited=["blue"])
    box.shows(sum={"child": "blue", "owner": "red"})
    box.do("answer", total=26)
    box.shows(players=[{"total": 26}, {}])


def test_a_stored_seed_shuffles_the_discards_alike(data, start):
    cut_off(data, CARDS_UNFINISHED, DEALT + 1)
    with running(data, "cards") as box:
        tokens = sit_down(carry_on(box))
        for player in (["red", "blue"] * 23)[:45]:
            for move in ("draw", "discard", "done"):
                box.do(move, tokens[player])
        box.do("draw", tokens["blue"])
    box = carry_on(start("cards"))  # which skips the telling of all those turns
    check_news(box, "shuffled")
    box.send("hello", tokens=[tokens["blue"]])
    assert private(box, "drawn", "blue") == 9


def test_a_stored_match_with_real_cards_is_finished(data, start):
    cut_off(data, REAL_CARDS_UNFINISHED)
    box = carry_on(start("cards"))
    box.shows(phase="enter", players=[{"score": 6}, {"score": 22}], awaited=["blue"])
    box.do("undo")
    box.shows(awaited=["red", "blue"])
    box.do("hand", colour="red", cards=[9, 9, 9, 9])
    box.do("hand", colour="blue", cards=[0, 0, 1, 2])
    box.shows(phase="over", players=[{"score": 42}, {"score": 25, "winner": True}])


def test_a_match_is_set_up(start):
    box = start("play", "--sim")
    box.api("host", {"game": "cards"})
    box.until(lambda: box.scene["game"] == "cards")
    rules = {"match": "timed", "rounds": 2, "minutes": 5, "real_cards": False}
    rules |= {"pile_only": True, "two_by_two": True}
    seat = {"bot": None, "outer": "any_time", "hints": True, "adds_up": True}
    box.do("setup", rules=rules)
    box.do("sit", colour="red", name="Mum", seat=seat)
    box.do("sit", colour="green", seat={"bot": "strong"})
    box.do("sit", colour="blue")
    box.do("rise", colour="blue")
    players = [{"id": "red", "name": "Mum", "seat": seat}, {"seat": {"bot": "strong"}}]
    box.shows(phase="lobby", rules=rules, players=players)
    box.do("start")
    box.shows(phase="look", seconds_left=shapes.NUMBER)
    box.api("host", {"game": "kitty"})
    box.until(lambda: box.scene["game"] == "kitty")
