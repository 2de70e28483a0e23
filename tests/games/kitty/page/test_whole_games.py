"""Whole games in a real browser, against a real catbox process."""

import re

import pytest

from tests.games.kitty.page.players import (
    EAR,
    catch_up,
    events,
    judged,
    on_one,
    phase,
    press,
    rulings,
    seat,
)
from tests.web.fixtures import PHONE, TV, assert_accessible, fill, tap
from tests.web.relay import Relay
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

SEEDED = ("play", "--sim", "--seed", "3")  # its first dice do not freeze red
SHORT = QUICK + "[game]\nthrows_each = 1\n"
# The Cat's phone decides when "One" comes, so a test is never in a race with the box.
PICKED = SHORT + 'caller = "cat"\nwindow_ms = 30000\n'
UNHURRIED = PICKED.replace("gap_ms = 50", "gap_ms = 10000")
MARKUP = "<img src=x onerror=a()>"


def pick(box, phone, number):
    """A phone that lags still shows the last keypad, and a press on that one is lost."""
    eventually(lambda: box.view["picking"], "the Cat's turn to pick")
    catch_up(phone, box)
    if not phone.locator(".keypad").is_visible():
        tap(phone.get_by_role("button", name="use this phone"))
    press(phone, str(number))


def scores(page, *expected):
    expect(page.locator("#scores .score")).to_have_text([str(score) for score in expected])


def test_a_tv_and_two_phones_play_through_a_reconnect_and_a_restart(serve_mat, visit):
    box = serve_mat(QUICK, SEEDED)
    with Relay(box.port) as wifi:
        tv = visit(box.watching_link("/tv"), TV)
        controls = visit(box.watching_link("/phone"))
        mat = visit(f"{wifi.url}/play?as=together")

        seat(controls, "Cat", "Gran")
        controls.get_by_label("six digits").fill(box.code)
        assert_accessible(controls)
        press(controls, "Let me in")
        expect(controls.locator("#seats")).to_contain_text("Gran")
        seat(controls, "Red", MARKUP)
        fill(controls.get_by_label("Throws for each Cat"), "2")
        tap(controls.get_by_label("The Cat, in secret"))
        eventually(lambda: box.view["rules"]["caller"] == "cat")
        eventually(lambda: box.view["rules"]["throws_each"] == 2)
        expect(tv.locator("#scores")).to_contain_text("Gran")
        assert box.code[:3] + " " not in tv.locator("#join").inner_text()

        press(mat, "Play")
        pick(box, controls, 7)
        eventually(lambda: {"type": "called", "number": 7} in events(tv), "the call")
        on_one(mat, L=300, A=312)
        pick(box, controls, 1)
        assert rulings(judged(box, 1)) == {"red": "escaped", "cat": "missed"}
        expect(tv.locator("#scores")).to_contain_text(MARKUP)
        scores(tv, 90, 110)
        assert [e["number"] for e in mat.events if e["type"] == "call"] == [7, 1]
        assert not any(e["type"] in ("call", "speak") for e in tv.events + controls.events)

        press(controls, f"Overrule {MARKUP}")
        press(controls, "Was caught")
        for page in (tv, controls, mat):
            scores(page, 105, 90)

        wifi.hold()
        wifi.cut()
        phase(tv, "paused")
        press(mat, "Carry on")  # before the page has found the box again
        wifi.release()
        on_one(mat, A=250)
        pick(box, controls, 1)
        assert rulings(judged(box, 2)) == {"red": "captured", "cat": "trapped"}
        press(controls, "Undo throw 2")
        scores(tv, 105, 90)
        on_one(mat, A=250)
        pick(box, controls, 1)
        scores(tv, 110, 80)

        box.kill()
        expect(tv.locator("#offline")).to_have_text("Looking for the box…")
        box.start()
        phase(tv, "offer")
        phase(mat, "offer")
        scores(tv, 110, 80)
        press(mat, "Carry on")
        for throw in (4, 5):
            on_one(mat, L=250)
            pick(box, controls, 1)
            assert rulings(judged(box, throw)) == {"cat": "captured", "red": "trapped"}

        expect(tv.locator("#podium")).to_contain_text(f"Gran and {MARKUP} win!")
        for page in (tv, controls, mat):
            scores(page, 90, 90)
            assert_accessible(page)
            assert page.locator("img").count() == 0
        assert [game["state"] for game in box.get("history")] == ["finished"]
        mat.goto("about:blank")


