"""The family is typed in once, and is there for both games, after a restart, and in the records."""

import re

import pytest

from tests.games.kitty.page.players import judged, on_one, phase, press
from tests.web.fixtures import assert_accessible, tap
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

SETTINGS = f"""{QUICK}
[game]
window_ms = 30000
throws_each = 1
[cards]
rounds = 2
"""


def throw(box, page, number, **keys):
    eventually(lambda: box.view["picking"], "the Cat's turn to pick")
    on_one(page, **keys)
    press(page, "1")
    judged(box, number)


def turn_up(page, **hands):
    for name, cards in hands.items():
        expect(page.locator("#keeper h2")).to_contain_text(name)
        for card in cards:
            press(page, f"{card}, a {'cat' if card < 5 else 'rat'}")


def test_both_games_through_restarts_with_nothing_typed_again(serve_mat, visit):
    box = serve_mat(SETTINGS)
    page = visit(f"{box.url}/family", reduced_motion="reduce")

    def restart():
        box.kill()
        expect(page.locator("#offline")).to_have_text("Looking for the box…")
        box.start()
        expect(page.locator("#offline")).to_have_text("")

    for name in ("Gran", "Zoë"):
        page.get_by_label("New name").fill(name)
        press(page, "Add")
        expect(page.get_by_role("button", name=name)).to_be_visible()
    press(page, "Zoë")
    tap(page.get_by_text("Cats Chase Mice"))
    tap(page.get_by_label("Gets hints"))
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.goto(f"{box.url}/phone")
    for seat, name in (("Cat", "Gran"), ("Yellow", "Zoë")):
        press(page, f"{seat}: choose a name")
        tap(page.get_by_role("dialog").get_by_role("button", name=name))
        expect(page.locator("#seats")).to_contain_text(name)
    tap(page.get_by_label("The Cat, in secret"))
    page.get_by_label("Volume").fill("35")
    eventually(lambda: box.get("box")["volume"] == 35 and box.view["rules"]["caller"] == "cat")

    page.goto(f"{box.url}/play?as=together")
    press(page, "Play")
    throw(box, page, 1, A=300)
    restart()
    press(page, "Carry on")
    throw(box, page, 2, L=300)
    phase(page, "over")

    page.goto(f"{box.url}/cards/")
    press(page, "Play cards instead")
    press(page, "Rules")
    tap(page.get_by_label("We have real cards"))
    press(page, "Save")
    for name in ("Gran", "Zoë"):
        press(page, name)
        expect(page.locator(".chairs")).to_contain_text(name)
    assert [player["seat"]["hints"] for player in box.view["players"]] == [False, True]
    press(page, "Deal")
    turn_up(page, Gran=(9, 8, 7, 6), Zoë=(0, 1, 2, 3))
    eventually(lambda: box.view["phase"] == "between")
    restart()
    press(page, "Carry on")
    eventually(lambda: box.view["phase"] != "offer")
    if box.view["phase"] == "between":
        press(page, "Next round")
    turn_up(page, Gran=(0, 1, 2, 4), Zoë=(5, 4, 3, 2))
    eventually(lambda: box.view["phase"] == "over")

    restart()
    page.goto(f"{box.url}/phone")
    press(page, "Play Kitty Cat")
    expect(page.get_by_label("The Cat, in secret")).to_be_checked()
    expect(page.get_by_label("Volume")).to_have_value("35")
    press(page, "Gran")
    page.get_by_label("Name", exact=True).fill("Granny")
    press(page, "Save")
    expect(page.locator("#seats bdi")).to_have_text(["Granny", "Zoë"])

    page.goto(f"{box.url}/history")
    page.get_by_role("link", name="Games of Granny").click()
    expect(page.locator(".record")).to_contain_text("Cats Chase Mice0 wins in 1 game")
    expect(page.locator(".games .display")).to_have_text(["2. Cats Chase Mice", "1. Kitty Cat"])
    page.get_by_role("link", name="2. Cats Chase Mice").click()
    rows = page.locator(".round").last.get_by_role("row")
    expect(rows).to_have_text(["WhoCardsSumScore", "Winner: Granny0 1 2 4 737", "Zoë5 4 3 2 1420"])
    assert_accessible(page)

    page.goto(f"{box.url}/family")
    for words in ("Granny", "Remove", "Remove", "Forget Granny?", "Forget"):
        press(page, words)
    expect(page.locator("#others")).to_be_hidden()
    for words in ("Zoë", "Forget", "Forget"):
        press(page, words)
    expect(page.locator("dialog")).to_have_count(0)
    page.goto(f"{box.url}/history")
    expect(page.locator(".games li")).to_have_count(2)
    expect(page.locator("main")).not_to_contain_text(re.compile("Gran|Zoë"))
