"""A short game in WebKit, the nearest that there is here to an iPhone: `make test-webkit`.

It needs Debian's webkit2gtk-driver and xvfb.
"""

import json
import os
import socket
import subprocess
import urllib.request
from contextlib import ExitStack, suppress

import pytest

from tests.games.kitty.page.players import FINGERS, judged, rulings
from tests.web.served import PATIENCE, QUICK, direct, eventually

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # as the WebDriver standard names one
SHORT = QUICK + '[game]\nthrows_each = 1\ncaller = "cat"\nwindow_ms = 30000\n'
WATCH = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


class WebKit:
    """As much of WebDriver as a player needs."""

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"
        self._url += "/" + self._ask("", {"capabilities": {}})["sessionId"]

    def open(self, url):
        self._ask("/url", {"url": url})
        self.run(WATCH)

    def run(self, script, *values):
        return self._ask("/execute/sync", {"script": script, "args": values})

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def press(self, words):
        """As `tap`: once the page would not take it for half of a double tap."""
        find = """const [words] = arguments;
            return import("/static/taps.js").then(({ isEcho }) =>
              [...document.querySelectorAll("button:enabled")].findLast((button) =>
                (button.ariaLabel ?? button.textContent) === words && button.offsetWidth &&
                !document.querySelector("[aria-busy=true]") && !isEcho(button, null)))"""
        button = eventually(lambda: self.run(find, words), f"the button {words}")
        self._ask(f"/element/{button[ELEMENT]}/click", {})

    def type(self, selector, text):
        field = self._ask("/element", {"using": "css selector", "value": selector})
        self._ask(f"/element/{field[ELEMENT]}/value", {"text": text})

    def close(self):
        self._ask("", None, "DELETE")

    def _ask(self, path, body, method="POST"):
        sent = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._url + path, sent, method=method)
        with direct.open(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]


@pytest.fixture
def webkit():
    with ExitStack() as stack:

        def start(*program, **options):
            process = stack.enter_context(subprocess.Popen(program, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        display = f":{int(screen.stdout.readline())}"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        own = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        start("WebKitWebDriver", f"--port={port}", env={**own, "DISPLAY": display})

        def listening():
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True

        eventually(listening, "the driver")
        browser = WebKit(port)
        stack.callback(browser.close)
        yield browser


def test_a_short_match_and_its_records(serve_mat, webkit):
    box = serve_mat(SHORT, ("play", "--sim", "--seed", "3"))
    webkit.open(f"{box.url}/play?as=together")
    webkit.press("Cat: choose a name")
    webkit.type("dialog input", "Zoë")
    webkit.press("Add")
    webkit.press("Play")
    races = [
        ({"L": 300, "A": 350}, {"red": "escaped", "cat": "missed"}),
        ({"L": 250}, {"cat": "captured", "red": "trapped"}),
    ]
    for throw, (keys, verdicts) in enumerate(races, 1):
        eventually(lambda: box.view["picking"])
        webkit.run(f"({FINGERS})(arguments[0])", keys)
        webkit.press("1")
        assert rulings(judged(box, throw)) == verdicts
    eventually(lambda: "115 points" in webkit.text("#podium"), "the winner")
    assert webkit.run("return errors") == []

    for path, selector, words in (
        ("/phone", "#family", "Zoë"),
        ("/history", ".record", " in 1 game"),
        ("/history?game=1", ".verdicts", "50 ms"),
        ("/tv", "#scores", "Zoë"),
        ("/cards/", "#actions", "cards"),
    ):
        webkit.open(box.url + path)
        eventually(lambda s=selector, w=words: w in webkit.text(s), f"{words} on {path}")
        assert webkit.run("return errors") == []


def test_with_no_wake_lock_a_tap_starts_a_video_with_a_silent_sound_track(serve, webkit):
    webkit.open(f"{serve().url}/family")
    webkit.run("""delete Navigator.prototype.wakeLock;
        return import("/static/awake.js").then(({ stayAwake }) => stayAwake())""")
    webkit.press("Add")
    playing = """const { currentTime, paused, muted, srcObject } = document.querySelector("#awake");
        return currentTime > 0 && !paused && !muted && srcObject.getAudioTracks().length"""
    eventually(lambda: webkit.run(playing), "the video")
    assert webkit.run("return errors") == []