@pytest.mark.parametrize(("way", "own"), [("Be a mouse", "red"), ("Be the Cat", "cat")])
def test_a_visitor_plays_the_bots_in_two_taps(serve_mat, visit, way, own):
    box = serve_mat(SHORT + "window_ms = 900\n", SEEDED)
    page = visit(box.url, reduced_motion="reduce")
    page.get_by_role("link", name=way).tap()
    expect(page.locator(".seating")).to_be_visible()
    on_one(page, **{" ": 120})  # quicker than any bot
    page.get_by_role("button", name="Play").tap()
    assert judged(box, 1)[own]["verdict"] == {"red": "escaped", "cat": "trapped"}[own]
    first = box.view["game_id"]
    assert [player["id"] for player in box.view["players"] if not player["bot"]] == [own]
    if own == "cat":
        page.goto(f"{box.url}/play?as=mouse")
        on_one(page, **{" ": 120})
        press(page, "Age 4")
        press(page, "Play")
        press(page, "Give it up")
        eventually(lambda: box.view["game_id"] not in (first, None), "a second game")
        assert box.view["speeds"] == dict.fromkeys(("cat", "green", "purple"), "four")
        assert judged(box, 1)["red"]["verdict"] in ("escaped", "broke_freeze")
        return
    for throw in range(2, box.view["throws"] + 1):  # one wait for them all may be too short
        eventually(lambda throw=throw: box.view["last"]["number"] >= throw, f"throw {throw}")
    phase(page, "over")
    expect(page.locator("#podium")).to_contain_text("win")
    press(page, "Play again")
    eventually(lambda: box.view["game_id"] not in (first, None), "a second game")


def test_a_child_alone_plays_the_clockwork_cat_and_the_box_remembers(serve_mat, visit):
    box = serve_mat(PICKED, SEEDED)
    page, tv = visit(box.url, reduced_motion="reduce"), visit(f"{box.url}/tv", TV)
    page.get_by_role("link", name="Clockwork Cat").tap()
    seat(page, "Red", "Tom")
    expect(page.locator(".people")).to_contain_text("Tom")
    on_one(page, **{" ": 150})
    press(page, "Play")
    assert judged(box, 1)["red"]["verdict"] == "escaped"
    level = box.view["last"]["level"]
    expect(tv.locator("#progress")).to_have_text(re.compile(r"Level \d"))
    page.locator("#arena.pounced").wait_for()
    expect(page.get_by_role("img", name="2 lives")).to_be_in_viewport()
    assert {event["bell"] for event in page.events if event["type"] == "call"} >= {"fx_bowl"}
    expect(page.get_by_role("img", name="1 life")).to_be_visible()  # Tom never runs again
    for screen in (page, tv):
        expect(screen.locator(".podium")).to_contain_text(f"Well done, Tom!Level {level}")
    page.goto(f"{box.url}/history")
    expect(page.locator(".record")).to_contain_text(f"best level {level}")


def test_a_touch_on_the_wrong_number_is_a_false_start_and_the_mouse_has_one_name(serve_mat, visit):
    box = serve_mat(UNHURRIED, SEEDED)
    page = visit(f"{box.url}/play?as=together")
    press(page, "Play")
    press(page, "9")
    page.locator(".mat[data-call='9']").wait_for()
    page.locator("#pads [data-player=red]").tap()
    assert eventually(lambda: box.view["faults"])[0]["sentence"] == "Cherry moved on Nine."
    eventually(lambda: box.view["slots"]["red"] == "ready", "the mouse to be put back")
    page.locator("#pads [data-player=cat]").tap()
    assert rulings(judged(box, 1)) == {"red": "false_start", "cat": "early_bowl"}
    box.command("end")
    for path, selector in (("/tv", "#scores"), ("/history", ".cards"), ("/history?game=1", "main")):
        page.goto(box.url + path)
        expect(page.locator(selector)).to_contain_text("Cherry")
        expect(page.locator(selector).get_by_text(re.compile("^[Rr]ed"))).to_have_count(0)


