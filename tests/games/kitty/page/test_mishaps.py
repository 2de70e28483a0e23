"""What goes wrong when several people share the pages: stale forms, stray keys and dead ends."""

import re

import pytest

from tests.games.kitty.page.players import (
    EAR,
    catch_up,
    judged,
    on_one,
    phase,
    pick,
    press,
    rulings,
    seat,
)
from tests.web.fixtures import TV, assert_accessible, place_at_rest, tap
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

SEEDED = ("play", "--sim", "--seed", "3")  # its first dice do not freeze red
PICKED = QUICK + '[game]\ncaller = "cat"\nwindow_ms = 30000\n'


def family(box, do, name, **fields):
    assert box.post("family", {"do": do, "name": name, **fields})[0] == 200


def key(page, **event):
    page.evaluate(
        "(given) => document.body.dispatchEvent(new KeyboardEvent('keydown', given))",
        {"bubbles": True, **event},
    )


def test_a_form_keeps_what_is_half_typed_and_sends_nothing_else(serve, visit):
    box = serve(QUICK)
    family(box, "add", "Tom")
    phone = visit(f"{box.url}/phone")
    throws = phone.get_by_label("Throws for each Cat")
    throws.fill("2-00")
    box.command("choose", caller="voice")
    expect(phone.get_by_label("The Cat, out loud")).to_be_checked()
    throws.press("Enter")
    expect(phone.locator("#game .problem")).to_have_text(
        "Throws for each Cat: type a whole number from 1 to 1000."
    )
    throws.fill("5")
    throws.press("Enter")
    eventually(lambda: box.view["rules"]["throws_each"] == 5)
    assert box.view["rules"]["caller"] == "voice"

    press(phone, "Tom")
    phone.get_by_label("Name", exact=True).fill("Thomas")
    phone.get_by_label("How to say it").fill("Tomas")
    family(box, "change", "Tom", little=True)
    expect(phone.get_by_label("Little")).to_be_checked()
    tap(phone.get_by_role("dialog").get_by_text("Kitty Cat"))
    phone.get_by_label("Big players wait (ms)").fill("1500")
    press(phone, "Save")
    expect(phone.locator("dialog .problem")).to_contain_text("from 0 to 1000")
    phone.get_by_label("Big players wait (ms)").fill("1000")
    assert_accessible(phone)
    press(phone, "Save")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    [tom] = box.get("family")["people"]
    assert (tom["name"], tom["say"], tom["little"]) == ("Thomas", "Tomas", True)
    assert tom["lag_ms"] == 1000


def test_the_mat_plays_whoever_was_seated_on_a_phone(serve_mat, visit):
    box = serve_mat(PICKED, SEEDED)
    mat = visit(f"{box.url}/play?as=together")
    seat(mat, "Cat", "Alexander")
    box.command("sit", seat="yellow", name="Alexandra")
    expect(mat.locator(".people")).to_contain_text("Alexandra")
    press(mat, "Play")
    eventually(lambda: box.view["picking"])
    names = {player["id"]: player["name"] for player in box.view["players"]}
    assert names == {"cat": "Alexander", "yellow": "Alexandra"}

    press(mat, "Pause")
    mat.goto(f"{box.url}/play?as=mouse")
    press(mat, "Play")
    press(mat, "Give it up")
    eventually(lambda: box.view["bots"] and box.view["phase"] == "call")
    assert "Alexander" not in [player["name"] for player in box.view["players"]]


def test_no_stray_key_acts_for_somebody_else_or_wipes_out_a_slip(serve_mat, visit):
    box = serve_mat(PICKED.replace("gap_ms = 50", "gap_ms = 3000"), SEEDED)
    mat = visit(f"{box.url}/play?as=together", TV)
    press(mat, "Play")
    pick(box, 5)
    mat.locator(".mat[data-call='5']").wait_for()
    mat.locator("#pads [data-player=cat]").focus()
    mat.keyboard.press("Space")
    mat.keyboard.press("Enter")
    key(mat, key="д", code="KeyL")
    mat.keyboard.press("Escape")
    expect(mat.locator("#toast")).to_have_text("Pausing after this throw.")
    eventually(lambda: box.view["slots"]["red"] == "ready" and box.view["faults"])
    on_one(mat, A=300)
    pick(box, 1)
    first, *_, cat = eventually(lambda: box.view["last"])["verdicts"]
    assert (first["player_id"], first["verdict"]) == ("red", "false_start")
    assert cat["verdict"] != "early_bowl"
    phase(mat, "paused")


def test_a_second_tab_carries_on_in_one_press_and_keys_stay_with_their_people(serve_mat, visit):
    players = '[players]\ncat = "Gran"\nred = "Tom"\nblue = "Ann"\n'
    box = serve_mat(PICKED + 'format = "classic"\n' + players, SEEDED)
    press(visit(f"{box.url}/play?as=together"), "Play")
    eventually(lambda: box.view["picking"])
    mat = visit(f"{box.url}/play?as=together")
    press(mat, "Carry on")
    expect(mat.locator("#ask")).to_have_attribute("aria-busy", "false")  # or a pick is called off
    on_one(mat, B=200, A=300)
    expect(mat.get_by_role("heading", name="Cat, pick a number")).to_be_visible()
    pick(box, 1)
    judged(box, 1)
    pads = [re.compile(f"{name}.*{letter}$") for name, letter in ("GA", "TB", "AL")]
    expect(mat.locator("#pads button")).to_have_text(pads)

    box.command("end")
    press(mat, "Play again")
    eventually(lambda: box.view["picking"] and box.view["names"]["cat"] != "Gran")
    expect(mat.get_by_role("heading", name="Cat, pick a number")).to_be_visible()
    expect(mat.locator("#pads button")).to_have_text(pads)
    mat.reload()
    expect(mat.locator("#pads button")).to_have_text(pads)


