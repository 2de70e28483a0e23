"""Real `catbox party` processes whose bots play on a clock that runs fast."""

import json
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests.web.served import QUICK, eventually

ROOT = Path(__file__).parents[4]
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def hurry(times):
    """Python for a box to run first, so that its clock goes that many times as fast."""
    return (
        "import time; from catbox.runtime import clock, output_worker\n"
        f"clock.RealClock.now = lambda self: time.monotonic_ns() * {times}\n"
        f"clock.SECOND = output_worker.SECOND = clock.SECOND * {times}\n"
    )


class PartyBox:
    def __init__(self, folder, *arguments, prelude="", settings=QUICK):
        folder.mkdir()
        self.data, self._log, config = folder / "data", folder / "log", folder / "catbox.toml"
        config.write_text(f"{settings}\n[sound]\nenabled = false\n")
        flags = ["--bots", "--port", 0, "--config", config, "--data", self.data]
        script = f"{prelude}\nfrom catbox.app.cli.main import main; main()"
        self._command = [sys.executable, "-c", script, "party", *map(str, [*flags, *arguments])]
        self.start()

    def start(self):
        with self._log.open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self._command, cwd=ROOT, **streams)

    def kill(self):
        """As a pulled plug would."""
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self._log.read_text()

    @property
    def url(self):
        def address():
            assert self.process.poll() is None, self.log
            return re.search(r"http://127\.0\.0\.1:\d+", self.log)

        return eventually(address, "catbox to start")[0]

    @property
    def joining(self):
        """The arguments that this host prints for the other mats."""
        found = eventually(lambda: re.search(r"other mat, run: catbox party (.*)\n", self.log))
        return found[1].split()

    def ask(self, path, body=None):
        sent = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        with _direct.open(f"{self.url}/api/v1/{path}", sent, timeout=60) as response:
            return json.load(response)

    def until(self, holds, seconds=120):
        """Follows the party as a page does, and returns it once it is as wanted."""
        deadline, answer = time.monotonic() + seconds, self.ask("party")
        while not (answer["party"] and holds(answer["party"])):
            assert time.monotonic() < deadline, (answer, self.log[-2000:])
            answer = self.ask(f"party?after={answer['version']}")
        return answer["party"]
