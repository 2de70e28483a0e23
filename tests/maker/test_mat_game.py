"""Games from other packages, on a real box."""

import json
import subprocess
import sys

import pytest

from catbox.maker import MatGame, Playtest
from tests.web.fixtures import TV, assert_accessible, tap
from tests.web.served import eventually

SHORT = """
from catbox.maker import MatGame
def play(table):
    table.light("blue")
    yield from table.say("lift", name=table.player("red"))
    table.score((yield from table.next_lift(600)), 7)
    assert table.mice != ("red", "white"), "a bug"
GAME = MatGame("short", "A short game", play, {"lift": "Go on, {name}!"})
"""
BROKEN = {
    "typo": "def play(:",
    "quits": "raise SystemExit(1)",
    "other": "GAME = object()",
    "renamed": SHORT,
    "brace": SHORT.replace('"short"', '"brace"').replace("{name}", "{name"),
}


def short_game(box, mice):
    assert box.post("host", {"game": "short"})[0] == 200
    box.command("start", "short", mice=mice)
    eventually(lambda: box.view["die"] == "blue")
    box.command("lift", "short", mouse="red")


def test_its_scores_are_kept_for_whoever_has_the_mouse(install, serve):
    install("short", SHORT)
    box = serve()
    box.command("sit", seat="red", name="Gran")
    short_game(box, ["red", "blue"])
    eventually(lambda: "Gran wins, with 7." in box.log)
    assert "Go on, Gran!" in box.log
    box.restart()
    program = [sys.executable, "-m", "catbox", "history", "--json", "--data", box.data]
    (game,) = json.loads(subprocess.run(program, capture_output=True, check=True).stdout)
    results = [(each["name"], each["score"], each["winner"]) for each in game["players"]]
    assert (game["game"], results) == ("short", [("Gran", 7, True), ("blue", 0, False)])


def test_broken_games_are_named_and_left_out(install, serve):
    for key, source in {**BROKEN, "short": SHORT}.items():
        install(key, source)
    box = serve()
    assert list(box.get("box")["games"]) == ["kitty", "short", "cards"]
    eventually(lambda: all(f"The game {key} is left out" in box.log for key in BROKEN))


def test_the_box_plays_on_after_a_bug(install, serve):
    install("short", SHORT)
    box = serve()
    short_game(box, ["red", "white"])
    eventually(lambda: "a bug" in box.log and box.view["phase"] == "lobby")
    short_game(box, ["red"])
    eventually(lambda: box.view["phase"] == "over")
    box.forgive("a bug")


def test_a_playtest_raises_the_games_bug():
    def play(table):
        yield from table.next_lift(60)
        table.light("pink")

    test = Playtest(MatGame("pink", "Pink", play, {}))
    with pytest.raises(ValueError, match="'pink' is not one of red"):
        test.lift("red")


def test_the_example_is_played_on_a_phone_and_shown_on_the_tv(install, serve, visit):
    from playwright.sync_api import expect

    install("copycat")
    box = serve()
    tv, phone = visit(f"{box.url}/tv", TV), visit(box.url)
    tap(phone.get_by_role("link", name="Copycat"))
    tap(phone.get_by_role("button", name="Start"))
    expect(tv.locator("#prompt")).to_have_text("Your turn!")
    scenes = [event["public"] for event in tv.events if event["type"] == "scene"]
    (colour,) = {scene.get("die") for scene in scenes if "phase" in scene} - {None}
    tap(phone.locator(f"li[data-seat={colour}] button"))
    expect(tv.locator(f"li[data-seat={colour}]")).to_contain_text("1")
    for page in (phone, tv):
        assert_accessible(page)
