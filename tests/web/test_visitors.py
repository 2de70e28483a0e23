"""Every route, page and stream of a box that is full of names, as the next room sees them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from catbox.web.audience import NOT_LET_IN
from tests.web.network import BOX, NAME, apart, network
from tests.web.served import QUICK, Served, eventually

__all__ = ["apart", "network"]

FAMILY, GUESTS = ["Quillon", "Zephyrine"], ["Xanthippe", "Ysolde"]
LISTS_ITS_ROUTES = """
import json, catbox.web.server as server
plain = server._application
def application(state):
    app = plain(state)
    routes = [(each.method, each.resource.canonical) for each in app.router.routes()]
    pages = [path + file.name for path, folders in state.site.pages.items()
             for folder in folders for file in folder.iterdir()]
    print("ROUTES", json.dumps(routes + [("GET", page) for page in pages]), flush=True)
    return app
server._application = application
"""
GAPS = {"form": ["json", "csv", "trace"], "game": ["kitty"], "name": ["", "tv", "devices"]}


def filled(path):
    if not (gap := re.search(r"\{(\w+)\}", path)):
        return [path]
    return [each for v in GAPS.get(gap[1], ["1"]) for each in filled(path.replace(gap[0], v))]


@pytest.fixture(scope="module")
def box(network, tmp_path_factory):
    """It has a family, a stored game and a party."""
    box = Served(tmp_path_factory.mktemp("names"), QUICK, prelude=LISTS_ITS_ROUTES, at=BOX)
    box.command("setup", names=dict(zip(["cat", "red"], FAMILY, strict=True)))
    box.command("play", mice=["red"])
    box.post("games/kitty/commands", {"command": {"do": "pause"}})
    eventually(lambda: FAMILY[0] in json.dumps(box.get("scene")))
    box.ask("POST", "/api/v1/party/names", "\n".join(GUESTS).encode())
    assert box.post("party", {"do": "invite", "on": True})[0] == 200
    yield box
    box.kill()


def walk(box, key):
    routes = json.loads(re.search(r"ROUTES (.*)", box.log)[1])
    asked = [(method, each) for method, path in routes for each in filled(path)]
    visitor = [sys.executable, Path(__file__).with_name("visitor.py"), f"http://{BOX}:{box.port}"]
    done = subprocess.run(
        ["ip", "netns", "exec", NAME, *visitor, key],
        input=json.dumps(asked),
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def naming(answers, names):
    return {path for _method, path, _status, given in answers if any(n in given for n in names)}


def test_a_visitor_finds_no_name(box):
    answers = walk(box, "no key")
    assert len(answers) > 100
    assert naming(answers, FAMILY + GUESTS) == set()
    assert [status for how, _, status, _ in answers if how == "STREAM"] == [NOT_LET_IN] * 3
    for path, names in (("family", FAMILY), ("party", GUESTS)):
        assert all(name in json.dumps(box.get(path)) for name in names)


def test_a_guest_finds_the_party_and_nothing_else(box):
    answers = walk(box, box.get("party")["invitation"].partition("#pass=")[2])
    assert naming(answers, FAMILY) == set()
    assert naming(answers, GUESTS) == {"/api/v1/party"}


def test_nobody_can_have_the_code_said_at_a_party(box):
    status, answer = box.post("say-code")
    assert (status, "A party is on" in answer["error"]) == (409, True)