def test_the_cat_claims_the_keypad_and_a_lost_phone_gives_it_up(serve_mat, visit):
    box = serve_mat(PICKED + '[players]\ncat = "Gran"\n', SEEDED)
    mat, cats = visit(f"{box.url}/play?as=together"), visit(f"{box.url}/phone")
    press(mat, "Play")
    press(cats, "I'm Gran: use this phone")
    expect(cats.locator(".keypad")).to_be_visible()
    expect(mat.locator(".keypad")).to_be_hidden()
    assert box.post("games/kitty/commands", {"command": {"do": "pick", "number": 1}})[0] == 403
    cats.goto("about:blank")
    press(mat, "I'm Gran: use this phone")
    on_one(mat, A=300)
    press(mat, "1")
    assert rulings(judged(box, 1))["cat"] == "trapped"


def test_the_mat_rings_the_bell_for_the_big_players(serve_mat, visit):
    box = serve_mat(PICKED + '[players]\ncat = "Dad"\nred = "Tom"\n', SEEDED)
    family(box, "change", "Tom", little=True, lag_ms=500, bonus=5)
    mat = visit(f"{box.url}/play?as=together", TV)
    mat.evaluate(f"() => {{ {EAR} }}")
    expect(mat.locator(".lesson")).to_contain_text("only Tom may move")
    press(mat, "Play")
    expect(mat.locator("#scores [data-player=red]")).to_contain_text("little +5")
    expect(mat.locator("#scores [data-player=cat]")).to_contain_text("waits for the bell")
    expect(mat.locator("#pads [data-player=cat]")).to_contain_text("bell")
    pick(box, 1)
    expect(mat.locator("#arena .bell")).to_be_visible()
    [bell_ms] = [event["bell_ms"] for event in mat.events if event["type"] == "call"]
    word, bell = mat.evaluate("booked")
    assert bell_ms > 0
    assert 1000 * (bell - word) == pytest.approx(bell_ms, abs=0.1)
    family(box, "change", "Dad", little=True)
    expect(mat.locator("#toast")).to_contain_text("Dad is little from the next game.")


def test_undo_names_its_throw_and_the_list_does_not_move_under_a_tap(serve, visit):
    box = serve(QUICK + "[game]\nthrows_each = 20\n", SEEDED)
    box.command("play", bots=dict.fromkeys(("cat", "red", "yellow"), "adult"))
    eventually(lambda: (box.view["undo"] or 0) >= 3, "three throws")
    box.command("pause")
    last = box.view["undo"]
    phone = visit(f"{box.url}/phone")
    press(phone, "Every throw")
    undo = phone.get_by_role("dialog").get_by_role("button", name="Undo throw 2")
    undo.hover()
    above = phone.locator(".throws section").first
    place, height = place_at_rest(undo), above.bounding_box()["height"]

    # Another phone changes the throw above, before the finger lands and then while it is down.
    for player in ("red", "yellow"):
        box.command("overrule", player=player, verdict="excused", throw=1)
    expect(above.get_by_text("let off")).to_have_count(3)  # with no mouse to judge, the Cat too
    assert above.bounding_box()["height"] != pytest.approx(height, abs=5)
    assert place_at_rest(undo) == pytest.approx(place, abs=1)
    expect(phone.locator("#undo")).to_have_text(f"Undo throw {last}")
    phone.keyboard.press("Shift")  # so that this is no double tap
    phone.mouse.down()
    with phone.expect_response("**/history/1?*"):
        box.command("undo", throw=1)
    phone.mouse.up()
    expect(phone.locator(".throws .undone")).to_have_count(2)
    redo = phone.get_by_role("dialog").get_by_role("button", name="Bring back throw 2")
    assert place_at_rest(redo) == pytest.approx(place, abs=1)


def test_no_key_of_the_cats_looks_tapped(serve, visit):
    box = serve(PICKED.replace("gap_ms = 50", "gap_ms = 10000"))
    box.command("play", bots={"red": "adult"})
    phone = visit(f"{box.url}/phone", TV)
    tap(phone.get_by_role("button", name="use this phone"))
    looks = """(keys) => keys.map((key) => {
        key.getAnimations().forEach((motion) => motion.finish());
        const style = getComputedStyle(key);
        return ["box-shadow", "filter", "transform", "opacity", "outline-style", "cursor"]
          .map((name) => style.getPropertyValue(name)).join();
    })"""
    press(phone, "7")
    expect(phone.locator(".keypad button:disabled")).to_have_count(12)
    assert len(set(phone.locator(".keypad button").evaluate_all(looks))) == 1


def test_space_is_the_pad_after_a_pause_and_mashing_it_leaves_the_winner_up(serve_mat, visit):
    box = serve_mat(PICKED, SEEDED)
    mat = visit(f"{box.url}/play?as=cat", TV)
    press(mat, "Play")
    eventually(lambda: box.view["picking"])
    press(mat, "Pause")
    press(mat, "Carry on")
    eventually(lambda: box.view["picking"])
    mat.locator("#pause").focus()
    mat.keyboard.press("Space")
    assert rulings(judged(box, 1))["cat"] == "early_bowl"

    game = box.view["game_id"]
    box.command("end")
    expect(mat.get_by_role("button", name="Play again")).to_be_focused()
    for _ in range(3):
        mat.keyboard.press("Space")
    catch_up(mat, box)
    expect(mat.locator(".podium")).to_be_visible()
    assert (box.view["phase"], box.view["game_id"]) == ("over", game)
