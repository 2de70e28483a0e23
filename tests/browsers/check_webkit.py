"""A match of each game in WebKit, the nearest that there is here to an iPhone: `make test-webkit`.

It needs Debian's webkit2gtk-driver and xvfb.
"""

import json
import os
import socket
import subprocess
import urllib.request
from contextlib import ExitStack, suppress

import pytest

from tests.browsers.matches import Driven, play_cards, play_kitty_cat
from tests.web.served import PATIENCE, direct, eventually


class WebKit(Driven):
    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"
        self._url += "/" + self._ask("", {"capabilities": {}})["sessionId"]

    def go(self, url):
        self._ask("/url", {"url": url})

    def run(self, script, *values):
        return self._ask("/execute/sync", {"script": script, "args": values})

    def click(self, element):
        self._ask(f"/element/{element}/click", {})

    def type(self, element, text):
        self._ask(f"/element/{element}/value", {"text": text})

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


def test_a_match_of_kitty_cat(serve_mat, webkit):
    play_kitty_cat(serve_mat, webkit)


def test_a_match_of_cards(host, webkit):
    play_cards(host, webkit)


def test_with_no_wake_lock_a_tap_starts_a_video_with_a_silent_sound_track(serve, webkit):
    webkit.open(f"{serve().url}/family")
    webkit.run("""delete Navigator.prototype.wakeLock;
        return import("/static/awake.js").then(({ stayAwake }) => stayAwake())""")
    webkit.press("Add")
    playing = """const { currentTime, paused, muted, srcObject } = document.querySelector("#awake");
        return currentTime > 0 && !paused && !muted && srcObject.getAudioTracks().length"""
    eventually(lambda: webkit.run(playing), "the video")
    assert webkit.run("return errors") == []
