"""A real `catbox` process that serves its pages on loopback, to be killed and started again."""

import json
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
import wave
from array import array
from math import sin

from catbox.devices.audio.voice import CLIPS
from catbox.web.access import own_key

# Browsers take any *.localhost to be this machine; the box takes this one for the network.
NETWORK_NAME = "catbox.localhost"
PATIENCE = 60
BLIP_MS = 130  # the shortest that is taken for a word

QUICK = """
[pace]
chance_of_one = 1
chant = false
tumble_ms = 100
pause_ms = 200
gap_ms = 50
"""
QUIET = f"""
[web]
names = ["{NETWORK_NAME}"]
[sound]
enabled = false
names = false
"""

direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def eventually(holds, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := holds()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def record_blips(folder):
    """A blip as the family recording of every clip, so that a spoken game is soon over."""
    folder.mkdir()
    with wave.open(str(blip := folder.with_name("blip.wav")), "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(array("h", (round(9000 * sin(n / 4)) for n in range(16 * BLIP_MS))))
    for clip in CLIPS.glob("*.wav"):
        (folder / clip.name).symlink_to(blip)
    return folder


class Served:
    def __init__(
        self, folder, settings="", command=("play", "--sim"), *, blips=True, prelude="", at=None
    ):
        """`prelude` is Python that the process runs first. `at` is its address on a network."""
        self._prelude = prelude
        folder.mkdir(exist_ok=True)
        self.data, self.port = folder / "data", 0
        self._log, self._command = folder / "log", command
        self._settings = folder / "catbox.toml"
        voice = f"recordings = '{record_blips(folder / 'voice')}'" if blips else ""
        quiet = (
            QUIET.replace(f'["{NETWORK_NAME}"]', f'["{at}"]\nlisten = "0.0.0.0"') if at else QUIET
        )
        self._settings.write_text(settings + quiet + voice)
        self.start()

    @property
    def url(self):
        """As the box's own screen sees it, with control."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def network_url(self):
        """As a phone sees it, which must be let in."""
        return f"http://{NETWORK_NAME}:{self.port}"

    @property
    def code(self):
        return self.get("join")["code"]

    @property
    def log(self):
        return self._log.read_text()

    @property
    def view(self):
        return self.get("scene")["public"]

    @property
    def own_key(self):
        return own_key(self.data)

    def watching_key(self):
        return self.post("devices", {"do": "make_key"})[1]["key"]

    def watching_link(self, path):
        """For a browser that is to be let in to watch, and no more."""
        return f"{self.network_url}{path}#pass={self.watching_key()}"

    def start(self):
        flags = ["--web", "--port", self.port, "--config", self._settings, "--data", self.data]
        script = f"{self._prelude}\nfrom catbox.app.cli.main import main; main()"
        program = [sys.executable, "-c", script]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*program, *self._command, *map(str, flags)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.0\.0\.1:(\d+)", self.log)

        self.port = int(eventually(address, "catbox to start")[1])
        owner = {"Authorization": f"Bearer {self.own_key}"}
        eventually(lambda: self.ask("GET", "/api/v1/scene", **owner)[0] == 200, "the first scene")

    def kill(self):
        """As a pulled plug would."""
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.log, self.log

    def forgive(self, bug):
        """For a test that causes a bug on purpose, since `kill` fails on any traceback."""
        self.process.kill()
        self.process.wait()
        assert self.log.count("Traceback") == 1 and bug in self.log, self.log
        self._log.write_text("")

    def restart(self):
        self.kill()
        self.start()

    def ask(self, method, path, body=None, *, network=False, key=None, **headers):
        """Returns the status, the body and the headers. `Catbox_Run` stands for Catbox-Run."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        if network or key:
            headers["Host"] = f"{NETWORK_NAME}:{self.port}"
        sent = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, sent, headers, method=method)
        try:
            response = direct.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            content = response.read()
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.loads(content) if is_json else content, response.headers

    def get(self, path):
        status, body, _ = self.ask("GET", f"/api/v1/{path}")
        assert status == 200, body
        return body

    def post(self, path, body=None, **headers):
        return self.ask("POST", f"/api/v1/{path}", body or {}, **headers)[:2]

    def command(self, do, game="kitty", **fields):
        status, body = self.post(f"games/{game}/commands", {"command": {"do": do, **fields}})
        assert status == 200, body
