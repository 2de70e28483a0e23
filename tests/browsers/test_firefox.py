"""Debian's Firefox ESR, driven by its own protocol, Marionette."""

import json
import shutil
import socket
import subprocess

import pytest

from tests.browsers.matches import Driven, play_cards, play_kitty_cat
from tests.web.served import PATIENCE, eventually

PREFERENCES = {"marionette.port": 0, "network.proxy.type": 0, "ui.prefersReducedMotion": 1}


class Firefox(Driven):
    def __init__(self, line):
        self._line = line
        self._receive()
        self._ask("NewSession")

    def go(self, url):
        self._ask("Navigate", url=url)

    def run(self, script, *values):
        return self._ask("ExecuteScript", script=script, args=values)

    def click(self, element):
        self._ask("ElementClick", id=element)

    def type(self, element, text):
        self._ask("ElementSendKeys", id=element, text=text)

    def _ask(self, command, **given):
        message = json.dumps([0, 1, f"WebDriver:{command}", given]).encode()
        self._line.write(b"%d:%s" % (len(message), message))
        self._line.flush()
        _kind, _number, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def _receive(self):
        size = b"".join(iter(lambda: self._line.read(1) or b":", b":"))
        return json.loads(self._line.read(int(size)))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("install firefox-esr")
    profile = tmp_path_factory.mktemp("firefox")
    lines = [f'user_pref("{name}", {value});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program, *flags], env={"HOME": profile}, **quiet) as process:
        try:
            told = profile / "MarionetteActivePort"
            port = int(eventually(lambda: told.exists() and told.read_text(), "Firefox to start"))
            with (
                socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
                connection.makefile("rwb") as line,
            ):
                yield Firefox(line)
        finally:
            process.terminate()


def test_a_match_of_kitty_cat(serve_mat, firefox):
    play_kitty_cat(serve_mat, firefox)


def test_a_match_of_cards(host, firefox):
    play_cards(host, firefox)
