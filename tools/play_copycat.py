"""Plays the example game through the web API of an installed catbox, and prints its record."""

import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

CATBOX = [sys.executable, "-m", "catbox"]
MISSES = 3


def post(url: str, body: object) -> None:
    build_opener(ProxyHandler({})).open(url, json.dumps(body).encode()).close()


def play(box: "subprocess.Popen[str]") -> None:
    """Copies the first colour, and then lifts the wrong mouse until the game is over."""
    assert box.stdout
    api, first, turns = "", "", 0
    for line in map(str.strip, box.stdout):
        command = None
        if not api and (address := re.search(r"http://[\d.:]+", line)):
            api = f"{address[0]}/api/v1"
            post(f"{api}/host", {"game": "copycat"})
            command = {"do": "start", "mice": ["red", "blue"]}
        elif line in ("red", "blue"):
            first = first or line
        elif line == "Your turn!":
            other = "blue" if first == "red" else "red"
            command, turns = {"do": "lift", "mouse": other if turns else first}, turns + 1
        elif "wins, with 1." in line:
            assert turns == 1 + MISSES
            return
        if command:
            post(f"{api}/games/copycat/commands", {"command": command})
    sys.exit("The box stopped before the game ended.")


def main() -> None:
    serve = ["play", "--sim", "--port", "0", "--data", "copycat-data"]
    with subprocess.Popen(
        [*CATBOX, *serve], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as box:
        try:
            play(box)
        finally:
            box.terminate()
    history = subprocess.check_output([*CATBOX, "history", "--data", "copycat-data"], text=True)
    print(history)
    assert "copycat" in history.lower()


if __name__ == "__main__":
    main()
