"""Once the box has answered, the next request meets what was changed."""

import pytest

from tests.games.cards.browsing import BRISK, SEED, Seated

# As on a busy machine, where a reply can overtake the thread that carries cues to the server.
LAGGING = """
import time
from catbox.web.bridge import WebOutput
show = WebOutput.show
WebOutput.show = lambda *given: time.sleep(0.05) or show(*given)
"""


@pytest.fixture
def box(serve):
    seats = "[cards.seats.red]\n[cards.seats.yellow]\n"
    return serve(seats, ("cards", "--seed", SEED), prelude=BRISK + LAGGING)


def test_a_seat_is_locked_by_the_time_that_its_look_is_answered(box):
    box.command("start", "cards")
    red = Seated(box, "red")
    seat = {"player": "red", "token": red.token}
    red.plays("look")
    assert box.post("seats/free", seat)[0] == 409
    red.plays("hide")
    assert box.post("seats/free", seat)[0] == 200


def test_each_change_can_be_read_back_at_once(box):
    box.command("sit", "cards", colour="red", name="Tom")
    assert box.view["players"][0]["name"] == "Tom"
    box.post("family", {"do": "rename", "name": "Tom", "to": "Thomas"})
    assert box.view["players"][0]["name"] == "Thomas"
    box.post("volume", {"percent": 35})
    assert box.get("box")["volume"] == 35
    english = box.view["prompt"]
    box.post("language", {"language": "de"})
    assert box.view["prompt"] != english
    box.post("host", {"game": "kitty"})
    assert box.get("scene")["game"] == "kitty"
