"""The pages, and the routes and events that serve both games."""

import re
import shutil
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.promises import shapes
from tests.promises.box import running
from tests.promises.kit import CARDS, RELEASED, UNFINISHED, check, released

PAGES = ["/", "/play", "/tv", "/phone", "/history", "/sensors", "/cards/", "/cards/tv"]
QUERIES = ["/play?as=mouse", "/play?as=cat", "/play?as=together", "/history?game=1"]
LINKS = {
    "text/html": r"""(?:href|src)="([^"#]+)""",
    "text/css": r"""(?:url\(|@import )["']?([./][^"')#]+)""",
    "text/javascript": r"""(?:from |import |import\()["']([./][^"']+)""",
}
PROXIED = {"X-Forwarded-For": "127.0.0.1"}  # such a request has no control of its own


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    (data := tmp_path_factory.mktemp("box") / "data").mkdir()
    for name in ("catbox.db", "web.json"):
        shutil.copy(RELEASED / name, data)
    with running(data, "play", "--sim") as box:
        yield box


def visit(box, path, seen):
    """Loads a file and all that it links to; returns its type."""
    seen.add(path)
    answer = box.fetch(path)
    if answer.status in (301, 302, 303, 307, 308):
        return visit(box, urljoin(path, answer.headers["Location"]), seen)
    assert answer.status == 200 and answer.body, path
    if pattern := LINKS.get(kind := answer.headers.get_content_type()):
        for link in re.findall(pattern, answer.body.decode()):
            if ":" not in link and urljoin(path, link) not in seen:
                visit(box, urljoin(path, link), seen)
    return kind


def test_every_page_loads_with_all_that_it_links_to(box):
    seen = set()
    for page in (*PAGES, *QUERIES, "/cards"):
        assert visit(box, page, seen) == "text/html", page
    assert {".js", ".css"} <= {Path(path).suffix for path in seen}
    assert visit(box, "/font.ttf", seen) == "font/ttf"
    assert visit(box, "/favicon.ico", seen).startswith("image/")


def test_the_routes_that_watch(box):
    check(box.api("box"), shapes.ABOUT | {"volume": int, "control": True, "virtual": True})
    scene = box.api("scene")
    check(scene, {"type": "scene"} | shapes.EVENTS["scene"] | shapes.SCENES["kitty"])
    inputs = "red yellow green blue purple white bowl start undo pick"
    check(box.api("inputs"), shapes.fields({"pin": int, "on": bool}, inputs))
    check(box.api("join?path=/cards/"), {"url": None, "code": None, "qr": None})


def test_the_routes_that_read_the_journal(box):
    results = released("results.json")
    check(box.api("history"), [game["summary"] for game in results[::-1]])
    check(box.api("history?limit=2&before=4"), [{"number": 3}, {"number": 2}])
    for number, game in enumerate(results, 1):
        check(box.api(f"history/{number}"), game)
    check(box.api("records"), shapes.RECORDS)
    check(box.api("export/json"), results)
    check(box.api(f"export/json?game={CARDS}"), [results[CARDS - 1]])


@pytest.mark.parametrize(
    ("route", "body", "kind", "holds"),
    [
        ("records/chart.svg", None, "image/svg+xml", b"<svg"),
        ("export/csv", None, "text/csv", b"number,game,started,state,player,seat,score,winner,bot"),
        (f"export/trace?game={UNFINISHED}", None, "text/csv", b"time_ms,event,value"),
        ("calls/1", None, "audio/wav", b"WAVE"),
        ("calls/12", None, "audio/wav", b"WAVE"),
        ("voice", {"words": ["red", 7, {"name": "", "seat": "blue"}]}, "audio/wav", b"WAVE"),
    ],
)
def test_the_routes_that_give_files(box, route, body, kind, holds):
    answer = box.fetch(f"/api/v1/{route}", body)
    assert (answer.status, answer.headers.get_content_type()) == (200, kind)
    assert holds in answer.body


def test_a_stored_code_and_key_still_give_control(box):
    stored = released("web.json")
    box.api("volume", {"percent": 35}, PROXIED, status=401)
    box.api("unlock", {"code": "000000"}, PROXIED, status=403)
    unlocked = box.api("unlock", {"code": stored["code"]}, PROXIED)
    for percent, key in ((35, stored["key"]), (40, unlocked["key"])):
        box.api("volume", {"percent": percent}, PROXIED | {"Authorization": f"Bearer {key}"})
        box.event("volume", percent=percent)


def test_the_box_says_its_code(box):
    box.api("say-code", {})
    box.event("notice")
    box.api("say-code", {}, status=429)


def test_errors_keep_their_statuses(box):
    box.api("volume", {"percent": "loud"}, status=400)
    box.api("nonsense", status=404)
    box.api("volume", status=405)
    box.api("games/cards/commands", {"command": {"do": "start"}}, status=409)


def test_a_request_is_obeyed_once_only(box):
    once = {"Idempotency-Key": "k" * 16, "Catbox-Run": box.api("box")["run"]}
    box.api("volume", {"percent": 10}, once)
    box.api("volume", {"percent": 20})
    box.event("volume", percent=20)
    box.api("volume", {"percent": 10}, once)
    check(box.api("box"), {"volume": 20})
    box.api("volume", {"percent": 30}, {"Catbox-Run": "earlier"}, status=409)


def test_the_stream_greets_and_answers(box):
    for kind in ("hello", "volume", "seats", "scene"):
        box.event(kind)
    box.send("hello", key=released("web.json")["key"], tokens=[])
    box.event("hello", reply=True, control=True)
    box.send("ping")
    box.event("pong")
    box.send("nonsense")
    box.event("error")
    for role in ("voice", None):
        box.send("take", role=role)
        box.event("role", role=role)
