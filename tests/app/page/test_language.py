"""The pages in a made-up language, in which any English that is left stands out."""

import subprocess
import sys

import pytest

from tests.games.kitty.page.players import events, judged, on_one, phase, within_reach
from tests.locales.made_up import CODE, made_up, prelude
from tests.web.fixtures import assert_no_english, tap
from tests.web.served import QUICK, eventually

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

SETTINGS = f"""language = "{CODE}"
{QUICK}
[game]
caller = "cat"
window_ms = 30000
throws_each = 1
"""
NAME = "小明"
UNTRANSLATED = ("CSV", "JSON")


def button(page, words, **gaps):
    return within_reach(page, made_up(words).format(**gaps)).first


def look(page, sign="main"):
    """Once `sign` is drawn."""
    expect(page.locator(sign).first).to_be_visible()
    assert_no_english(page, *UNTRANSLATED)


def peep(page, words, **gaps):
    """At the dialog that a button opens."""
    tap(button(page, words, **gaps))
    look(page, "dialog")
    page.keyboard.press("Escape")


def test_no_english_from_the_lobby_to_the_records(serve_mat, visit, made_up_folder, tmp_path):
    (settings := tmp_path / "none.toml").touch()
    flags = ["--seed", "1", "--data", tmp_path / "box0/data", "--config", settings]
    catbox = [sys.executable, "-c", "from catbox.app.cli.main import main; main()"]
    subprocess.run([*catbox, "cards", "--bots", "--fast", *flags], check=True, capture_output=True)
    box = serve_mat(SETTINGS, ("play", "--sim", "--seed", "3"), prelude=prelude(made_up_folder))
    box.post("host", {"game": "kitty"})
    box.post("family", {"do": "add", "name": NAME})
    box.command("sit", seat="red", name=NAME)

    # A browser gives dates in its own language when it does not know the page's.
    page = visit(box.url, reduced_motion="reduce", locale="ru")
    look(page, "#join .qr")
    for path, sign in {
        "/play?as=solo": ".seating",
        "/tv": "#join .qr",
        "/play?as=mouse": ".seating",
        "/play?as=cat": ".seating",
        "/history?game=1": ".round",
        "/family": ".names button",
    }.items():
        page.goto(box.url + path)
        look(page, sign)
    tap(button(page, NAME))
    page.get_by_text(made_up("Kitty Cat")).click()
    page.get_by_label(made_up("Bonus points")).fill("?")
    tap(button(page, "Save"))
    look(page, ".problem")
    peep(page, "Remove")
    peep(page, "Forget")

    stranger = visit(box.watching_link("/phone"), locale="ru")
    peep(stranger, "Enter code")
    stranger.close()
    phone = visit(f"{box.url}/phone", reduced_motion="reduce", locale="ru")
    peep(phone, "{seat}: choose a name", seat=made_up("Cat"))

    page.goto(f"{box.url}/play?as=together")
    look(page, ".seating")
    tap(button(page, "Play"))
    look(page, ".keypad")
    look(phone, "#pick")
    on_one(page, L=300, A=312)
    box.command("pick", number=1)
    judged(box, 1)
    box.command("pause")
    phase(page, "paused")
    look(page, "#ask .card")
    for words in ("Watch the photo finish", "Every throw", "Someone has gone", "End this game"):
        peep(phone, words)
    tap(button(phone, "Overrule {name}", name=NAME))
    look(phone, "dialog")
    box.command("overrule", player="red", verdict="excused")  # another phone is quicker
    tap(button(phone, "Let them off"))
    look(phone, "#toast:not(:empty)")
    assert "409" in phone.errors.pop()
    box.command("overrule", player="red", verdict="escaped")

    tap(button(page, "Carry on"))
    eventually(lambda: box.view["picking"])
    on_one(page, L=250)
    box.command("pick", number=1)
    look(page, ".podium")
    look(phone, "#seats")
    for path, sign in {"": ".record", "?game=2": ".verdicts", "?game=9": ".empty"}.items():
        page.goto(f"{box.url}/history{path}")
        look(page, sign)
    page.goto(f"{box.url}/api/v1/records/chart.svg?translated=1")
    assert_no_english(page)

    for_programs = box.get("history/2")["score"]["throws"][0]["verdicts"][0]["sentence"]
    assert f"{NAME} got away" in for_programs


def test_a_change_of_language_loses_no_typing_and_reloads_once(serve, visit, made_up_folder):
    box = serve(QUICK, prelude=prelude(made_up_folder))
    home, typist, stale = (
        visit(box.url + path, reduced_motion="reduce") for path in ("/", "/family", "/family")
    )
    english, loads = box.ask("GET", "/static/catalogue.js")[1], []
    stale.route(
        "**/catalogue.js", lambda r: r.fulfill(body=english, content_type="text/javascript")
    )
    stale.on("load", loads.append)
    typist.get_by_label("New name").fill("Маша")

    tap(home.get_by_role("button", name="Language English"))
    tap(home.get_by_role("button", name=CODE))
    expect(home.locator("html")).to_have_attribute("lang", CODE)
    eventually(lambda: any(event["type"] == "language" for event in events(typist)))
    tap(typist.get_by_role("button", name="Add"))
    expect(typist.locator("html")).to_have_attribute("lang", CODE)
    expect(typist.get_by_role("button", name="Маша")).to_be_visible()
    expect(stale.get_by_role("button", name="Маша")).to_be_visible()
    assert len(loads) == 1


def test_a_first_visit_offers_the_browsers_language_once(serve, visit):
    box = serve(QUICK)
    assert visit(box.url, locale="ru").locator(".offer").count() == 0
    french, german = (visit(box.url, locale=code) for code in ("fr-CA", "de-AT"))
    tap(french.get_by_role("button", name="English", exact=True))
    tap(german.get_by_role("button", name="Deutsch", exact=True))
    for page in (french, german):
        expect(page.locator("html")).to_have_attribute("lang", "de")
        expect(page.locator("#keep button")).to_be_visible()
        assert page.locator(".offer").count() == 0
