"""Scenes that a game reaches only by luck, sent to the pages in place of the box's own."""

import json
from itertools import product

import pytest

from tests.games.kitty.page.players import phase, press
from tests.web.fixtures import PHONE, TV, assert_accessible, assert_fits_in_motion
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

TABLET = {"width": 768, "height": 1024}
SEATS = ("cat", "red", "yellow", "green", "blue", "purple", "white")
NAMES = ("Christopher", "Alexandra", "Maximilian", "Mary Jane", "Konstantin", "Jo", "Wilhelmina")
LONG = "Pflaume ist auf gut Glück los, nur 30 ms nach Beginn der Eins, und wurde gefangen."
SPOILT_NAMES = """() => [...document.querySelectorAll("bdi")].filter((name) => {
  if (name.offsetWidth < 2) return false;
  const range = new Range();
  range.selectNodeContents(name);
  const lines = range.getClientRects().length;
  return name.scrollWidth > name.clientWidth + 1 || lines > name.textContent.split(" ").length;
}).map((name) => name.textContent)"""


class Staged:
    """A page whose scenes are the box's, with some fields changed."""

    def __init__(self, page):
        self.page, self._changes, self._scene = page, {}, None
        page.route_web_socket("**/stream", self._connect)
        page.reload()
        page.locator("#scores, .seating").first.wait_for(state="attached")
        eventually(lambda: page.evaluate("true") and self._scene)

    def show(self, **changes):
        self._changes = changes
        self._pass_on(json.dumps(self._scene))
        self.page.evaluate("new Promise((done) => setTimeout(requestAnimationFrame, 0, done))")

    def players(self, count=7, **fields):
        first = self._scene["public"]["players"][0]
        sitters = zip(SEATS[:count], NAMES, strict=False)
        return [first | {"id": seat, "seat": seat, "name": name} | fields for seat, name in sitters]

    def _connect(self, socket):
        self._socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, text):
        if (event := json.loads(text))["type"] == "scene":
            self._scene = event
            text = json.dumps(event | {"public": event["public"] | self._changes})
        self._socket.send(text)


def verdict(seat, sentence=LONG, **fields):
    known = {"player_id": seat, "player": seat, "seat": seat, "points": -10, "sentence": sentence}
    return known | {"verdict": "captured", "reaction_ms": None} | fields


def inside(page, inner, outer):
    small, large = (page.locator(name).bounding_box() for name in (inner, outer))
    return 0 < small["height"] <= large["height"] + 1


def test_the_tv_fits_any_names_verdicts_and_winners(serve, visit):
    tv = Staged(page := visit(f"{serve(QUICK).url}/tv", TV, reduced_motion="reduce"))
    for size, count in product((TV, {"width": 1280, "height": 720}, TABLET, PHONE), (2, 7)):
        page.set_viewport_size(size)
        players = tv.players(count, little=True, bonus=10)
        tv.show(players=players)
        expect(page.locator("#scores li")).to_have_count(count)
        assert page.evaluate(SPOILT_NAMES) == []

        faults = [verdict(seat) for seat in SEATS]
        tv.show(players=players, phase="roll", faults=faults, prompt=LONG * 2)
        expect(page.locator("#scores .why")).to_have_count(count)
        assert page.evaluate(SPOILT_NAMES) == []
        assert inside(page, "#prompt", ".bubble") and inside(page, "#scores", "#board")

        feats = [{"text": "That is Wilhelmina's quickest escape yet: 312 ms."}] * 3
        tv.show(players=tv.players(count, winner=True), phase="over", feats=feats)
        expect(page.locator(".podium .feat")).to_have_count(3)
        assert inside(page, ".podium", "#arena")
        assert page.locator(".winners").evaluate("(row) => row.scrollWidth <= row.clientWidth + 9")
    assert_fits_in_motion(page)


def test_seven_round_one_screen_see_their_names_and_who_waits(serve_mat, visit):
    box = serve_mat(QUICK + '[game]\ncaller = "cat"\n')
    mat = Staged(page := visit(f"{box.url}/play?as=together", reduced_motion="reduce"))
    press(page, "7 players")
    press(page, "Play")
    phase(page, "call")
    *big, little = mat.players(waits=True)
    mat.show(players=[*big, little | {"waits": False, "little": True, "bonus": 10}], picking=False)
    for size in (PHONE, TABLET, TV):
        page.set_viewport_size(size)
        signs = page.locator("#pads button, #scores li, #die, .little, #scores .name > .art").all()
        assert len(signs) == 7 + 7 + 1 + 1 + 6
        for sign in signs:
            expect(sign).to_be_in_viewport(ratio=1)
        eventually(lambda: page.evaluate(SPOILT_NAMES) == [], "the names to fit")
    assert_accessible(page)
    assert page.evaluate("document.getAnimations().length") == 0


def test_neither_a_verdict_nor_a_toast_gets_at_the_phones_buttons(serve, visit):
    phone = Staged(page := visit(f"{serve(QUICK).url}/phone", reduced_motion="reduce"))
    places = []
    for prompt in ("Missed.", LONG * 3):
        phone.show(phase="verdict", prompt=prompt)
        expect(page.locator("#prompt")).to_have_text(prompt)
        places.append(page.locator("#go").bounding_box())
    assert places[0] == places[1]

    for scrolled in (0, places[0]["y"]):
        page.evaluate("(y) => scrollTo(0, y)", scrolled)
        page.evaluate("async (text) => (await import('/static/dom.js')).toast(text)", LONG)
        go, toast = (page.locator(name).bounding_box() for name in ("#go", "#toast"))
        assert toast["y"] >= go["y"] + go["height"] or go["y"] >= toast["y"] + toast["height"]


def test_one_press_settles_what_the_box_cannot_tell(serve, visit):
    phone = Staged(page := visit(f"{serve(QUICK).url}/phone"))
    page.route("**/commands", lambda route: route.fulfill(json={}))
    asking = {"about": "caught", "throw": 3, "player": "red", "seat": "red"}
    phone.show(phase="ask", asking=asking, players=phone.players(2), prompt="Was she caught?")
    expect(page.locator("#answers")).to_be_in_viewport(ratio=1)
    with page.expect_request("**/commands") as sent:
        press(page, "Got away")
    ruling = {"do": "overrule", "player": "red", "throw": 3, "verdict": "escaped"}
    assert sent.value.post_data_json == {"command": ruling}