def test_the_keyboard_alone_is_enough(serve_mat, visit):
    box = serve_mat(PICKED, SEEDED)
    page = visit(box.url, TV)
    expect(page.get_by_role("link", name="All together")).to_be_visible()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="1", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live=assertive]")).to_have_text("One!")
    page.wait_for_timeout(150)  # any sooner would be a guess
    page.keyboard.press("l")
    page.keyboard.press("a")
    assert rulings(judged(box, 1)) == {"red": "escaped", "cat": "missed"}
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Carry on")).to_be_focused()


def test_a_slow_uneven_network_decides_nothing(serve_mat, visit):
    box = serve_mat(PICKED, SEEDED)
    with Relay(box.port) as wifi:
        mat = visit(f"{wifi.url}/play?as=together", reduced_motion="reduce")
        mat.evaluate(f"() => {{ {EAR} }}")
        press(mat, "4 players")
        press(mat, "Play")
        eventually(lambda: box.view["picking"])
        wifi.delay = (0.15, 0.45)
        die = box.view["die"]
        keys = {"red": "C", "green": "M", "blue": "P"}
        early, late = [colour for colour in keys if colour != die][:2]
        on_one(mat, **{keys[early]: 397, "Q": 400, keys[late]: 403})
        box.command("pick", number=1)

        verdicts = judged(box, 1)
        assert (verdicts[early]["verdict"], verdicts[late]["verdict"]) == ("escaped", "captured")
        assert verdicts[early]["margin_ms"] == pytest.approx(3, abs=0.2)
        assert verdicts[late]["margin_ms"] == pytest.approx(-3, abs=0.2)
        # Two readings of the sound card's clock differ a little; the line's delay is 300 to 900.
        assert verdicts["cat"]["reaction_ms"] == pytest.approx(400, abs=50)
        assert mat.evaluate("window.heardAt !== undefined"), "the call was shown, not sounded"
        mat.goto("about:blank")


def test_no_screen_shows_a_number_that_the_mat_has_not_sounded(serve_mat, visit):
    box = serve_mat(PICKED, SEEDED, patience=3)  # here it must give up on the mat
    with Relay(box.port) as wifi:
        tv, mat = visit(f"{box.url}/tv"), visit(f"{wifi.url}/play?as=together")
        press(mat, "Play")
        eventually(lambda: box.view["picking"])
        wifi.hold()
        box.command("pick", number=1)
        phase(tv, "paused")
        assert not any(e["type"] == "called" or e.get("public", {}).get("call") for e in tv.events)
        scores(tv, 100, 100)
        wifi.release()
        press(mat, "Carry on")
        on_one(mat, A=200)
        eventually(lambda: box.view["picking"])
        box.command("pick", number=1)
        scores(tv, 105, 90)
        mat.goto("about:blank")


def test_a_close_throw_is_played_again_in_slow_motion(serve_mat, visit):
    box = serve_mat(PICKED.replace("throws_each = 1", "throws_each = 2"), SEEDED)
    mat, tv = visit(f"{box.url}/play?as=together", PHONE), visit(f"{box.url}/tv", TV)
    tv.clock.install()
    press(mat, "Play")
    on_one(mat, L=300, A=312)
    eventually(lambda: box.view["picking"])
    tv.clock.pause_at(tv.evaluate("Date.now()") / 1000 + 60)  # it must not have passed
    box.command("pick", number=1)
    photo = tv.locator("#replay .photo")
    for ms, bowl_down, lanes_passed in ((900, "false", 1), (1200, "true", 2)):
        expect(photo).to_be_visible()
        tv.clock.fast_forward(ms)
        expect(photo.locator(".mat")).to_have_attribute("data-down", bowl_down)
        expect(photo.locator(".passed")).to_have_count(lanes_passed)
    tv.clock.fast_forward(1500)
    expect(photo.locator(".result")).to_have_text("Cherry got away by 12 ms.")
    phase(tv, "call")
    expect(photo.locator(".result")).to_be_visible()  # though the next throw has begun
    expect(tv.locator("#mat .mat")).to_be_visible()
