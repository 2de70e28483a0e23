"""A catbox process, seen over HTTP and its stream. Every event that arrives is checked."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp

from tests.promises import shapes
from tests.promises.kit import check

PATIENCE = 60  # seconds; only a failing test waits this long
QUICK_AND_QUIET = """
sound.enabled = false
die.driver = "off"
pace = { chant = false, tumble_ms = 0, pause_ms = 0, gap_ms = 0 }
"""


@contextmanager
def running(data, *words):
    (config := data.with_name("quick.toml")).write_text(QUICK_AND_QUIET)
    log = data.with_name("log.txt")
    command = [sys.executable, "-m", "catbox", *words, "--port", "0"]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--data", data, "--config", config],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (url := re.search(r"http://127\.0\.0\.1:\d+(?=\D)", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        with asyncio.Runner() as runner:
            box = Box(url[0], runner.run)
            try:
                box.until(lambda: box.scene)
                yield box
            finally:
                box.close()
    finally:
        process.terminate()
        process.wait(PATIENCE)


class Box:
    def __init__(self, url, run):
        self.url, self.run = url, run
        self.events, self.scene = [], None
        self.session, self.socket = run(self.connect())

    async def connect(self):
        session = aiohttp.ClientSession()
        return session, await session.ws_connect(f"{self.url}/api/v1/stream")

    def close(self):
        self.run(self.session.close())

    def fetch(self, path, body=None, headers=()):
        """A GET, or with a body a POST. The answer has its bytes as `body`."""
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        try:
            connection.request(method, path, text, dict(headers))
            answer = connection.getresponse()
            answer.body = answer.read()
            return answer
        finally:
            connection.close()

    def api(self, route, body=None, headers=(), status=200):
        answer = self.fetch(f"/api/v1/{route}", body, headers)
        assert answer.status == status, answer.body
        value = json.loads(answer.body)
        if status != 200:
            check(value, {"error": str})
        return value

    def do(self, do, token=None, **fields):
        body = {"command": {"do": do, **fields}} | ({"token": token} if token else {})
        check(self.api(f"games/{self.scene['game']}/commands", body), dict)

    def send(self, kind, **fields):
        self.run(self.socket.send_json({"type": kind, **fields}))

    def hear(self):
        """The next event, if one comes soon. As the voice, it says everything at once."""
        try:
            event = self.run(self.socket.receive_json(timeout=0.05))
        except TimeoutError:
            return None
        check(event, shapes.EVENTS.get(event["type"], {}))
        self.events.append(event)
        if event["type"] == "scene":
            check(event, shapes.SCENES[event["game"]])
            self.scene = event
        elif event["type"] == "speak":
            self.send("said", id=event["id"])
        return event

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"still waiting, after {self.events[-3:]}"
            self.hear()
        return found

    def event(self, kind, **fields):
        """The first such event, whether it has come or is yet to."""
        wanted = {"type": kind, **fields}.items()
        return self.until(lambda: next((e for e in self.events if wanted <= e.items()), None))

    def shows(self, **shape):
        """Waits for a public view like this one."""

        def is_shown():
            try:
                check(self.scene["public"], shape)
            except AssertionError:
                return False
            return True

        self.until(is_shown)
        return self.scene["public"]
