"""Each page by itself, at the size of a phone and of a TV."""

import re
import subprocess
import sys

import pytest
import segno

from tests.games.kitty.page.players import press
from tests.web.fixtures import PHONE, TV, assert_accessible, tap_twice
from tests.web.served import QUICK, Served, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

# Each page, and something that shows once it is drawn.
PAGES = {
    "/": "#ways a",
    "/play?as=together": ".seating",
    "/family": ".newcomer",
    "/tv": "#join .qr",
    "/phone": "#seats button",
    "/play?as=solo": ".seating",
    "/history": ".games a",
    "/history?game=1": ".verdicts",
}


@pytest.fixture(scope="module")
def played(browser, tmp_path_factory):
    """A box in its lobby, with a finished game in its journal."""
    folder = tmp_path_factory.mktemp("played")
    (folder / "none.toml").touch()
    flags = ["--fast", "--seed", "1", "--data", folder / "data", "--config", folder / "none.toml"]
    run = [sys.executable, "-c", "from catbox.app.cli.main import main; main()", "play", *flags]
    subprocess.run(run, check=True, capture_output=True)
    box = Served(folder, QUICK)
    yield box
    box.kill()


@pytest.mark.parametrize("size", [PHONE, TV], ids=["phone", "tv"])
def test_every_page_is_accessible_and_fits(played, visit, size):
    page = visit(played.url, size)
    for path, sign in PAGES.items():
        page.goto(played.url + path)
        expect(page.locator(sign).first).to_be_visible()
        assert_accessible(page)


def test_a_games_trace_can_be_downloaded_and_scored(played, visit):
    page = visit(f"{played.url}/history")
    page.get_by_role("link", name="1. Kitty Cat").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Trace").click()
    assert download.value.suggested_filename == "catbox-1.trace.csv"
    run = [sys.executable, "-c", "from catbox.app.cli.main import main; main()", "score"]
    scored = subprocess.run([*run, download.value.path()], capture_output=True, text=True).stdout
    assert played.get("history/1")["score"]["throws"][-1]["verdicts"][0]["sentence"] in scored


def test_the_qr_code_on_the_boxs_own_screen_lets_a_phone_in(played, visit):
    link = f"{played.network_url}/phone#code={played.code}"
    drawn = visit(f"{played.url}/tv", TV).locator(".qr path").get_attribute("d")
    matrix = segno.make_qr(link).matrix
    dark = [(str(x), str(y)) for y, row in enumerate(matrix) for x, on in enumerate(row) if on]
    assert re.findall(r"M(\d+) (\d+)", drawn) == dark

    phone = visit(link)
    phone.get_by_label("Volume").fill("35")
    eventually(lambda: played.get("box")["volume"] == 35)
    assert "code" not in phone.url


def test_a_wrong_code_and_a_refusal_are_explained(played, visit):
    phone = visit(played.watching_link("/phone"))
    press(phone, "Start")
    phone.get_by_label("six digits").fill("12345")
    press(phone, "Let me in")
    expect(phone.get_by_role("dialog")).to_contain_text("That is not the code")
    phone.get_by_label("six digits").fill(played.code)
    press(phone, "Let me in")
    expect(phone.locator("#toast")).to_have_text("Put a mouse on the mat first.")
    assert [re.search(r"status of (\d+)", error)[1] for error in phone.errors] == ["403", "409"]
    phone.errors.clear()


def test_the_tv_mirrors_the_pins_and_follows_the_box_to_another_game(serve, visit):
    box = serve()
    tv = visit(f"{box.url}/tv")
    box.command("setup", bots=["blue"])
    expect(tv.get_by_role("img", name="On the mat: Blue. The bowl is up.")).to_be_visible()
    for game, path in (("cards", "/cards/tv"), ("kitty", "/tv")):
        box.post("host", {"game": game})
        expect(tv).to_have_url(box.url + path)


def test_a_timed_game_counts_down_between_scenes(serve_mat, visit):
    box = serve_mat(QUICK + '[game]\nformat = "timed"\ncaller = "cat"\n')
    mat = visit(f"{box.url}/play?as=cat")
    press(mat, "Play")
    eventually(lambda: box.view["picking"])
    clock = visit(f"{box.url}/tv").locator("#progress")
    expect(clock).to_have_text(re.compile(r"9:\d\d left"))
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_command_whose_answer_is_lost_is_sent_again_under_the_same_key(played, visit):
    phone, keys = visit(f"{played.url}/phone"), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort("connectionreset") if len(keys) == 1 else route.fulfill(response=answer)

    phone.route("**/api/v1/volume", lose_the_first_answer)
    with phone.expect_response("**/api/v1/volume"):
        phone.get_by_label("Volume").fill("50")
    assert len(keys) == 2 and keys[0] == keys[1]
    assert [e["percent"] for e in phone.events if e["type"] == "volume"].count(50) == 1


def test_a_double_tap_fetches_the_older_games_once(played, visit):
    [game], asked = played.get("history"), []
    games = [{**game, "number": number} for number in range(45, 0, -1)]
    page = visit(f"{played.url}/family")
    page.route("**/history?*limit=20", lambda route: route.fulfill(json=games[:20]))
    page.route("**/history?*limit=20&before=*", lambda route: asked.append(route))
    page.goto(f"{played.url}/history")
    tap_twice(page.get_by_role("button", name="Older games"), gap_ms=600)
    eventually(lambda: page.evaluate("true") and asked)[0].fulfill(json=games[20:40])
    expect(page.locator(".games li")).to_have_count(40)
    assert [route.request.url.split("=")[-1] for route in asked] == ["26"]


def test_the_words_do_not_mislead(played, visit):
    """Of a stored game's head start, of a second look, or once the Cat has changed."""
    result = played.get("history/1")
    throw = result["score"]["throws"][0]
    throw["verdicts"][0] |= {"reaction_ms": 534, "head_start_ms": -400}
    throw["verdicts"][1] |= {"reaction_ms": 777, "by_look": True}
    page = visit(f"{played.url}/family")
    page.route("**/history/1?*", lambda route: route.fulfill(json=result))
    page.goto(f"{played.url}/history?game=1")
    verdicts = page.locator(".verdicts li")
    expect(verdicts.first).to_contain_text("at 534 ms, but the Cat had a head start of 400 ms.")
    expect(verdicts.nth(1)).not_to_contain_text("777")
    beside_the_first_cat = """async ([last, seat]) => (await import("/scores.js"))
        .verdictsOf({ phase: "gather", last }, { id: "cat", seat }).length"""
    assert [page.evaluate(beside_the_first_cat, [throw, seat]) for seat in ("cat", "red")] == [1, 0]
